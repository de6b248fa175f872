// Short tunes: every register's values are unpacked into a page, by a decoder of 8-bit numbers.

#include <fmt/format.h>

#include <numeric>
#include <set>

#include "codec/copy_parser.hpp"
#include "embedded/pages6502.hpp"
#include "embedded/pagesZ80.hpp"
#include "music/player.hpp"

namespace sizelab::music {
namespace {

using codec::hexByte;
using codec::hexWord;

constexpr int mostPageFrames = 254;

/// The decoders fill the last register's page first.
std::vector<unsigned> pageNumbers(const Tune& tune, const std::vector<int>& registers) {
  const bool isAtari = tune.chip == Chip::Pokey;
  std::vector<codec::Section> sections;
  for (const int reg : registers) {
    sections.insert(sections.begin(), tune.samplesOf(reg));
  }
  const codec::NumberCosts costs = codec::plainCosts(true, 0x100);
  const codec::CopyRules rules{
      .reach = isAtari ? codec::Reach::OwnAndPrevious : codec::Reach::OwnSection,
      .before = static_cast<uint16_t>(isAtari ? tune.size() + 1 : 0),
      .linkCosts = costs,
      .lengthCosts{costs.begin() + 1, costs.end()},
      .deltaCosts = costs,
      .lastLengthCost = costs[0],
      .singlesLackLinks = !isAtari};

  std::vector<unsigned> numbers;
  const auto parse = codec::parseCopies(sections, rules);
  for (const std::vector<codec::Copy>& copies : *parse) {
    for (const codec::Copy& copy : copies) {
      const unsigned length = &copy == &copies.back() ? 0 : copy.length;

      numbers.push_back(codec::zigzag(copy.delta, 8));
      if (isAtari) numbers.push_back(copy.link);
      numbers.push_back(length);
      if (!isAtari && length != 1) numbers.push_back(copy.link);
    }
  }
  return numbers;
}

void packForZ80(const std::vector<unsigned>& numbers, codec::Fields& fields) {
  codec::Bits bits;
  for (const unsigned number : numbers) {
    codec::spellNumber(number, true, [&](bool bit) { bits.push_back(bit); });
  }
  // The first byte holds only three pairs of bits, and the 1 that marks their end.
  bits.resize(std::max<size_t>(bits.size(), 6));
  bits.insert(bits.begin() + 6, {true, false});
  fields.texts["packed"] = codec::dataLines(Platform::Spectrum, codec::packBits(bits));
}

void packFor6502(const std::vector<unsigned>& numbers, codec::Fields& fields) {
  codec::Bits digits;
  codec::Bits flags;
  for (const unsigned number : numbers) {
    // An eighth digit sets the carry, and the decoder then gives one more than the code says.
    const unsigned code = number < 254 ? number : number == 254 ? 509 : 254;
    codec::spellNumber(code, true, [&](bool bit) {
      (digits.size() == flags.size() ? digits : flags).push_back(bit);
    });
  }
  // The decoder shifts before it looks at a flag, so the top bit of their half can be a digit.
  const size_t digitBytes = (digits.size() + 6) / 8;
  digits.resize(8 * digitBytes + 1);
  digits.insert(digits.end(), flags.begin(), flags.end());
  const Bytes packed = codec::packBits(digits);
  if (packed.size() > 0xFF) throw Unsuited{"holds at most 255 bytes of data on the 6502"};
  fields.texts["packed"] = codec::dataLines(Platform::Atari, packed);
  fields.texts["packed_size"] = std::to_string(packed.size());
  fields.texts["flags_offset"] = std::to_string(digitBytes);
}

std::vector<int> registerRange(int first, int last) {
  std::vector<int> registers(last - first + 1);
  std::iota(registers.begin(), registers.end(), first);
  return registers;
}

Player pagePlayer(const Tune& tune, const Settings& settings, const std::vector<int>& registers,
                  bool listed) {
  const Area ram = placeRam(tune.platform(), settings, std::ssize(registers) * 0x100);
  codec::Fields fields{{{"frames", std::to_string(tune.size())},
                        {"loop_frames", std::to_string(tune.loopFrames())},
                        {"ram", hexWord(ram.start)},
                        {"first_page", hexByte(highByte(ram.start))},
                        {"top_page", hexByte(highByte(ram.end() - 1))},
                        {"last_register", std::to_string(registers.back())}},
                       {{"signed_pages", ram.start == 0x8000},
                        {"top_quarter", ram.start == 0xC000},
                        {"shape", tune.writesShape()},
                        {"listed", listed},
                        {"skips_registers", registers.front() > 0},
                        {"short", tune.size() <= 0x81}}};
  const std::vector<unsigned> numbers = pageNumbers(tune, registers);
  if (tune.chip == Chip::Pokey) {
    packFor6502(numbers, fields);
    Bytes table(registers.size());
    std::ranges::transform(registers, table.begin(), pokeyOffset);
    fields.texts["registers"] = codec::dataLines(Platform::Atari, table);
    fields.texts["first_register"] = hexWord(pokeyAddress + table.front());
    return {Method::Pages, codec::expand(embedded::pages6502(), fields), ram, {}, "A, X, Y"};
  }
  packForZ80(numbers, fields);
  fields.texts["first_register"] = std::to_string(registers.front());
  return {Method::Pages, codec::expand(embedded::pagesZ80(), fields), ram, {}, "AF, BC, DE, HL"};
}

}  // namespace

std::vector<Player> pagePlayers(const Tune& tune, const Settings& settings) {
  if (tune.size() > mostPageFrames) {
    throw Unsuited{fmt::format("holds at most {} frames", mostPageFrames)};
  }
  const std::vector<int> needed = registersToWrite(tune, settings);
  Variants variants;
  // Idle registers can cost less than the code that leaves them out.
  if (!tune.isStereo()) {
    for (const int first : std::set{needed.front(), 0}) {
      variants.add(
          [&] { return pagePlayer(tune, settings, registerRange(first, needed.back()), false); });
    }
  }
  if (tune.chip == Chip::Pokey) {
    const std::vector<int> grouped = groupedByKind(tune.chip, needed);
    variants.add([&] { return pagePlayer(tune, settings, grouped, true); });
    variants.add([&] {
      return pagePlayer(tune, settings, {grouped.rbegin(), grouped.rend()}, true);
    });
  }
  return variants.take();
}

}  // namespace sizelab::music
