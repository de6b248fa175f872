#pragma once

#include <functional>
#include <memory>

#include "formats/spectrum/snapshot.hpp"
#include "formats/spectrum/tape.hpp"
#include "machine/machine.hpp"
#include "machine/spectrum/ay.hpp"
#include "machine/spectrum/bus.hpp"
#include "machine/spectrum/display.hpp"
#include "machine/spectrum/keyboard.hpp"
#include "machine/spectrum/tape_deck.hpp"
#include "machine/step_synth.hpp"

namespace sizelab::spectrum {

/// A 48K, 128K, +2A/+3 or Pentagon. The processor runs a whole frame first and logs what it does to
/// the picture and the sound; they are made from the log afterwards, if anybody wants them.
class Spectrum final : public Machine {
 public:
  /// `rom` holds `romPagesOf(state.model)` pages. A default Snapshot is a machine just switched on.
  Spectrum(const Snapshot& state, std::shared_ptr<const Bytes> rom);

  std::unique_ptr<Machine> clone() const override;
  const MachineSpecs& specs() const override { return specs_; }
  Frame runFrame(Wanted wanted) override;
  void setKey(Key key, bool down) override { keyboard_.set(key, down); }
  uint8_t peek(uint16_t address) const override;
  std::span<const uint8_t> screenMemory() const override;
  RomUse romUse() const override;
  /// Every byte is a Z80 instruction, and `di` with `halt` is a usual way to end.
  std::optional<Crash> crash() const override { return std::nullopt; }

  Snapshot& state() { return state_; }
  const Snapshot& state() const { return state_; }
  TapeDeck& tapeDeck() { return tapeDeck_; }
  void poke(uint16_t address, uint8_t value);

  /// Runs unseen to the end of the frame, or until just after a jump that `stops` accepts.
  /// Returns whether it was stopped.
  using JumpTest = std::function<bool(Jump, const z80::Registers&)>;
  bool runFrameUntil(const JumpTest& stops);

 private:
  /// Holds one frame's results, so a copy starts without them.
  class Workspace {
   public:
    struct Contents {
      FrameLog log;
      Display display;
      std::array<int16_t, StepSynth::mostSamples> samples;
    };

    Workspace() = default;
    Workspace(const Workspace& /*other*/) {}
    Workspace& operator=(const Workspace&) = delete;
    Contents* operator->();

   private:
    std::unique_ptr<Contents> contents_;
  };

  struct Processed {
    std::span<const VideoEvent> video;
    bool stopped;
  };

  Bus makeBus(bool logsVideo);
  Processed runProcessor(bool logsVideo, const JumpTest& stops);
  void noteJump(Jump jump);
  std::span<const int16_t> makeSound(uint8_t muted);

  MachineSpecs specs_;
  std::shared_ptr<const Bytes> rom_;
  Snapshot state_;
  Frames frame_;
  Keyboard keyboard_;
  TapeDeck tapeDeck_;
  Ay ay_;
  int speakerLevel_;
  StepSynth synth_;
  RomUsers romReaders_{};
  RomUsers romCallers_{};
  Workspace workspace_;
};

}  // namespace sizelab::spectrum
