#include "machine/atari/pia.hpp"

namespace sizelab::atari {

uint8_t Pia::peek(int reg) const {
  const Port& port = ports_[reg % 2];
  if (reg >= 2) return port.control | port.flagged << 6;
  if (!port.showsData()) return port.direction;
  return reg == 0 ? port.pins() & ~joystick : port.pins();
}

uint8_t Pia::read(int reg) {
  if (reg < 2 && ports_[reg].showsData()) ports_[reg].flagged = false;
  return peek(reg);
}

void Pia::write(int reg, uint8_t value) {
  Port& port = ports_[reg % 2];
  if (reg >= 2) return port.setControl(value, reg == 2);
  (port.showsData() ? port.output : port.direction) = value;
}

void Pia::Port::setControl(uint8_t value, bool isPortA) {
  enum LineMode { RisingEdge = 2, Handshake = 4, Pulse, Low, High };
  const int mode = value >> 3 & 7;
  control = value & 0x3F;
  if (mode >= Handshake) {
    flagged = false;
  } else {
    flagged |= isPortA ? (lineWasLow || lineRose) && mode >= RisingEdge : lineRose;
  }
  if (mode == Handshake) return;
  lineRose = mode == High && (lineWasLow || lineRose);
  lineWasLow = mode == Low;
}

}  // namespace sizelab::atari
