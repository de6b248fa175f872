#include "assembler/output.hpp"

#include <fmt/format.h>

#include "assembler/limits.hpp"

namespace sizelab::assembler {

void Output::moveTo(int loadAddress, int runAddress) {
  loadAddress_ = loadAddress;
  runAt(runAddress);
  origin_ = reporter_.operation;
  hasOverrun_ = false;
  endPlacement();
}

void Output::endPiece(bool marksNext) {
  extendsPiece_ = false;
  marksNext_ = marksNext_ || marksNext;
}

void Output::setMode(int mode) {
  if (std::exchange(mode_, mode) != mode) endPiece();
}

void Output::emit(Kind kind, ByteView bytes) {
  if (uint8_t* room = claim(kind, std::ssize(bytes))) std::ranges::copy(bytes, room);
}

void Output::emitNumber(int64_t number, int size) {
  uint8_t* room = claim(Kind::Data, size);
  for (int index = 0; room != nullptr && index < size; ++index) {
    room[index] = number >> (8 * index);
  }
}

void Output::fill(Kind kind, int64_t count, uint8_t byte) {
  if (uint8_t* room = claim(kind, count)) std::fill_n(room, count, byte);
}

uint8_t* Output::claim(Kind kind, int64_t count) {
  if (count <= 0) return nullptr;
  const int64_t end = std::max(loadAddress_, address()) + count;
  if (end > addressSpaceSize && !isMuted && !std::exchange(hasOverrun_, true)) {
    reporter_.error({.message = fmt::format("this runs past $FFFF, to ${:X}", end - 1),
                     .help = "start at a lower address, or make the program shorter"});
  }
  if (end > addressSpaceSize || isMuted) {
    loadAddress_ = std::min<int64_t>(loadAddress_ + count, limits::outputBytes);
    return nullptr;
  }
  if (gapFiller && extendsPiece_) fillGap();
  bytesKept_ += count;
  if (bytesKept_ > limits::outputBytes) {
    reporter_.refuse(
        {.message = fmt::format("a program may be {} MB at most", limits::outputBytes >> 20)});
  }
  if (!extendsPiece_ || pieces.back().segment.end() != loadAddress_) {
    const bool marked = std::exchange(marksNext_, false) && !pieces.empty();
    pieces.push_back(
        {{.address = static_cast<uint16_t>(loadAddress_), .marked = marked}, origin_, mode_});
    extendsPiece_ = true;
    endPlacement();
  }
  if (!extendsPlacement_ || placements.back().kind != kind) {
    const auto& calls = reporter_.calls;
    placements.push_back({.kind = kind,
                          .place = reporter_.operation,
                          .call = calls.empty() ? std::nullopt : std::optional(calls[0].place),
                          .segment = static_cast<int>(pieces.size()) - 1,
                          .address = static_cast<uint16_t>(loadAddress_),
                          .runAddress = static_cast<uint16_t>(address()),
                          .part = settings_.part,
                          .kept = settings_.keeps});
    extendsPlacement_ = true;
  }
  placements.back().size += count;
  loadAddress_ += count;
  Bytes& bytes = pieces.back().segment.bytes;
  bytes.resize(bytes.size() + count);
  return &bytes[bytes.size() - count];
}

void Output::fillGap() {
  Segment& last = pieces.back().segment;
  const int gap = loadAddress_ - last.end();
  if (gap < 0) {
    reporter_.errorAt(origin_,
                      {.message = fmt::format("cannot fill backwards, from ${:04X} to ${:04X}",
                                              last.end(), loadAddress_)});
  }
  if (gap <= 0) return;
  const auto start = static_cast<uint16_t>(last.end());
  placements.push_back({.kind = Kind::Padding,
                        .place = origin_,
                        .segment = static_cast<int>(pieces.size()) - 1,
                        .address = start,
                        .runAddress = start,
                        .size = gap,
                        .part = settings_.part});
  last.bytes.insert(last.bytes.end(), gap, *gapFiller);
  bytesKept_ += gap;
  endPlacement();
}

}  // namespace sizelab::assembler
