#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "launch/memory_map.hpp"
#include "squeeze/origin.hpp"
#include "squeeze/synthesis.hpp"
#include "squeeze/workshop.hpp"

namespace sizelab::squeeze {
namespace {

using Operand = cpu::Form::Operand;

/// Offers the best few ways in which the window's one item could then be written.
bool offerShorter(Workshop& workshop, const Window& window, const Rewrite& others,
                  const Offer& terms) {
  const std::vector<Sequence> found = synthesise(window);
  for (const Sequence& sequence : std::span(found).first(std::min<size_t>(found.size(), 2))) {
    Rewrite rewrite = others;
    rewrite.replace({window.first(), 1, sequence});
    if (workshop.offer(rewrite, terms)) return true;
  }
  return false;
}

/// On the Spectrum, USR leaves the entry address in BC and its low byte in A.
void tryEntry(Workshop& workshop, const Study& study, int item, uint16_t entry) {
  const uint16_t present = study.program().entry;
  Window window(study, item, 1);
  window.alterCases([&](Window::Case& passage) {
    for (const cpu::Register& reg : study.processor->registers()) {
      const auto half = reg.name == "B" ? highByte : lowByte;
      const bool holdsEntry = reg.name == "A" || reg.name == "B" || reg.name == "C";
      if (holdsEntry && reg.in(passage.before) == half(present))
        passage.before.cells[reg.cell] = half(entry);
    }
  });
  offerShorter(workshop, window, Rewrite(study),
               {.reason = fmt::format("starting at ${:04X} puts the value in a register", entry),
                .originShift = entry - present,
                .keepsOrigin = true});
}

void addEntryIdeas(const Study& study, std::vector<Idea>& ideas) {
  constexpr int64_t stepsAfterEntry = 16;
  for (int item = 0; item < study.itemCount(); ++item) {
    const Instruction& instruction = study.items[item].instruction;
    const bool isEarly =
        study.usages[item].count == 1 && study.usages[item].firstStep < stepsAfterEntry;
    if (!study.isOpen(item) || !isEarly || instruction.form->flow != cpu::Flow::Next) continue;
    const uint16_t entry = study.program().entry;
    const uint8_t low = lowByte(instruction.value);
    const uint8_t high = instruction.form->operandSize == 2 ? highByte(instruction.value) : low;
    std::vector<uint16_t> entries;
    if (instruction.form->operandSize > 0)
      entries = {makeWord(low, highByte(entry)), makeWord(lowByte(entry), high)};
    if (instruction.form->operandSize == 2) entries.insert(entries.begin(), instruction.value);
    for (const uint16_t other : entries) {
      if (other == entry) continue;
      ideas.push_back(
          {keyFor(fmt::format("origin {}", other), study, item, 1),
           [&study, item, other](Workshop& workshop) { tryEntry(workshop, study, item, other); }});
    }
  }
}

/// On the 6502, whatever lies in page zero is a byte cheaper to name. The stack keeps 64 bytes.
void loadIntoPageZero(Workshop& workshop, const Study& study) {
  constexpr int firstFree = 0x80;
  constexpr int stackEnd = 0x1C0;
  const Segment& segment = study.program().segments[study.items.front().placement->segment];
  const auto size = static_cast<int>(segment.bytes.size());
  if (segment.address < stackEnd) return;
  int origin = firstFree;
  for (int address = origin; address < std::min(origin + size, stackEnd); ++address) {
    if (study.used[address]) origin = address + 1;
  }
  if (origin > 0xFF || origin + size > stackEnd) return;
  Rewrite rewrite(study);
  rewrite.pointAt(study.placeOf(0));
  workshop.offer(rewrite, {.reason = "in page zero, the program's own bytes are cheaper to name",
                           .originShift = origin - segment.address,
                           .keepsOrigin = true});
}

/// Pages in a row that the program writes to, and that hold nothing of its own or the screen's.
struct Buffer {
  int firstPage = 0;
  int pages = 0;

  bool holdsPage(int64_t page) const { return page >= firstPage && page < firstPage + pages; }
};

bool touchesPage(const std::bitset<addressSpaceSize>& addresses, int page) {
  for (int offset = 0; offset < 256; ++offset) {
    if (addresses[page << 8 | offset]) return true;
  }
  return false;
}

/// The Spectrum's lower RAM is slower, and its stack lies somewhere in the last page.
bool isSparePage(const Study& study, int page) {
  const Platform platform = study.program().platform;
  const auto holdsProgram = [&](const Segment& segment) {
    return page >= highByte(segment.address) && page <= highByte(segment.end() - 1);
  };
  return page >= (platform == Platform::Spectrum ? 0x80 : 0x20) && page < 0xFF &&
         launch::isFreeRam(platform, page << 8) && !study.shown[page] &&
         std::ranges::none_of(study.program().segments, holdsProgram);
}

std::vector<Buffer> buffersOf(const Study& study) {
  std::vector<Buffer> buffers;
  for (int page = 0; page < 256; ++page) {
    if (!isSparePage(study, page) || !touchesPage(study.written, page)) continue;
    if (buffers.empty() || !buffers.back().holdsPage(page - 1)) buffers.push_back({page});
    ++buffers.back().pages;
  }
  return buffers;
}

/// Changes each number that names the buffer, in definitions and in items but one.
Rewrite moveBuffer(const Study& study, const Buffer& buffer, int pages, int except) {
  Rewrite rewrite(study);
  const auto shiftNumbers = [&](int offset, std::string_view text, bool pageNumbersToo) {
    for (const Number& number : numbersIn(text)) {
      const bool isAddress = number.value > 0xFF && buffer.holdsPage(number.value >> 8);
      if (!isAddress && !(pageNumbersToo && buffer.holdsPage(number.value))) continue;
      rewrite.splice(
          {offset + number.offset, number.length,
           shifted(text.substr(number.offset, number.length), pages * (isAddress ? 256 : 1))});
    }
  };
  for (const Symbol& symbol : study.program().source.symbols) {
    if (symbol.isLabel || symbol.place.file != 0 || !buffer.holdsPage(symbol.value >> 8)) continue;
    const Draft::Line& line = study.draft().lineAt(symbol.place.offset);
    shiftNumbers(line.offset, study.draft().textOf(line), false);
  }
  for (int item = 0; item < study.itemCount(); ++item) {
    const SourcePlace& place = study.placeOf(item);
    if (study.items[item].editable && place != study.placeOf(except) &&
        (item == 0 || place != study.placeOf(item - 1)))
      shiftNumbers(place.offset, rewrite.textOf(place), true);
  }
  return rewrite;
}

/// One byte can be both a constant and a buffer's page: the item's, or one in a register.
void shareBufferPage(Workshop& workshop, const Study& study, const Buffer& buffer, int item) {
  const Window window(study, item, 1);
  const Instruction& load = study.items[item].instruction;
  std::set<int> values{lowByte(load.value), highByte(load.value)};
  for (const cpu::Register& reg : study.processor->registers()) {
    const uint8_t first = reg.in(window.cases().front().before);
    const auto holdsIt = [&](const Window::Case& each) { return reg.in(each.before) == first; };
    if (reg.mask == 0xFF && std::ranges::all_of(window.cases(), holdsIt)) values.insert(first);
  }
  const auto inBuffer =
      std::ranges::find_if(values, [&](int each) { return buffer.holdsPage(each); });
  if (inBuffer == values.end()) return;

  const size_t waysAsItIs = synthesise(window).size();
  for (const int value : values) {
    const int pages = value - *inBuffer;
    bool fits = pages != 0;
    for (int page = buffer.firstPage + pages; fits && buffer.holdsPage(page - pages); ++page) {
      fits = page >= 0 && isSparePage(study, page) &&
             (buffer.holdsPage(page) || !touchesPage(study.used, page));
    }
    if (!fits || waysAsItIs > 0 || workshop.shouldStop()) continue;
    Window moved = window;
    moved.alterCases([&](Window::Case& passage) {
      std::ranges::replace(passage.before.cells, *inBuffer, value);
      std::ranges::replace(passage.goal.state.cells, *inBuffer, value);
    });
    const std::string reason =
        fmt::format("with the buffer at ${:04X} moved to ${:04X}, a register holds the value",
                    buffer.firstPage << 8, (buffer.firstPage + pages) << 8);
    if (offerShorter(workshop, moved, moveBuffer(study, buffer, pages, item), {.reason = reason}))
      return;
  }
}

}  // namespace

void addPlacementIdeas(const Study& study, std::vector<Idea>& ideas) {
  if (study.program().platform == Platform::Spectrum) {
    addEntryIdeas(study, ideas);
  } else if (study.itemCount() > 0) {
    ideas.push_back(
        {"page zero", [&study](Workshop& workshop) { loadIntoPageZero(workshop, study); }});
  }
  for (const Buffer& buffer : buffersOf(study)) {
    for (int item = 0; item < study.itemCount(); ++item) {
      const cpu::Form& form = *study.items[item].instruction.form;
      const bool loadsConstant = (form.operand == Operand::Byte || form.operand == Operand::Word) &&
                                 form.flow == cpu::Flow::Next &&
                                 !study.processor->effectsOf(form).accessesData;
      if (!loadsConstant || !study.isOpen(item)) continue;
      ideas.push_back({keyFor(fmt::format("buffer {}", buffer.firstPage), study, item, 1),
                       [&study, buffer, item](Workshop& workshop) {
                         shareBufferPage(workshop, study, buffer, item);
                       }});
    }
  }
}

}  // namespace sizelab::squeeze
