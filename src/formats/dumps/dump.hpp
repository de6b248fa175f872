#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "support/bytes.hpp"

namespace sizelab::dumps {

enum class Chip { Ay, Pokey };

inline constexpr int ayRegisterCount = 14;
inline constexpr int pokeyRegisterCount = 9;
inline constexpr int spectrumAyHertz = 1773400;

/// Writing the AY's envelope shape restarts the envelope, so a frame says whether it happened.
inline constexpr int envelopeShape = 13;
inline constexpr uint8_t shapeNotWritten = 0xFF;

/// The AY's 14 registers, or the 9 of one POKEY and then those of a second.
using Registers = std::array<uint8_t, 2 * pokeyRegisterCount>;

/// An hour and a half at 50 frames a second.
inline constexpr int mostFrames = 270000;

/// Throws InputError past `mostFrames`.
void limitFrames(size_t count);

/// A sound chip's registers, frame by frame.
struct Dump {
  Chip chip = Chip::Ay;
  bool stereo = false;  ///< Two POKEYs.
  double framesPerSecond = 50;
  int ayHertz = spectrumAyHertz;
  std::vector<Registers> frames;
  /// Where the file says that the tune goes on after its last frame.
  std::optional<int> loopStart;
  std::string title;
  std::string author;
  /// What the file holds and the frames do not, such as samples or another chip.
  std::vector<std::string> omissions;

  /// Throws InputError past `mostFrames`.
  void addFrame(const Registers& registers);
};

/// The AY after a reset.
constexpr Registers silentAy() {
  Registers registers{};
  registers[envelopeShape] = shapeNotWritten;
  return registers;
}

/// Adds the frames of an AY whose writes arrive one by one.
class AyRecorder {
 public:
  /// Registers above 13 are ports, and are ignored.
  void write(int reg, uint8_t value);
  void endFrames(Dump& dump, int count = 1);

 private:
  Registers registers_ = silentAy();
};

}  // namespace sizelab::dumps
