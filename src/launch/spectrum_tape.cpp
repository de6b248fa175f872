#include "launch/spectrum_tape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "assembler/assembler.hpp"
#include "embedded/spectrumMover.hpp"
#include "machine/spectrum/display.hpp"
#include "machine/spectrum/paging.hpp"

namespace sizelab::launch {
namespace {

using spectrum::TapeHeader;

constexpr int ramStart = 0x4000;
constexpr int screenEnd = ramStart + spectrum::screenSize;
constexpr int basicStart = 0x5CCB;
constexpr int topBankStart = 0xC000;
constexpr uint16_t loaderLine = 10;

namespace token {
constexpr uint8_t code = 0xAF;
constexpr uint8_t val = 0xB0;
constexpr uint8_t usr = 0xC0;
constexpr uint8_t out = 0xDF;
constexpr uint8_t load = 0xEF;
constexpr uint8_t poke = 0xF4;
constexpr uint8_t randomize = 0xF9;
constexpr uint8_t clear = 0xFD;
}  // namespace token

/// Statements in the ROM's own encoding.
class BasicLine {
 public:
  void add(const Bytes& keywords, std::initializer_list<int> numbers = {}) {
    if (!text_.empty()) text_.push_back(':');
    append(text_, keywords);
    for (bool first = true; const int number : numbers) {
      if (!std::exchange(first, false)) text_.push_back(',');
      // The digits are for the listing; the interpreter reads the hidden form after them.
      append(text_, asBytes(fmt::to_string(number)));
      append(text_, Bytes{0x0E, 0, 0, lowByte(number), highByte(number), 0});
    }
  }

  Bytes program() const {
    Bytes bytes{highByte(loaderLine), lowByte(loaderLine)};
    appendWord(bytes, text_.size() + 1);
    append(bytes, text_);
    bytes.push_back('\r');
    return bytes;
  }

 private:
  Bytes text_;
};

/// Without `ramTop`, CLEAR only wipes the screen and the stack stays under the top of memory.
Bytes basicLoader(const std::vector<Segment>& blocks, std::optional<int> ramTop, uint16_t entry) {
  BasicLine line;
  const auto pageIn = [&](int bank) {
    line.add({token::poke}, {rememberedPaging, spectrum::paging::basicRom | bank});
    line.add({token::out}, {0x7FFD, spectrum::paging::basicRom | bank});
  };
  if (ramTop) {
    line.add({token::clear}, {*ramTop});
  } else {
    line.add({token::clear});
  }
  for (const Segment& block : blocks) {
    if (block.bank) pageIn(*block.bank);
    line.add({token::load, '"', '"', token::code});
    if (block.bank) pageIn(0);
  }
  line.add({token::randomize, token::usr}, {entry});
  return line.program();
}

struct LoadPlan {
  std::vector<Segment> blocks;
  std::optional<int> ramTop;
  uint16_t entry = 0;
};

LoadPlan directPlan(const Program& program) {
  LoadPlan plan{.blocks = program.segments, .entry = program.entry};
  for (Segment& block : plan.blocks) {
    if (block.bank) block.address = topBankStart + block.address % spectrum::bankSize;
    if (block.end() <= screenEnd) continue;
    const int limit = block.bank ? topBankStart : block.address;
    plan.ramTop = std::min(plan.ramTop.value_or(limit), limit - 1);
  }
  // The ROM prints each file's name, which would spoil whatever is on the screen by then.
  std::ranges::stable_partition(plan.blocks,
                                [](const Segment& block) { return block.end() > screenEnd; });
  return plan;
}

bool leavesRoomForBasic(const LoadPlan& plan) {
  constexpr int stackAndWorkspace = 200;
  const int loaderSize = static_cast<int>(basicLoader(plan.blocks, plan.ramTop, plan.entry).size());
  return !plan.ramTop || *plan.ramTop >= basicStart + loaderSize + stackAndWorkspace;
}

LoadPlan movedPlan(const Program& program, const Path& file) {
  constexpr int highestEnd = 0xFD00;  // Leaves room for the mover and the stack.
  constexpr int lowestStart = 0x5E00;
  Segment block = program.block();
  const int length = static_cast<int>(block.bytes.size());
  const int source = highestEnd - length;
  if (source < lowestStart || program.usesBanks()) {
    throw InputError("this program leaves BASIC no room to load it", file.string(),
                     "keep $5B00-$5DFF free");
  }
  const assembler::Assembly mover =
      assembler::assemble({"spectrum_mover.asm", std::string(embedded::spectrumMover())},
                          {.dialect = Dialect::Sjasmplus,
                           .defines = {{"SOURCE", fmt::to_string(source)},
                                       {"TARGET", fmt::to_string(block.address)},
                                       {"LENGTH", fmt::to_string(length)},
                                       {"START", fmt::to_string(program.entry)}}});
  block.address = source;
  append(block.bytes, mover.program.block().bytes);
  return {.blocks = {block}, .entry = highestEnd};
}

std::string tapeName(const Path& file) {
  std::string name = file.stem().string();
  std::ranges::replace_if(
      name, [](unsigned char each) { return each < ' ' || each > '~'; }, '_');
  return name;
}

std::optional<uint16_t> lastUsrAddress(ByteView basic) {
  std::optional<uint16_t> found;
  std::string_view text = asText(basic);
  for (size_t at = 0; (at = text.find(static_cast<char>(token::usr))) != std::string_view::npos;) {
    text.remove_prefix(at + 1);
    const bool quoted = text.starts_with(static_cast<char>(token::val));
    const size_t hidden = text.find_first_not_of("0123456789 .eE");
    uint16_t address = 0;
    if (quoted && text.size() > 2 &&
        std::from_chars(text.begin() + 2, text.end(), address).ec == std::errc()) {
      found = address;
    } else if (hidden > 0 && hidden < text.size() && text.size() - hidden > 5 &&
               text[hidden] == 0x0E) {
      found = wordAt(asBytes(text), hidden + 3);
    }
  }
  return found;
}

}  // namespace

spectrum::Tape tapeOf(const Program& program, const Path& file) {
  if (program.size() == 0) throw InputError("this program has no bytes to run", file.string());
  for (const Segment& segment : program.segments) {
    if (segment.address >= ramStart) continue;
    Location location = program.locate(segment.address);
    if (location.file.empty()) location.file = file.string();
    throw InputError(
        {{.message =
              fmt::format("the program loads at ${:04X}, but RAM starts at $4000", segment.address),
          .location = location,
          .help = "give it an origin such as `org $8000`"}});
  }
  LoadPlan plan = directPlan(program);
  if (!leavesRoomForBasic(plan)) plan = movedPlan(program, file);

  spectrum::Tape tape;
  appendFile(tape, {.type = TapeHeader::Type::Basic, .name = tapeName(file), .start = loaderLine},
             basicLoader(plan.blocks, plan.ramTop, plan.entry));
  for (const Segment& block : plan.blocks) {
    // This name stays on the screen, so it is fixed: renaming a source must not change the show.
    appendFile(tape, {.name = "intro", .start = block.address}, block.bytes);
  }
  return tape;
}

Program programOn(const spectrum::Tape& tape) {
  Program program;
  std::vector<Segment> basic;
  std::optional<uint16_t> entry;
  for (size_t index = 0; index + 1 < tape.size(); ++index) {
    const std::optional<TapeHeader> header = TapeHeader::in(tape[index]);
    if (!header) continue;
    const ByteView contents = tape[index + 1].contents();
    const bool isBasic = header->type == TapeHeader::Type::Basic;
    if (!isBasic && header->type != TapeHeader::Type::Code) continue;
    const uint16_t address = isBasic ? basicStart : header->start;
    const size_t fitting = std::min<size_t>(contents.size(), addressSpaceSize - address);
    (isBasic ? basic : program.segments)
        .push_back({address, Bytes(contents.begin(), contents.begin() + fitting)});
    if (isBasic && !entry) entry = lastUsrAddress(contents);
  }
  // With no code block, the code hides in the BASIC program.
  if (program.segments.empty()) program.segments = basic;
  if (!program.segments.empty()) program.entry = entry.value_or(program.segments.front().address);
  return program;
}

}  // namespace sizelab::launch
