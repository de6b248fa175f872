#include <map>

#include "formats/dumps/archives.hpp"
#include "formats/dumps/readers.hpp"
#include "support/cursor.hpp"

/// YM and VTX: both are a header and a table of registers by frame.
namespace sizelab::dumps {
namespace {

constexpr int atariStHertz = 2000000;

struct TableShape {
  size_t frames = 0;
  size_t registers = ayRegisterCount;
  bool byRegister = true;  ///< All of register 0 comes first, then all of register 1.
};

void readTable(Cursor& cursor, TableShape shape, Dump& dump) {
  cursor.enter("its frames");
  const ByteView table = cursor.take(shape.frames * shape.registers);
  for (size_t frame = 0; frame < shape.frames; ++frame) {
    Registers registers{};
    for (size_t reg = 0; reg < ayRegisterCount; ++reg) {
      registers[reg] =
          table[shape.byRegister ? reg * shape.frames + frame : frame * shape.registers + reg];
    }
    dump.addFrame(registers);
  }
}

TableShape shapeOfBareTable(size_t size) {
  if (size % ayRegisterCount != 0) {
    throw InputError("the file is cut short: its frames are not a whole number of 14 registers");
  }
  return {.frames = size / ayRegisterCount};
}

TableShape readYmHeader(Cursor& cursor, char version, Dump& dump) {
  if (asText(cursor.take(8)) != "LeOnArD!") {
    throw InputError("the YM header is damaged: its check string is wrong");
  }
  TableShape shape{.frames = cursor.bigEndian(4), .registers = 16};
  shape.byRegister = (cursor.bigEndian(4) & 1) != 0;
  const uint32_t sampleCount = cursor.bigEndian(version == '4' ? 4 : 2);
  if (version != '4') {
    dump.ayHertz = static_cast<int>(cursor.bigEndian(4));
    dump.framesPerSecond = cursor.bigEndian(2);
  }
  dump.loopStart = cursor.bigEndian(4);
  if (version != '4') {
    cursor.take(cursor.bigEndian(2));
  }
  cursor.enter("its samples");
  for (uint32_t sample = 0; sample < sampleCount; ++sample) {
    cursor.take(cursor.bigEndian(4));
  }
  cursor.enter("its titles");
  dump.title = cursor.text();
  dump.author = cursor.text();
  cursor.text();
  return shape;
}

/// Timer effects are started by bits that the chip does not use.
void nameTimerEffects(char version, Dump& dump) {
  constexpr std::array effects{"SID voices", "digidrums", "sine SID voices", "sync buzzers"};
  std::map<std::string_view, int> frameCounts;
  for (const Registers& registers : dump.frames) {
    if (version == '2' && registers[10] >= 0x80) {
      ++frameCounts[effects[1]];
    }
    for (const int slot : {0, 1}) {
      const uint8_t code = registers[1 + 2 * slot];
      if (version >= '4' && (code & 0x30) != 0) {
        ++frameCounts[effects[version == '6' ? code >> 6 : slot]];
      }
    }
  }
  for (const auto& [effect, count] : frameCounts) {
    dump.omissions.push_back(fmt::format("{} in {} frames, which need a timer", effect, count));
  }
}

}  // namespace

Dump readYm(ByteView file) {
  Cursor cursor(file, "its header");
  const std::string_view kind = asText(cursor.take(4));
  Dump dump{.ayHertz = atariStHertz};
  if (kind == "YM2!" || kind == "YM3!") {
    readTable(cursor, shapeOfBareTable(cursor.rest().size()), dump);
  } else if (kind == "YM3b") {
    readTable(cursor, {.frames = cursor.rest().size() / ayRegisterCount}, dump);
    dump.loopStart = cursor.littleEndian(4);
    if (!cursor.atEnd()) {
      throw InputError("the file is cut short: it does not end with its loop frame");
    }
  } else if (kind == "YM4!" || kind == "YM5!" || kind == "YM6!") {
    readTable(cursor, readYmHeader(cursor, kind[2], dump), dump);
  } else {
    throw InputError("only YM versions 2 to 6 hold registers, and this is none of them");
  }
  nameTimerEffects(kind[2], dump);
  return dump;
}

Dump readVtx(ByteView file) {
  Cursor cursor(file, "its header");
  // The older layout, named in capitals, has no year and fewer titles.
  const bool isNewer = cursor.take(3)[0] >= 'a';
  Dump dump;
  dump.loopStart = cursor.littleEndian(2);
  dump.ayHertz = static_cast<int>(cursor.littleEndian(4));
  dump.framesPerSecond = cursor.byte();
  cursor.take(isNewer ? 2 : 0);
  const size_t size = cursor.littleEndian(4);
  cursor.enter("its titles");
  dump.title = cursor.text();
  dump.author = cursor.text();
  for (int others = isNewer ? 3 : 0; others > 0; --others) {
    cursor.text();
  }
  const Bytes table = unpackLh5(cursor.rest(), size);
  Cursor tableCursor(table, "its frames");
  readTable(tableCursor, shapeOfBareTable(size), dump);
  return dump;
}

}  // namespace sizelab::dumps
