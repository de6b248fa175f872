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
#include "machine/noise.hpp"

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

  bool readsPlainly(uint16_t address, int32_t moment, uint16_t from) const {
    return isUnremarkable(address, from) || (address == vcountAddress && moment < vcountChangesAt_);
  }
  /// Past the deadline a new line may have begun, whose DMA comes before the write.
  bool writesPlainly(uint16_t address, int32_t moment) const {
    return (memory_.isPlain(address) || isPostponed(address)) && moment < deadline_;
  }
  bool jumpsPlainly(uint16_t from, uint16_t to) const {
    return isUnremarkable(to, from) && to != sioEntry;
  }
  void store(uint16_t address, uint8_t value) { memory_.set(address, value); }

  uint8_t read(uint16_t address, int32_t moment, uint16_t from) {
    if (isHardware(address)) return readHardware(address, moment);
    return isUnremarkable(address, from) ? fetch(address) : readRom(address, from);
  }

  [[gnu::noinline]] int32_t write(uint16_t address, uint8_t value, int32_t moment);
  [[gnu::noinline]] void rewrite(uint16_t address, uint8_t value, int32_t moment);

  void branched(uint16_t from, uint16_t to) { witness_.noteTransfer(from, to); }
  [[gnu::noinline]] void jumped(uint16_t from, uint16_t to, mos6502::Mnemonic how);

  [[gnu::noinline]] bool acknowledgeNmi(int32_t moment);
  int32_t deadline() const { return deadline_; }
  mos6502::Registers& registers() { return registers_; }

  // For whoever runs the processor.

  int32_t time = 0;

  void startFrame(Wanted wanted);
  Frame finishFrame();

  /// Brings the beam to the present and sets the deadline. False once the frame is over.
  bool prepareRun() {
    reach(time);
    deadline_ = std::min(lineEnd_ + quietLines_ * (lineEnd_ - lineStart_), nextInterrupt());
    return !frameOver_;
  }

  /// After the current instruction, or by some time.
  void stopRun(int32_t latest = 0) { deadline_ = std::min(deadline_, latest); }

  bool interruptComes() const {
    return registers_.takesNmi(time, nmiDue_) ||
           registers_.takesIrq(time, time == lastIrqChance_ ? 0 : irqDue_);
  }

  /// Skips rounds of a loop that only an interrupt can end, up to one or to the end of the frame.
  void skipIdleLoop(int period);
  /// Whether that has left the processor part of a round short of the frame's end.
  bool lagsBehindFrame() const { return frameOver_ && time < lineStart_; }
  void skipToFrameEnd();
  /// Only just after a frame, and only by the few cycles that an instruction ran over.
  void moveToFrameStart() { time = lineStart_; }

  /// Whether the processor must run on a SnoopingBus around the start of each line.
  bool isSnooped() { return video_.mistakesBusForPlayers(videoWiring()); }
  /// Whether that is now. Ends the run where the answer changes.
  bool prepareSnooping();
  [[gnu::noinline]] void noteBusData(uint8_t data, int32_t moment);

  /// Whether the program has read a collision register that was not being kept up.
  bool missedCollisions() const { return missedCollisions_; }
  bool detectsCollisions() const { return video_.detectsCollisions(); }
  /// Between frames.
  void startDetectingCollisions() {
    video_.startDetectingCollisions();
    missedCollisions_ = false;
  }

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
  static constexpr uint16_t gtiaAddress = 0xD000;
  static constexpr uint16_t vcountAddress = 0xD400 + Antic::Vcount;

  /// RAM, or ROM as used by the ROM.
  bool isUnremarkable(uint16_t address, uint16_t from) const {
    return address < basicStart || memory_.isRam(address) ||
           (memory_.isRom(address) && memory_.isRom(from));
  }

  bool isPostponed(uint16_t address) const {
    return address / 32 == gtiaAddress / 32 && (postponed_ >> address % 32 & 1) != 0;
  }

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

  int cycleInLine(int32_t moment) const { return plan().cycleOf[moment - lineStart_]; }
  int presentCycle() const { return cycleInLine(std::clamp(time, lineStart_, lineEnd_)); }

  int beamAt(int32_t moment) {
    reach(moment);
    // An idle loop that has been skipped may wake just before the line.
    return cycleInLine(std::max(moment, lineStart_));
  }

  void nextLine() {
    if (quietLines_ == 0) return nextBusyLine();
    --quietLines_;
    video_.antic().nextSteadyLine();
    lineClock_ += cyclesPerLine;
    const int32_t slots = lineEnd_ - lineStart_;
    lineStart_ += slots;
    lineEnd_ += slots;
  }

  [[gnu::noinline]] void nextBusyLine();
  [[gnu::noinline]] void showHardwareToAntic();
  void endQuiet();
  void scheduleNmi(int cycle);
  [[gnu::noinline]] void scheduleIrq();
  void updateIrq(int32_t moment);

  [[gnu::noinline]] uint8_t readRom(uint16_t address, uint16_t from);
  [[gnu::noinline]] uint8_t readHardware(uint16_t address, int32_t moment);
  [[gnu::noinline]] uint8_t readChip(uint16_t address, int32_t moment);
  uint8_t readRandom(const Pokey& pokey, int cycle);
  uint8_t peekHardware(uint16_t address, int cycle) const;
  uint8_t peekGtia(int reg) const;
  [[gnu::noinline]] void logWrite(uint16_t address, uint8_t value, int32_t moment);
  [[gnu::noinline]] int32_t writeAnywhere(uint16_t address, uint8_t value, int32_t moment);
  [[gnu::noinline]] void writeGtia(int reg, uint8_t value, int cycle);
  void writeConsole(uint8_t value, int cycle);
  [[gnu::noinline]] void writePokey(uint16_t address, uint8_t value, int cycle, int32_t moment);
  [[gnu::noinline]] void writePia(int reg, uint8_t value, int cycle, int32_t moment);
  [[gnu::noinline]] void writeAntic(int reg, uint8_t value, int cycle);
  int32_t waitForSync(int cycle, int32_t moment);

  mos6502::Registers registers_;
  int32_t deadline_ = 0;
  int32_t lineStart_ = 0;
  int32_t lineEnd_ = 0;
  /// The next lines on which only the beam moves. The processor runs through them without a stop.
  int quietLines_ = 0;
  Clock lineClock_ = -cyclesPerLine;
  bool frameOver_ = false;
  /// Programs poll VCOUNT, so its value is kept in memory, where it holds until then.
  int32_t vcountChangesAt_ = 0;
  /// While nothing is seen, writes to these GTIA registers wait in memory for the frame's end.
  uint32_t postponed_ = 0;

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
  bool missedCollisions_ = false;
  bool isPal_;

  std::shared_ptr<const Roms> roms_;
  ChangeLog changeLog_;
  Witness witness_;
  Output output_;
};

}  // namespace sizelab::atari
