// libspectrum reads past the end of a damaged TZX file, so tapes are read here.

#include <algorithm>
#include <array>

#include "formats/spectrum/libspectrum.hpp"
#include "formats/spectrum/tape.hpp"
#include "support/cursor.hpp"

namespace sizelab::spectrum {
namespace {

/// After its first byte, a TZX block has fields of a fixed size, a count, and that many items.
struct BlockShape {
  uint8_t kind = 0;
  int fieldsSize = 0;
  int countSize = 0;
  int itemSize = 1;
};

constexpr uint8_t standardData = 0x10;
constexpr uint8_t turboData = 0x11;
constexpr uint8_t pauseBlock = 0x20;

constexpr auto blockShapes = std::to_array<BlockShape>({
    {standardData, 2, 2},
    {turboData, 15, 3},
    {pauseBlock, 2},
    {0x21, 0, 1},     // A group starts,
    {0x22},           // and ends.
    {0x23, 2},        // Jump.
    {0x24, 2},        // A loop starts,
    {0x25},           // and ends.
    {0x28, 0, 2},     // Menu.
    {0x2A, 4},        // Stop on a 48K.
    {0x2B, 5},        // Signal level.
    {0x30, 0, 1},     // Comment.
    {0x31, 1, 1},     // Message.
    {0x32, 0, 2},     // Credits.
    {0x33, 0, 1, 3},  // Hardware.
    {0x35, 16, 4},    // Custom.
    {0x5A, 9},        // The header of another file, joined to this one.
});

const BlockShape& shapeOf(uint8_t kind, const Path& name) {
  const auto* shape = std::ranges::find(blockShapes, kind, &BlockShape::kind);
  if (shape != blockShapes.end()) return *shape;
  if (kind > turboData && kind < pauseBlock) {
    throw InputError("this tape holds a signal for a loader of its own, which is not supported",
                     name.string(), "load it in another emulator and save a snapshot");
  }
  throw InputError(
      fmt::format("this tape is damaged: it has a block of unknown type ${:02X}", kind),
      name.string());
}

void checkWhole(const Tape& tape, const Path& name) {
  const auto fail = [&](const std::string& message) { throw InputError(message, name.string()); };
  if (tape.empty()) fail("this tape holds no files");
  for (size_t index = 0; index < tape.size(); ++index) {
    if (tape[index] != TapeBlock::make(tape[index].flag(), tape[index].contents())) {
      fail(fmt::format("this tape is damaged: block {} fails its checksum", index + 1));
    }
  }
  if (TapeHeader::in(tape.back())) fail("this tape is cut off: it ends with a header");
}

}  // namespace

Tape readTape(ByteView file, const Path& name) {
  constexpr size_t tzxHeaderSize = 10;
  constexpr BlockShape tapBlock{standardData, 0, 2};
  refuseHugeOrPacked(file, name);
  Cursor cursor(file, "its header", name.string());
  const bool isTzx = extensionOf(name) == ".tzx";
  if (isTzx && !asText(cursor.take(tzxHeaderSize)).starts_with("ZXTape!\x1A")) {
    throw InputError("this is not a TZX file: it does not start with `ZXTape!`", name.string());
  }
  cursor.enter("a block");
  Tape tape;
  while (!cursor.atEnd()) {
    const BlockShape& shape = isTzx ? shapeOf(cursor.byte(), name) : tapBlock;
    cursor.take(shape.fieldsSize);
    const size_t count = shape.countSize > 0 ? cursor.littleEndian(shape.countSize) : 0;
    const ByteView items = cursor.take(count * shape.itemSize);
    if (shape.kind < pauseBlock && items.size() >= 2)
      tape.push_back({{items.begin(), items.end()}});
  }
  checkWhole(tape, name);
  return tape;
}

}  // namespace sizelab::spectrum
