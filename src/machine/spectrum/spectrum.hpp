#pragma once

#include <functional>
#include <limits>
#include <memory>

#include "cpu/z80/processor.hpp"
#include "formats/spectrum/snapshot.hpp"
#include "formats/spectrum/tape.hpp"
#include "machine/emulator.hpp"
#include "machine/spectrum/ay.hpp"
#include "machine/spectrum/bus.hpp"
#include "machine/spectrum/display.hpp"
#include "machine/spectrum/keyboard.hpp"
#include "machine/spectrum/tape_deck.hpp"
#include "machine/step_synth.hpp"

namespace sizelab::spectrum {

/// A 48K, 128K, +2A/+3 or Pentagon. The processor runs a whole frame first and logs what it does to
/// the picture and the sound; they are made from the log afterwards, if anybody wants them.
class Spectrum final : public Emulator {
 public:
  /// `rom` holds `romPagesOf(state.model)` pages. A default Snapshot is a machine just switched on.
  Spectrum(const Snapshot& state, std::shared_ptr<const Bytes> rom);

  const MachineSpecs& specs() const override { return specs_; }
  Frame runFrame(Wanted wanted) override;
  void setKey(Key key, bool down) override { keyboard_.set(key, down); }
  uint8_t peek(uint16_t address) const override;
  std::span<const uint8_t> screenMemory() const override;
  RomUse romUse() const override;
  /// Every byte is a Z80 instruction, and `di` with `halt` is a usual way to end.
  std::optional<Crash> crash() const override { return std::nullopt; }

  std::unique_ptr<Emulator> copy() const override { return std::make_unique<Spectrum>(*this); }
  void assign(const Emulator& other) override;
  bool isInStateOf(const Emulator& other) const override;
  void poke(uint16_t address, uint8_t value) override;
  Region regionOf(uint16_t address) const override;
  const cpu::Processor& processor() const override { return z80::processor(); }
  cpu::State processorState() const override { return z80::stateOf(state_.registers); }
  Cycles cycleInFrame() const override { return {state_.cycle}; }
  Stint runFor(Cycles length, Tracer* tracer) override;
  void watch(const Pages& pages) override;
  Pages shownPages() const override;
  void delay(Cycles length) override { state_.cycle += static_cast<int32_t>(length.count); }
  Noise& noise() override { return noise_; }

  Snapshot& state() { return state_; }
  const Snapshot& state() const { return state_; }
  TapeDeck& tapeDeck() { return tapeDeck_; }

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

  struct Errand {
    int32_t until = std::numeric_limits<int32_t>::max();
    bool logsScreens = false;
    const JumpTest* stops = nullptr;
    Tracer* tracer = nullptr;
  };

  struct Processed {
    std::span<Change> changes;
    bool stopped = false;
    bool endedFrame = false;
  };

  Processed runProcessor(const Errand& errand);
  void noteJump(Jump jump);
  std::span<const Change> watchedAmong(std::span<Change> changes) const;
  std::span<const int16_t> makeSound(std::span<const Change> changes, uint8_t muted);
  void skipSound();

  MachineSpecs specs_;
  std::shared_ptr<const Bytes> rom_;
  Snapshot state_;
  Frames frame_;
  Keyboard keyboard_;
  TapeDeck tapeDeck_;
  Ay ay_;
  int speakerLevel_;
  StepSynth synth_;
  Noise noise_;
  uint8_t usedBanks_ = 0;
  std::optional<Pages> watched_;
  Bus::LoggedSizes watchedSizes_{};
  RomUsers romReaders_{};
  RomUsers romCallers_{};
  Workspace workspace_;
};

}  // namespace sizelab::spectrum
