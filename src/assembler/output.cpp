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

[[gnu::always_inline]] inline Bytes* Output::claim(Kind kind, int64_t count) {
  if (count <= 0) return nullptr;
  const int64_t end = std::max(loadAddress_, address()) + count;
  if (end > addressSpaceSize || isMuted) {
    passOver(count, end);
    return nullptr;
  }
  if (!extendsPiece_ || pieces.back().segment.end() != loadAddress_) reachAddress();
  if (!extendsPlacement_ || placements.back().kind != kind) {
    Placement& placement = placements.emplace_back();
    placement.kind = kind;
    placement.place = reporter_.operation;
    if (!reporter_.calls.empty()) placement.call = reporter_.calls.front().place;
    placement.segment = static_cast<int>(pieces.size()) - 1;
    placement.address = loadAddress_;
    placement.runAddress = address();
    placement.part = settings_.part;
    placement.kept = settings_.keeps;
    extendsPlacement_ = true;
  }
  placements.back().size += count;
  loadAddress_ += count;
  bytesKept_ += count;
  return &pieces.back().segment.bytes;
}

void Output::emitNumber(int64_t number, int size, Kind kind) {
  Bytes* piece = claim(kind, size);
  for (; piece != nullptr && size > 0; --size, number >>= 8) {
    piece->push_back(number);
  }
}

void Output::emit(Kind kind, ByteView bytes) {
  Bytes* piece = claim(kind, std::ssize(bytes));
  if (piece == nullptr) return;
  if (kind != Kind::Instruction) return append(*piece, bytes);
  // For so few bytes this is quicker.
  for (const uint8_t byte : bytes) {
    piece->push_back(byte);
  }
}

void Output::fill(Kind kind, int64_t count, uint8_t byte) {
  if (Bytes* piece = claim(kind, count)) piece->insert(piece->end(), count, byte);
}

void Output::passOver(int64_t count, int64_t end) {
  if (!isMuted && !std::exchange(hasOverrun_, true)) {
    reporter_.error({.message = fmt::format("this runs past $FFFF, to ${:X}", end - 1),
                     .help = "start at a lower address, or make the program shorter"});
  }
  loadAddress_ = std::min<int64_t>(loadAddress_ + count, limits::outputBytes);
}

void Output::reachAddress() {
  if (bytesKept_ > limits::outputBytes) {
    throw Refusal{
        {.message = fmt::format("a program may be {} MB at most", limits::outputBytes >> 20)}};
  }
  endPlacement();
  if (gapFiller && extendsPiece_) fillGap();
  if (extendsPiece_ && pieces.back().segment.end() == loadAddress_) return;
  const bool marked = std::exchange(marksNext_, false) && !pieces.empty();
  pieces.push_back(
      {{.address = static_cast<uint16_t>(loadAddress_), .marked = marked}, origin_, mode_});
  extendsPiece_ = true;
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
}

}  // namespace sizelab::assembler
