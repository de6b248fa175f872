// Short tunes: every register's values are unpacked into a page, by a decoder of 8-bit numbers.

#include <fmt/format.h>

#include "codec/copy_parser.hpp"
#include "embedded/pages6502.hpp"
#include "embedded/pagesZ80.hpp"
#include "music/player.hpp"

namespace sizelab::music {
namespace {

using codec::hexByte;
using codec::hexWord;

constexpr int mostPageFrames = 254;

/// The decoders' numbers for the registers from `last` down to `first`.
std::vector<unsigned> pageNumbers(const Tune& tune, int first, int last) {
  const bool isAtari = tune.chip == Chip::Pokey;
  std::vector<codec::Section> sections;
  for (int reg = last; reg >= first; --reg) {
    codec::Section& section = sections.emplace_back();
    for (const Sound& sound : tune.sounds) {
      section.push_back(sound[reg]);
    }
  }
  const codec::NumberCosts costs = codec::plainCosts(true, 0x100);
  const codec::CopyRules rules{
      .reach = isAtari ? codec::Reach::OwnAndPrevious : codec::Reach::OwnSection,
      .before = static_cast<uint16_t>(isAtari ? tune.size() + 1 : 0),
      .linkCosts = costs,
      .lengthCosts{costs.begin() + 1, costs.end()},
      .deltaCosts = costs,
      .lastLengthCost = costs[0]};

  std::vector<unsigned> numbers;
  const auto parse = codec::parseCopies(sections, rules);
  for (const std::vector<codec::Copy>& copies : *parse) {
    for (const codec::Copy& copy : copies) {
      const unsigned length = &copy == &copies.back() ? 0 : copy.length;
      const unsigned link = copy.link;
      numbers.insert(numbers.end(), {codec::zigzag(copy.delta, 8), isAtari ? link : length,
                                     isAtari ? length : link});
    }
  }
  return numbers;
}

void packForZ80(const std::vector<unsigned>& numbers, codec::Fields& fields) {
  codec::Bits bits;
  for (const unsigned number : numbers) {
    codec::spellNumber(number, true, [&](bool bit) { bits.push_back(bit); });
  }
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

Player pagePlayer(const Tune& tune, const Settings& settings, int first, int last) {
  const Area ram = placeRam(tune.platform(), settings, (last - first + 1) * 0x100);
  codec::Fields fields{{{"frames", std::to_string(tune.size())},
                        {"loop_frames", std::to_string(tune.loopFrames())},
                        {"ram", hexWord(ram.start)},
                        {"first_page", hexByte(highByte(ram.start))},
                        {"top_page", hexByte(highByte(ram.end() - 1))},
                        {"last_register", std::to_string(last)}},
                       {{"signed_pages", ram.start == 0x8000},
                        {"shape", last == dumps::envelopeShape},
                        {"skips_registers", first > 0},
                        {"short", tune.size() <= 0x81}}};
  const std::vector<unsigned> numbers = pageNumbers(tune, first, last);
  if (tune.chip == Chip::Pokey) {
    packFor6502(numbers, fields);
    fields.texts["first_register"] = hexWord(pokeyAddress + first);
    return {Method::Pages, codec::expand(embedded::pages6502(), fields), ram, {}, "A, X, Y"};
  }
  packForZ80(numbers, fields);
  fields.texts["first_register"] = std::to_string(first);
  return {Method::Pages, codec::expand(embedded::pagesZ80(), fields), ram, {}, "AF, BC, DE, HL"};
}

}  // namespace

std::vector<Player> pagePlayers(const Tune& tune, const Settings& settings) {
  if (tune.size() > mostPageFrames) {
    throw Unsuited{fmt::format("holds at most {} frames", mostPageFrames)};
  }
  if (tune.isStereo()) throw Unsuited{"plays one POKEY"};
  const std::vector<int> registers = registersToWrite(tune, settings);
  std::vector<Player> players{pagePlayer(tune, settings, registers.front(), registers.back())};
  // On the Z80 a few idle registers cost less than the test that leaves them out.
  if (tune.chip == Chip::Ay && registers.front() > 0 &&
      (registers.back() + 1) * 0x100 <= settings.mostRam && !settings.ram) {
    players.push_back(pagePlayer(tune, settings, 0, registers.back()));
  }
  return players;
}

}  // namespace sizelab::music
