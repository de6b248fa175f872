#include "formats/dumps/readers.hpp"
#include "support/cursor.hpp"

namespace sizelab::dumps {

Dump readPsg(ByteView file) {
  constexpr uint8_t nextFrame = 0xFF;
  constexpr uint8_t skipFrames = 0xFE;
  constexpr uint8_t endOfTune = 0xFD;
  constexpr int firstVersionWithRate = 10;

  Cursor cursor(file, "its header");
  const ByteView header = cursor.take(16);
  Dump dump;
  if (header[4] >= firstVersionWithRate && header[5] != 0) {
    dump.framesPerSecond = header[5];
  }

  cursor.enter("a register write");
  AyRecorder recorder;
  bool inFrame = false;
  bool hasForeignWrites = false;
  while (!cursor.atEnd()) {
    const uint8_t command = cursor.byte();
    if (command == endOfTune) {
      break;
    }
    if (command == nextFrame || command == skipFrames) {
      const int begun = command == nextFrame ? 1 : 4 * cursor.byte();
      recorder.endFrames(dump, inFrame ? begun : begun - 1);
      inFrame = inFrame || begun > 0;
    } else {
      recorder.write(command, cursor.byte());
      hasForeignWrites = hasForeignWrites || command > 15;
      inFrame = true;
    }
  }
  recorder.endFrames(dump, inFrame ? 1 : 0);
  if (hasForeignWrites) {
    dump.omissions.emplace_back("writes to registers above 15, which belong to another device");
  }
  return dump;
}

}  // namespace sizelab::dumps
