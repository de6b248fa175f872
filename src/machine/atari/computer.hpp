#pragma once

#include "machine/atari/board.hpp"
#include "machine/atari/disk_drive.hpp"
#include "machine/atari/loader.hpp"
#include "machine/emulator.hpp"

namespace sizelab::atari {

/// An Atari 800XL, just switched on. A frame starts on line 0.
class Computer final : public Emulator {
 public:
  Computer(Model model, bool stereo, std::shared_ptr<const Roms> roms);

  const MachineSpecs& specs() const override { return specs_; }
  Frame runFrame(Wanted wanted) override;
  void setKey(Key key, bool down) override;
  uint8_t peek(uint16_t address) const override { return board_.peek(address); }
  RomUse romUse() const override { return board_.witness().romUse(); }
  std::optional<Crash> crash() const override { return board_.witness().crash(); }

  std::unique_ptr<Emulator> copy() const override { return std::make_unique<Computer>(*this); }
  void assign(const Emulator& other) override;
  /// POKEY's counters and the OS's clock keep the whole state from coming round.
  bool isInStateOf(const Emulator& /*other*/) const override { return false; }
  void poke(uint16_t address, uint8_t value) override;
  Region regionOf(uint16_t address) const override;
  const cpu::Processor& processor() const override;
  cpu::State processorState() const override;
  Cycles cycleInFrame() const override { return board_.cycleInFrame(); }
  Stint runFor(Cycles length, Tracer* tracer) override;
  void watch(const Pages& pages) override;
  Pages shownPages() const override { return board_.memory().shownPages(); }
  void delay(Cycles length) override;
  Noise& noise() override;

  /// The OS is held at its first call for the disk, with interrupts running, until one of the next
  /// two gives it something to run. A program that has returned waits in the same place.
  bool isWaiting() const { return board_.registers().pc == loaderEntry; }

  /// Loads the program and stands at its first instruction.
  void load(const Program& program);
  /// Lets the OS go on, with a disk in the drive.
  void boot(atr::Disk disk);

  const Board& board() const { return board_; }

 private:
  struct KeyChange {
    int64_t frame = 0;
    Key key{};
    bool down = false;
  };

  /// Finding collisions costs as much as all the rest, and few programs ask for them. So a run goes
  /// without until the program reads one, and is then repeated from its start, with this.
  struct History {
    std::shared_ptr<const Computer> start;
    int64_t frames = 0;
    std::vector<KeyChange> keys;
  };

  void startHistory();
  /// What a tool does to a run cannot be repeated, so from then on collisions are always found.
  Board& boardForTools();
  void repeatWithCollisions(Wanted wanted);
  Frame emulateFrame(Wanted wanted);
  void run();
  void attend();
  bool skipIfIdle();
  void finishIdleRound();

  MachineSpecs specs_;
  Board board_;
  std::optional<DiskDrive> drive_;
  Loader loader_;
  History history_;
};

}  // namespace sizelab::atari
