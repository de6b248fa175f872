// The parts of the computer that only tools use.

#include "cpu/mos6502/processor.hpp"
#include "machine/atari/computer.hpp"

namespace sizelab::atari {

void Computer::assign(const Emulator& other) { *this = dynamic_cast<const Computer&>(other); }

void Computer::poke(uint16_t address, uint8_t value) { boardForTools().load(address, value); }

Region Computer::regionOf(uint16_t address) const {
  if (isHardware(address)) return Region::Hardware;
  return board_.memory().isRom(address) ? Region::Rom : Region::Ram;
}

const cpu::Processor& Computer::processor() const { return mos6502::processor(); }

cpu::State Computer::processorState() const { return mos6502::stateOf(board_.registers()); }

void Computer::watch(const Pages& pages) { boardForTools().watch(pages); }

void Computer::delay(Cycles length) { boardForTools().delay(length); }

Noise& Computer::noise() { return boardForTools().noise; }

}  // namespace sizelab::atari
