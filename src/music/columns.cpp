// Tunes that fit in RAM: every register's values are unpacked, by a decoder of 16-bit numbers.

#include "codec/copy_parser.hpp"
#include "embedded/columns6502.hpp"
#include "embedded/columnsZ80.hpp"
#include "music/player.hpp"

namespace sizelab::music {
namespace {

/// The columns end to end, with free values between them so that each ends with a page.
Bytes packColumns(const Tune& tune, const std::vector<int>& registers, int columnSize,
                  codec::NumberCode code) {
  codec::Section values;
  for (const int reg : registers) {
    if (!values.empty()) values.resize(values.size() + columnSize - tune.size());
    std::ranges::copy(tune.samplesOf(reg), std::back_inserter(values));
  }
  const codec::NumberCosts costs = codec::plainCosts(code.leadingDigit, std::ssize(values) + 0x100);
  const auto parse = codec::parseCopies(
      {&values, 1},
      {.before = 0x80, .linkCosts = costs, .lengthCosts = costs, .deltaCosts = costs});
  std::vector<codec::Number> numbers;
  for (const codec::Copy& copy : parse->front()) {
    for (const unsigned value : {codec::zigzag(copy.delta, 8), 0U + copy.link, copy.length - 1U}) {
      numbers.push_back({.value = value});
    }
  }
  return codec::encodeNumbers(numbers, code);
}

Player columnPlayer(const Tune& tune, const Settings& settings, codec::NumberCode code) {
  using codec::hexByte;
  using codec::hexWord;
  const std::vector<int> registers = groupedByKind(tune.chip, registersToWrite(tune, settings));
  const int columnSize = wholePages(tune.size());
  const int lastColumn = (std::ssize(registers) - 1) * columnSize;
  // One more value goes before the first column.
  const Area ram = placeRam(tune.platform(), settings, wholePages(tune.size() + 1) + lastColumn);
  const int first = ram.end() - lastColumn - tune.size();
  const int loop = first + tune.loopStart;

  Bytes table;
  for (const int reg : registers) {
    table.insert(table.begin(), tune.chip == Chip::Ay ? reg : pokeyOffset(reg));
  }
  const codec::NumberDecoder decoder = codec::numberDecoder(tune.platform(), code, "music");
  const Bytes packed = packColumns(tune, registers, columnSize, code);
  if (std::ssize(packed) > ram.size) throw Unsuited{"makes the tune larger than its dump"};
  const codec::Fields fields{
      {{"first", hexWord(first)},
       {"loop", hexWord(loop)},
       {"last_column", hexWord(first + lastColumn)},
       {"last_loop", hexWord(loop + lastColumn)},
       {"first_page", hexByte(highByte(first))},
       {"end_page", hexByte(highByte(ram.end()))},
       {"column_pages", std::to_string(highByte(columnSize))},
       {"columns", std::to_string(registers.size())},
       {"zero_page", hexByte(settings.zeroPage)},
       {"set_up", decoder.setUp},
       {"number_routine", decoder.routine},
       {"registers", codec::dataLines(tune.platform(), table)},
       {"packed", codec::dataLines(tune.platform(), packed)}},
      {{"loops_within_page", lowByte(loop) != 0}, {"shape", tune.writesShape()}}};
  if (tune.chip == Chip::Ay) {
    return {Method::Columns,
            codec::expand(embedded::columnsZ80(), fields),
            ram,
            {},
            "AF, BC, DE, HL; music_init also IX"};
  }
  return {Method::Columns, codec::expand(embedded::columns6502(), fields), ram,
          placeInZeroPage(settings, 3), "A, X, Y"};
}

}  // namespace

std::vector<Player> columnPlayers(const Tune& tune, const Settings& settings) {
  return {columnPlayer(tune, settings, {.leadingDigit = true}),
          columnPlayer(tune, settings, {.leadingDigit = false})};
}

}  // namespace sizelab::music
