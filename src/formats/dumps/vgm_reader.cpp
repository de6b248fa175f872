#include <algorithm>
#include <bitset>
#include <cmath>
#include <set>

#include "formats/dumps/readers.hpp"
#include "support/cursor.hpp"

namespace sizelab::dumps {
namespace {

constexpr double vgmSampleRate = 44100;
constexpr uint8_t ayCommand = 0xA0;
constexpr uint8_t pokeyCommand = 0xBB;
constexpr uint8_t secondChip = 0x80;

struct TimedWrite {
  int64_t time : 48 = 0;  // So that the longest log fits in 90 MB.
  uint8_t reg = 0;
  uint8_t value = 0;
};

struct VgmLog {
  std::vector<TimedWrite> writes;
  int64_t length = 0;
  std::optional<int64_t> loopTime;
  std::bitset<256> otherCommands;
};

int operandCount(uint8_t command) {
  constexpr std::array streamControl{4, 4, 5, 10, 1, 4};
  if (command >= 0x90 && command <= 0x95) {
    return streamControl[command - 0x90];
  }
  if (command == 0x4F || command == 0x50) {
    return 1;
  }
  if (command == 0x68) {
    return 11;
  }
  constexpr std::array byHighNibble{-1, -1, -1, 1, 2, 2, -1, 0, 0, -1, 2, 2, 3, 3, 4, 4};
  if (byHighNibble[command >> 4] < 0) {
    throw InputError(fmt::format("the VGM data is damaged: ${:02X} is no command", command));
  }
  return byHighNibble[command >> 4];
}

std::string chipWrittenBy(uint8_t command) {
  if (command >> 4 == 8) return "samples";
  switch (command) {
    case 0x4F:
    case 0x50: return "an SN76489";
    case 0x51: return "a YM2413";
    case 0x52:
    case 0x53: return "a YM2612";
    case 0x54: return "a YM2151";
    case 0x55: return "a YM2203";
    case ayCommand: return "a second AY";
    case pokeyCommand: return "a POKEY";
    case 0xD2: return "an SCC";
    default: return fmt::format("another chip (VGM command ${:02X})", command);
  }
}

std::set<std::string> otherChipsIn(const VgmLog& log) {
  std::set<std::string> chips;
  for (size_t command = 0; command < log.otherCommands.size(); ++command) {
    if (log.otherCommands[command]) chips.insert(chipWrittenBy(command));
  }
  return chips;
}

VgmLog readVgmLog(ByteView commands, uint8_t wanted, size_t bytesFromLoop) {
  constexpr size_t writeSize = 3;
  VgmLog log;
  log.writes.reserve(commands.size() / writeSize);
  Cursor cursor(commands, "its commands");
  while (true) {
    if (cursor.rest().size() == bytesFromLoop) {
      log.loopTime = log.length;
    }
    const uint8_t command = cursor.byte();
    if (command == 0x66) {
      return log;
    }
    if (command == 0x61) {
      log.length += cursor.littleEndian(2);
    } else if (command == 0x62 || command == 0x63) {
      log.length += command == 0x62 ? 735 : 882;
    } else if (command >> 4 == 7) {
      log.length += (command & 15) + 1;
    } else if (command >> 4 == 8) {
      log.length += command & 15;
      log.otherCommands[command] = true;
    } else if (command == 0x67) {
      cursor.take(2);
      cursor.take(cursor.littleEndian(4) & 0x7FFFFFFF);
    } else if (const ByteView operands = cursor.take(operandCount(command));
               command == wanted && (command == pokeyCommand || operands[0] < secondChip)) {
      log.writes.push_back({log.length, operands[0], operands[1]});
    } else {
      log.otherCommands[command] = true;
    }
  }
}

/// How far the pauses between writes are from whole frames at this rate.
double misfit(const VgmLog& log, double framesPerSecond) {
  double sum = 0;
  for (size_t index = 1; index < log.writes.size(); ++index) {
    const double pause = log.writes[index].time - log.writes[index - 1].time;
    if (pause > vgmSampleRate / 100 && pause < vgmSampleRate / 2) {
      sum += std::abs(std::remainder(pause * framesPerSecond / vgmSampleRate, 1));
    }
  }
  return sum;
}

/// A logged player's writes come in bursts that jitter and drift, so each frame is timed from the
/// burst before it.
void cutIntoFrames(const VgmLog& log, Dump& dump) {
  const double period = vgmSampleRate / dump.framesPerSecond;
  int64_t frameTime = 0;
  const auto framesUntil = [&](int64_t time) {
    return static_cast<int>(std::min<double>((time - frameTime) / period + 0.4, mostFrames + 1));
  };
  AyRecorder ay;
  Registers pokeys{};
  const auto advanceTo = [&](int64_t time, int count) {
    if (log.loopTime && !dump.loopStart && *log.loopTime <= time) {
      dump.loopStart = dump.frames.size() + framesUntil(*log.loopTime);
    }
    for (; count > 0; --count) {
      dump.chip == Chip::Ay ? ay.endFrames(dump) : dump.addFrame(pokeys);
      frameTime = time;
    }
  };
  for (const auto& [time, reg, value] : log.writes) {
    advanceTo(time, framesUntil(time));
    if (dump.chip == Chip::Ay) {
      ay.write(reg, value);
    } else if (reg % secondChip < pokeyRegisterCount) {
      dump.stereo = dump.stereo || reg >= secondChip;
      pokeys[reg / secondChip * pokeyRegisterCount + reg % secondChip] = value;
    }
  }
  advanceTo(log.length, std::max(1, framesUntil(log.length)));

  // No player that runs once a frame needs this many.
  if (log.writes.size() > 40 * dump.frames.size()) {
    dump.omissions.emplace_back("changes within a frame, such as samples");
  }
}

}  // namespace

Dump readVgm(ByteView file) {
  constexpr size_t loopField = 0x1C;
  constexpr size_t rateField = 0x24;
  constexpr size_t dataField = 0x34;
  constexpr size_t ayClockField = 0x74;
  constexpr size_t pokeyClockField = 0xB0;

  // Fields that the commands overlap count as 0.
  size_t headerSize = 0x40;
  const auto field = [&](size_t offset) {
    Cursor cursor(file, "its header");
    cursor.take(headerSize);
    return offset + 4 <= headerSize ? Cursor(file.subspan(offset), "").littleEndian(4) : 0;
  };
  headerSize = std::max(headerSize, dataField + field(dataField));

  Dump dump;
  dump.ayHertz = static_cast<int>(field(ayClockField) & 0x3FFFFFFF);
  dump.chip = dump.ayHertz == 0 && field(pokeyClockField) != 0 ? Chip::Pokey : Chip::Ay;
  const VgmLog log =
      readVgmLog(file.subspan(headerSize), dump.chip == Chip::Ay ? ayCommand : pokeyCommand,
                 file.size() - loopField - field(loopField));
  const std::set<std::string> otherChips = otherChipsIn(log);
  if (log.writes.empty()) {
    throw InputError(fmt::format("the VGM file plays {}, and no AY or POKEY",
                                 otherChips.empty() ? "nothing" : *otherChips.begin()));
  }
  for (const std::string& chip : otherChips) {
    dump.omissions.push_back("the part for " + chip);
  }
  dump.framesPerSecond = field(rateField) != 0               ? field(rateField)
                         : misfit(log, 50) < misfit(log, 60) ? 50
                                                             : 60;
  cutIntoFrames(log, dump);
  return dump;
}

}  // namespace sizelab::dumps
