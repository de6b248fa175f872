#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "machine/observation.hpp"
#include "machine/time.hpp"
#include "program/target.hpp"

namespace sizelab {

inline constexpr int sampleRate = 48000;

struct Colour {
  uint8_t red = 0;
  uint8_t green = 0;
  uint8_t blue = 0;

  bool operator==(const Colour&) const = default;
};

enum class SoundChip { None, Ay, Pokey };

/// What never changes while a machine runs.
struct MachineSpecs {
  Model model = Model::Zx128;
  int clockHertz = 0;
  Cycles cyclesPerFrame;
  Cycles cyclesPerLine;
  int width = 0;  ///< Of the picture, border included.
  int height = 0;
  double pixelAspect = 1;  ///< A pixel's width over its height on a television.
  std::span<const Colour> palette;
  SoundChip soundChip = SoundChip::None;
  int soundChannels = 1;  ///< 2 with a second POKEY.

  double framesPerSecond() const { return clockHertz / static_cast<double>(cyclesPerFrame.count); }
};

/// Picture and sound cost time, so they are made only on request. The program runs the same.
struct Wanted {
  bool picture = true;
  bool sound = true;
  /// A bit for each channel to leave out: the AY's three and the beeper, or each POKEY's four.
  uint8_t muted = 0;
};

inline constexpr Wanted nothingWanted{.picture = false, .sound = false};

struct SoundWrite {
  int32_t cycle = 0;  ///< Within the frame.
  uint8_t chip = 0;
  uint8_t reg = 0;
  uint8_t value = 0;

  bool operator==(const SoundWrite&) const = default;
};

/// One frame's output. The views last until the machine runs again.
struct Frame {
  std::span<const uint8_t> pixels;     ///< Palette indices, row by row; empty unless wanted.
  std::span<const int16_t> samples;    ///< Channels interleaved; empty unless wanted.
  std::span<const SoundWrite> writes;  ///< To the AY or POKEY, in order.
  /// At the frame's end: the AY's first 14 registers, or the first 9 of each POKEY.
  std::span<const uint8_t> soundRegisters;
  std::span<const Change> changes;  ///< See `Emulator::watch`.
};

/// Printable keys are their unshifted ASCII characters: `Key{'a'}`, `Key{'7'}`, `Key{' '}`.
enum class Key : uint8_t {
  Enter = 128,
  Backspace,
  Tab,
  Escape,
  Shift,
  Control,
  Up,
  Down,
  Left,
  Right,
  Start,
  Select,
  Option
};

/// A ROM address that code in RAM called or read.
struct RomAccess {
  uint16_t address = 0;
  uint16_t from = 0;  ///< An address within the first instruction that did so.
};

/// Sorted by address.
struct RomUse {
  std::vector<RomAccess> calls;
  std::vector<RomAccess> reads;
};

/// The processor has stopped for good, or has left the program for memory that holds no code.
struct Crash {
  enum class Kind { Jam, Runaway };

  Kind kind = Kind::Jam;
  uint16_t address = 0;
  /// Within the last instruction of the program before it went astray, if known.
  std::optional<uint16_t> from;
};

/// A running computer. A run is deterministic, and a clone goes on exactly as the original does.
class Machine {
 public:
  virtual ~Machine() = default;

  virtual std::unique_ptr<Machine> clone() const = 0;
  virtual const MachineSpecs& specs() const = 0;

  /// Runs to the end of the current frame.
  virtual Frame runFrame(Wanted wanted) = 0;
  /// Runs whole frames, unseen and unheard.
  void skip(Frames length) {
    for (Frames frame; frame < length; ++frame) {
      runFrame(nothingWanted);
    }
  }

  virtual void setKey(Key key, bool down) = 0;

  /// The byte that the processor sees at an address, without a read's side effects.
  virtual uint8_t peek(uint16_t address) const = 0;

  /// The 6,912 bytes on display on a Spectrum; empty on other machines.
  virtual std::span<const uint8_t> screenMemory() const { return {}; }

  /// Since the program's first instruction.
  virtual RomUse romUse() const = 0;
  virtual std::optional<Crash> crash() const = 0;
};

}  // namespace sizelab
