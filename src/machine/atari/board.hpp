#pragma once

#include <memory>

#include "cpu/mos6502/instruction.hpp"
#include "cpu/mos6502/registers.hpp"
#include "machine/atari/change_log.hpp"
#include "machine/atari/keyboard.hpp"
#include "machine/atari/output.hpp"
#include "machine/atari/pia.hpp"
#include "machine/atari/pokey.hpp"
#include "machine/atari/video.hpp"
#include "machine/atari/witness.hpp"

namespace sizelab::atari {

/// The OS's serial I/O routine, where the disk drive steps in.
inline constexpr uint16_t sioEntry = 0xE459;
/// Where the loader waits: an unused address among the hardware, which no program can overwrite.
inline constexpr uint16_t loaderEntry = 0xD7FD;

/// An 800XL's chips and their wiring, and the processor's bus.
///
/// Time counts only the cycles that ANTIC leaves to the processor, so instructions need not know of
/// DMA. The line's DmaPlan turns a time into a beam position when a chip is touched. The beam moves
/// to the next line between runs of instructions, or when an access has got there first.
class Board {
 public:
  Board(const MachineSpecs& specs, std::shared_ptr<const Roms> roms);

  // For mos6502::Core.

  uint8_t fetch(uint16_t address) const { return memory_[address]; }
  static void idle(uint16_t /*address*/) {}

  uint8_t read(uint16_t address, int32_t moment, uint16_t from) {
    if (address >= basicStart && !memory_.isRam(address)) [[unlikely]] {
      if (isHardware(address)) return readHardware(address, moment);
      if (!memory_.isRom(from)) return readRom(address, from);
    }
    return memory_[address];
  }

  int32_t write(uint16_t address, uint8_t value, int32_t moment) {
    if (!memory_.isPlain(address)) [[unlikely]] {
      return writeWithCare(address, value, moment);
    }
    memory_.set(address, value);
    return moment + 1;
  }

  void rewrite(uint16_t address, uint8_t value, int32_t moment) {
    if (isHardware(address)) [[unlikely]] {
      rewriteHardware(address, value, moment);
    }
  }

  void branched(uint16_t from, uint16_t to) { witness_.noteTransfer(from, to); }

  void jumped(uint16_t from, uint16_t to, mos6502::Mnemonic how) {
    witness_.noteTransfer(from, to);
    if (memory_.isRam(to)) return;
    if (!memory_.isRom(from) || !memory_.isRom(to) || to == sioEntry) leaveRam(from, to, how);
  }

  bool acknowledgeNmi(int32_t moment);
  int32_t deadline() const { return deadline_; }
  mos6502::Registers& registers() { return registers_; }

  // For whoever runs the processor.

  int32_t time = 0;

  void startFrame(Wanted wanted);
  Frame finishFrame();

  /// Brings the beam to the present and sets the deadline. False once the frame is over.
  bool prepareRun() {
    reach(time);
    deadline_ = std::min(lineEnd_, nextInterrupt());
    return !frameOver_;
  }

  void stopRun() { deadline_ = 0; }

  bool interruptComes() const {
    return registers_.takesNmi(time, nmiDue_) ||
           registers_.takesIrq(time, time == lastIrqChance_ ? 0 : irqDue_);
  }

  /// Skips rounds of a loop that only an interrupt can end, up to one or to the end of the frame.
  void skipIdleLoop(int period);
  void skipToFrameEnd();
  /// Only just after a frame, and only by the few cycles that an instruction ran over.
  void moveToFrameStart() { time = lineStart_; }

  /// A write from outside, which takes no time.
  void load(uint16_t address, uint8_t value);
  uint8_t peek(uint16_t address) const;
  void setKey(Key key, bool down);

  Noise noise;
  void watch(const Pages& pages);
  std::span<const Change> changes() const { return changeLog_.changes(); }
  Cycles cycleInFrame() const;
  void delay(Cycles length);

  int line() const { return video_.antic().line(); }
  const Memory& memory() const { return memory_; }
  const mos6502::Registers& registers() const { return registers_; }
  Witness& witness() { return witness_; }
  const Witness& witness() const { return witness_; }

 private:
  static constexpr int32_t neverTime = 1 << 30;

  const DmaPlan& plan() const { return video_.antic().plan(); }
  Video::Wiring videoWiring() { return {memory_, output_.painter()}; }
  int32_t timeOf(int cycle) const { return lineStart_ + plan().slotAt[cycle]; }
  int32_t nextInterrupt() const {
    return std::min(nmiDue_, registers_.masked ? neverTime : irqDue_);
  }
  int pokeyAt(uint16_t address) const { return output_.isStereo() ? address >> 4 & 1 : 0; }

  void reach(int32_t moment) {
    while (moment >= lineEnd_) {
      nextLine();
    }
  }

  /// Returns the cycle of the line.
  int beamAt(int32_t moment) {
    reach(moment);
    return plan().cycleOf[moment - lineStart_];
  }

  void nextLine();
  void scheduleNmi(int cycle);
  void scheduleIrq();
  void updateIrq(int32_t moment);

  uint8_t readRom(uint16_t address, uint16_t from);
  uint8_t readHardware(uint16_t address, int32_t moment);
  uint8_t peekHardware(uint16_t address, int cycle) const;
  uint8_t peekGtia(int reg) const;
  int32_t writeWithCare(uint16_t address, uint8_t value, int32_t moment);
  void rewriteHardware(uint16_t address, uint8_t value, int32_t moment);
  void writeWatched(uint16_t address, uint8_t value, int cycle);
  void logWrite(uint16_t address, uint8_t value, int32_t moment);
  void writeConsole(uint8_t value, int cycle);
  void writePokey(uint16_t address, uint8_t value, int cycle, int32_t moment);
  void writePia(int reg, uint8_t value, int cycle, int32_t moment);
  void writeAntic(int reg, uint8_t value, int cycle);
  int32_t waitForSync(int cycle, int32_t moment);
  void leaveRam(uint16_t from, uint16_t to, mos6502::Mnemonic how);

  mos6502::Registers registers_;
  int32_t deadline_ = 0;
  int32_t lineStart_ = 0;
  int32_t lineEnd_ = 0;
  Clock lineClock_ = -cyclesPerLine;
  bool frameOver_ = false;

  /// The first times at which an interrupt can begin.
  int32_t nmiDue_ = neverTime;
  int32_t irqDue_ = neverTime;
  /// An IRQ can still follow the instruction that withdrew it.
  int32_t lastIrqChance_ = neverTime;
  /// When a read-modify-write instruction first wrote to WSYNC.
  int32_t syncRewrittenAt_ = neverTime;

  Memory memory_;
  Video video_;
  std::array<Pokey, 2> pokeys_;
  Pia pia_;
  Keyboard keyboard_;
  uint8_t console_ = 0;
  bool isPal_;

  std::shared_ptr<const Roms> roms_;
  ChangeLog changeLog_;
  Witness witness_;
  Output output_;
};

}  // namespace sizelab::atari
