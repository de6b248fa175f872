#include "formats/spectrum/tape.hpp"

#include <memory>
#include <numeric>

#include "formats/spectrum/libspectrum.hpp"

namespace sizelab::spectrum {
namespace {

constexpr uint8_t headerFlag = 0x00;
constexpr uint8_t dataFlag = 0xFF;
constexpr size_t nameLength = 10;
constexpr size_t headerLength = 17;

uint8_t parityOf(ByteView bytes) {
  return std::accumulate(bytes.begin(), bytes.end(), uint8_t{0}, std::bit_xor<uint8_t>());
}

}  // namespace

TapeBlock TapeBlock::make(uint8_t flag, ByteView contents) {
  Bytes bytes{flag};
  append(bytes, contents);
  bytes.push_back(parityOf(bytes));
  return {bytes};
}

std::optional<TapeHeader> TapeHeader::in(const TapeBlock& block) {
  const ByteView fields = block.contents();
  if (block.flag() != headerFlag || fields.size() != headerLength) return std::nullopt;
  return TapeHeader{static_cast<Type>(fields[0]),
                    std::string(asText(fields.subspan(1, nameLength))), wordAt(fields, 11),
                    wordAt(fields, 13), wordAt(fields, 15)};
}

TapeBlock TapeHeader::block() const {
  std::string padded = name;
  padded.resize(nameLength, ' ');
  Bytes fields{static_cast<uint8_t>(type)};
  append(fields, asBytes(padded));
  for (const uint16_t word : {length, start, basicLength}) {
    appendWord(fields, word);
  }
  return TapeBlock::make(headerFlag, fields);
}

void appendFile(Tape& tape, TapeHeader header, ByteView contents) {
  header.length = contents.size();
  if (header.type == TapeHeader::Type::Basic) header.basicLength = header.length;
  tape.push_back(header.block());
  tape.push_back(TapeBlock::make(dataFlag, contents));
}

Bytes writeTape(const Tape& tape, std::string_view extension) {
  constexpr int pauseMilliseconds = 1000;
  const std::unique_ptr<libspectrum_tape, decltype(&::libspectrum_tape_free)> built(
      libspectrum_tape_alloc(), libspectrum_tape_free);
  for (const TapeBlock& each : tape) {
    libspectrum_tape_block* block = libspectrum_tape_block_alloc(LIBSPECTRUM_TAPE_BLOCK_ROM);
    libspectrum_tape_block_set_data(block, libspectrumCopy(each.bytes));
    libspectrum_tape_block_set_data_length(block, each.bytes.size());
    libspectrum_tape_block_set_pause(block, pauseMilliseconds);
    libspectrum_tape_append_block(built.get(), block);
  }
  return writeWithLibspectrum([&](uint8_t** buffer, size_t* size) {
    return libspectrum_tape_write(buffer, size, built.get(), libspectrumType(extension));
  });
}

}  // namespace sizelab::spectrum
