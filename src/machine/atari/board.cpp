#include "machine/atari/board.hpp"

#include "cpu/mos6502/datapath.hpp"
#include "cpu/mos6502/encoding.hpp"
#include "cpu/mos6502/table.hpp"

namespace sizelab::atari {
namespace {

enum ChipPage { GtiaPage = 0xD0, PokeyPage = 0xD2, PiaPage = 0xD3, AnticPage = 0xD4 };

/// From a line going low to the first cycle on which the processor can answer.
constexpr int nmiDelay = 2;
constexpr int irqDelay = 3;
constexpr uint16_t randomAddress = 0xD200 + Pokey::Random;

constexpr int nmiCycle = Antic::statusCycle + 1;

constexpr bool isWsync(uint16_t address) {
  return highByte(address) == AnticPage && address % 16 == Antic::Wsync;
}

}  // namespace

Board::Board(const MachineSpecs& specs, std::shared_ptr<const Roms> roms)
    : video_(linesPerFrame(specs.model)),
      isPal_(specs.model == Model::AtariPal),
      roms_(std::move(roms)),
      output_(specs) {
  using namespace mos6502;
  memory_.selectBanks(pia_.portB(), *roms_);
  for (int reg = 0; reg <= Video::Consol; ++reg) {
    memory_.set(gtiaAddress + reg, 0);
  }
  const auto waitingLoop = encode(Mnemonic::Jmp, Mode::Absolute)->bytes(loaderEntry);
  for (uint16_t address = loaderEntry; const uint8_t byte : waitingLoop) {
    memory_.set(address++, byte);
  }
  registers_.pc = memory_.word(resetVector);
  nextLine();
}

void Board::startFrame(Wanted wanted) {
  output_.startFrame(wanted);
  changeLog_.clear();
  vcountChangesAt_ = 0;
  quietLines_ = 0;
  frameOver_ = false;
  postponed_ = video_.isSeen(videoWiring()) ? 0 : Video::cosmeticRegisters;
}

Frame Board::finishFrame() {
  for (; postponed_ != 0; postponed_ &= postponed_ - 1) {
    const int reg = std::countr_zero(postponed_);
    video_.writeGtia(reg, memory_[gtiaAddress + reg], 0, videoWiring());
  }
  for (int chip = 0; chip <= output_.isStereo(); ++chip) {
    pokeys_[chip].settle(output_.frameEnd() - 1, output_.speaker(chip));
    output_.setSoundRegisters(chip, pokeys_[chip].soundRegisters());
  }
  // Time starts again with each frame, early enough for all that still matters to stay positive.
  const int32_t elapsed = lineStart_ - 4 * cyclesPerLine;
  for (int32_t* moment :
       {&time, &lineStart_, &lineEnd_, &nmiDue_, &irqDue_, &lastIrqChance_, &syncRewrittenAt_}) {
    if (*moment != neverTime) *moment = std::max(0, *moment - elapsed);
  }
  Frame frame = output_.finishFrame();
  frame.changes = changes();
  return frame;
}

[[gnu::flatten]] void Board::nextBusyLine() {
  video_.nextLine(videoWiring());
  lineClock_ += cyclesPerLine;
  lineStart_ = lineEnd_;
  lineEnd_ += plan().slots;
  frameOver_ |= line() == 0;
  if (video_.antic().fetchesFromHardware()) [[unlikely]] {
    showHardwareToAntic();
  }
  if (video_.antic().requestsNmi()) nmiDue_ = std::min(nmiDue_, timeOf(nmiCycle) + nmiDelay);
  if (pokeys_[0].isTiming()) {
    pokeys_[0].runTo(lineClock_ - 1, output_.speaker(0));
    scheduleIrq();
  } else {
    quietLines_ = video_.quietLines(videoWiring());
  }
}

/// ANTIC reads memory directly, so the registers' values are put there.
void Board::showHardwareToAntic() {
  vcountChangesAt_ = 0;
  video_.antic().forEachFetch([&](uint16_t address, int cycle) {
    const int page = highByte(address);
    if (page >= PokeyPage && page <= AnticPage) memory_.set(address, peekHardware(address, cycle));
  });
}

void Board::endQuiet() {
  quietLines_ = 0;
  deadline_ = std::min(deadline_, lineEnd_);
}

void Board::skipIdleLoop(int period) {
  while (nextInterrupt() == neverTime && !frameOver_ && !isSnooped()) {
    nextLine();
  }
  const int32_t end = frameOver_ || isSnooped() ? lineStart_ : nextInterrupt();
  time += std::max(0, end - 1 - time) / period * period;
}

void Board::skipToFrameEnd() {
  while (!frameOver_) {
    nextLine();
  }
  time = lineStart_;
}

/// An interrupt sequence that reads its vector just as the NMI arrives makes it go unnoticed.
bool Board::acknowledgeNmi(int32_t moment) {
  reach(moment);
  const int32_t due = nmiDue_;
  if (due <= moment + 1) nmiDue_ = neverTime;
  return due <= moment;
}

/// After a write that may change whether this line has an NMI. One enabled at the last moment comes
/// a cycle late.
void Board::scheduleNmi(int cycle) {
  if (cycle > Antic::statusCycle || nmiDue_ < timeOf(nmiCycle) + nmiDelay) return;
  const bool late = cycle == Antic::statusCycle;
  const int32_t due = video_.antic().requestsNmi() ? timeOf(nmiCycle + late) + nmiDelay : neverTime;
  nmiDue_ = late ? std::min(nmiDue_, due) : due;
}

/// Looks as far as the end of the line. The second POKEY's IRQ is not connected.
void Board::scheduleIrq() {
  const Clock since = pia_.interrupts() ? 0 : pokeys_[0].irqBefore(lineClock_ + cyclesPerLine);
  if (since == neverClock) {
    irqDue_ = neverTime;
  } else if (since >= lineClock_) {
    irqDue_ = timeOf(std::min<Clock>(since - lineClock_, cyclesPerLine)) + irqDelay;
  } else {
    irqDue_ = std::min(irqDue_, lineStart_ + irqDelay);
  }
}

/// After an access that may have changed the IRQ line or its future.
void Board::updateIrq(int32_t moment) {
  if (pokeys_[0].isTiming()) endQuiet();
  const int32_t before = irqDue_;
  scheduleIrq();
  if (irqDue_ == before) return;
  if (before <= moment + 1) lastIrqChance_ = moment + 1;
  if (before > moment + irqDelay) irqDue_ = std::max(irqDue_, moment + irqDelay);
  stopRun();
}

bool Board::prepareSnooping() {
  // An instruction that starts on one of the last slots can reach into the next line.
  const int32_t lastSlots = lineEnd_ - 14;
  const int32_t playersDone = video_.receivesObjects() ? timeOf(7) : lineStart_;
  if (time < lastSlots) stopRun(time < playersDone ? playersDone : lastSlots);
  return time < playersDone || time >= lastSlots;
}

void Board::noteBusData(uint8_t data, int32_t moment) {
  if (moment >= lineStart_ && isSnooped()) video_.receiveStrayData(data, beamAt(moment));
}

uint8_t Board::readRom(uint16_t address, uint16_t from) {
  witness_.noteRomRead({address, from});
  return memory_[address];
}

void Board::jumped(uint16_t from, uint16_t to, mos6502::Mnemonic how) {
  using mos6502::Mnemonic;
  branched(from, to);
  if (to == loaderEntry && isHardware(from)) return;
  if (to == sioEntry || isHardware(to)) stopRun();
  if (memory_.isRom(from) || !memory_.isRom(to) || how == Mnemonic::Rti) return;
  const bool returns =
      how == Mnemonic::Rts && mos6502::decode(memory_[to - 3]).mnemonic == Mnemonic::Jsr;
  if (!returns) witness_.noteRomCall({to, from});
}

uint8_t Board::peek(uint16_t address) const {
  if (!isHardware(address)) return memory_[address];
  return peekHardware(address, presentCycle());
}

uint8_t Board::peekHardware(uint16_t address, int cycle) const {
  switch (highByte(address)) {
    case AnticPage: return video_.antic().read(address % 16, cycle);
    case PokeyPage: return pokeys_[pokeyAt(address)].read(address % 16, lineClock_ + cycle);
    case GtiaPage: return peekGtia(address % 32);
    case PiaPage: return pia_.peek(address % 4);
    default: return 0xFF;
  }
}

uint8_t Board::peekGtia(int reg) const {
  enum { Trig0 = 0x10, Trig1, Trig2, Trig3, Pal };
  if (reg < Trig0) return video_.collisions().read(reg);
  switch (reg) {
    case Trig0: return !keyboard_.isDown(Key::Control);
    case Trig1:
    case Trig2: return 1;
    case Trig3: return 0;  // No cartridge.
    case Pal: return isPal_ ? 0x01 : 0x0F;
    case Video::Consol: return ~(console_ | keyboard_.consoleKeys()) & 0x0F;
    default: return 0x0F;
  }
}

uint8_t Board::readHardware(uint16_t address, int32_t moment) {
  if (address != randomAddress || moment < lineStart_ || moment >= lineEnd_) {
    return readChip(address, moment);
  }
  return readRandom(pokeys_[0], cycleInLine(moment));
}

uint8_t Board::readRandom(const Pokey& pokey, int cycle) {
  const uint8_t value = pokey.random(lineClock_ + cycle);
  return pokey.inReset() ? value : noise.read(value);
}

uint8_t Board::readChip(uint16_t address, int32_t moment) {
  const int cycle = beamAt(moment);
  const int page = highByte(address);
  if (address == vcountAddress) {
    const bool holdsToEnd = line() % 2 == 0;
    vcountChangesAt_ = holdsToEnd ? lineEnd_ : timeOf(Antic::vcountCycle);
    memory_.set(address, video_.antic().read(Antic::Vcount, cycle));
    return memory_[address];
  }
  if (page == GtiaPage && address % 32 < 16) {
    missedCollisions_ = !video_.detectsCollisions();
    video_.catchUp(cycle, videoWiring());
  }
  if (page == PokeyPage && address % 16 == Pokey::Irqst) {
    pokeys_[pokeyAt(address)].runTo(lineClock_ + cycle, output_.speaker(pokeyAt(address)));
  }
  if (page == PokeyPage && address % 16 == Pokey::Random) {
    return readRandom(pokeys_[pokeyAt(address)], cycle);
  }
  if (page != PiaPage) return peekHardware(address, cycle);
  const uint8_t value = pia_.read(address % 4);
  updateIrq(moment);
  return value;
}

void Board::load(uint16_t address, uint8_t value) {
  if (!isWsync(address)) write(address, value, time);
}

void Board::rewrite(uint16_t address, uint8_t value, int32_t moment) {
  if (isWsync(address)) {
    syncRewrittenAt_ = moment;
  } else if (isHardware(address)) {
    write(address, value, moment);
  }
}

/// Raster effects write colours and positions as fast as they can, so those go first.
int32_t Board::write(uint16_t address, uint8_t value, int32_t moment) {
  const unsigned reg = address - gtiaAddress;
  if (reg > Video::Colbk || moment < lineStart_ || moment >= lineEnd_ || changeLog_.isOn()) {
    return writeAnywhere(address, value, moment);
  }
  memory_.set(address, value);
  if (reg >= Video::Colpm0) {
    video_.setColour(reg - Video::Colpm0, value, cycleInLine(moment), output_.painter());
  } else {
    video_.writeObjects(reg, value, cycleInLine(moment), videoWiring());
  }
  return moment + 1;
}

int32_t Board::writeAnywhere(uint16_t address, uint8_t value, int32_t moment) {
  if (changeLog_.isOn()) logWrite(address, value, moment);
  const int cycle = beamAt(moment);
  if (isWsync(address)) return waitForSync(cycle, moment);
  switch (highByte(address)) {
    case GtiaPage: writeGtia(address % 32, value, cycle); break;
    case PokeyPage: writePokey(address, value, cycle, moment); break;
    case PiaPage: writePia(address % 4, value, cycle, moment); break;
    case AnticPage: writeAntic(address % 16, value, cycle); break;
    default:
      if (memory_.isRam(address)) video_.antic().writeRam(address, value, cycle, memory_);
  }
  return moment + 1;
}

void Board::writeGtia(int reg, uint8_t value, int cycle) {
  memory_.set(gtiaAddress + reg, value);
  if (reg == Video::Consol) writeConsole(value, cycle);
  if (reg == Video::Gractl) endQuiet();
  video_.writeGtia(reg, value, cycle, videoWiring());
}

void Board::writeConsole(uint8_t value, int cycle) {
  constexpr uint8_t speakerBit = 0x08;
  constexpr int clickLevel = 6000;
  const bool clicks = ((console_ ^ value) & speakerBit) != 0;
  console_ = value;
  if (!clicks || output_.speaker(0) == nullptr) return;
  for (int side = 0; side <= output_.isStereo(); ++side) {
    const int step = (value & speakerBit) != 0 ? -clickLevel : clickLevel;
    output_.speaker(side)->addStep(lineClock_ + cycle, step);
  }
}

void Board::writePokey(uint16_t address, uint8_t value, int cycle, int32_t moment) {
  const int chip = pokeyAt(address);
  const int reg = address % 16;
  output_.logWrite(lineClock_ + cycle, chip, reg, value);
  pokeys_[chip].write(reg, value, lineClock_ + cycle, output_.speaker(chip));
  if (pokeys_[0].isTiming() || reg == Pokey::Irqen) updateIrq(moment);
}

void Board::writePia(int reg, uint8_t value, int cycle, int32_t moment) {
  const uint8_t banks = pia_.portB();
  pia_.write(reg, value);
  if (pia_.portB() != banks) {
    video_.antic().fetchTo(cycle, memory_);
    memory_.selectBanks(pia_.portB(), *roms_);
  }
  updateIrq(moment);
}

void Board::writeAntic(int reg, uint8_t value, int cycle) {
  video_.writeAntic(reg, value, cycle, videoWiring());
  lineEnd_ = lineStart_ + plan().slots;
  vcountChangesAt_ = 0;
  if (reg == Antic::Nmien || reg == Antic::Vscrol) scheduleNmi(cycle);
  if (pokeys_[0].isTiming()) scheduleIrq();
  if (video_.quietLines(videoWiring()) == 0) endQuiet();
  deadline_ = std::min({deadline_, nmiDue_, irqDue_});
}

/// The processor gets one more cycle, and then stands still until cycle 105. That one cycle belongs
/// to the next instruction, which therefore seems to start on 104, and ends before any interrupt
/// that came meanwhile. DMA or a second write can use the cycle up.
int32_t Board::waitForSync(int cycle, int32_t moment) {
  constexpr int release = 105;
  const bool rewritten = syncRewrittenAt_ == moment - 1 && cycle != release - 1;
  const bool startsNext = !rewritten && (cycle + 1 == cyclesPerLine || plan().isFree(cycle + 1));
  if (cycle >= release - 1) nextLine();
  const int32_t resumption = std::max(timeOf(release) - startsNext, moment + 1);
  for (int32_t* due : {&nmiDue_, &irqDue_}) {
    if (*due > moment + 1) *due = std::max(*due, resumption + 1);
  }
  return resumption;
}

void Board::watch(const Pages& pages) {
  changeLog_.watch(pages);
  memory_.log(pages);
}

void Board::logWrite(uint16_t address, uint8_t value, int32_t moment) {
  if (memory_.isRom(address)) return;
  const int cycle = beamAt(moment);
  changeLog_.note(address, value, memory_[address],
                  static_cast<int32_t>(output_.sinceFrameStart(lineClock_ + cycle)),
                  output_.isStereo());
}

Cycles Board::cycleInFrame() const {
  return {output_.sinceFrameStart(lineClock_ + presentCycle())};
}

void Board::delay(Cycles length) {
  for (int64_t lines = length.count / cyclesPerLine; lines > 0; --lines) {
    nextLine();
  }
  time = lineStart_ + static_cast<int32_t>(length.count % cyclesPerLine) % plan().slots;
}

void Board::setKey(Key key, bool down) {
  keyboard_.set(key, down);
  pia_.joystick = keyboard_.joystick();
  pokeys_[0].setKey(keyboard_.code(), keyboard_.isDown(Key::Shift), lineClock_);
  scheduleIrq();
}

}  // namespace sizelab::atari
