#include "machine/spectrum/tape_deck.hpp"

#include "cpu/z80/alu.hpp"

namespace sizelab::spectrum {

void TapeDeck::insert(Tape tape) {
  tape_ = std::make_shared<const Tape>(std::move(tape));
  position_ = 0;
}

void TapeDeck::play(z80::Registers& registers, Bus& bus, int32_t time) {
  // LD-BYTES keeps the flag that it wants in A', and "load, not verify" in the carry of F'. It ends
  // by checking that H, the parity so far, is zero.
  constexpr uint16_t parityCheck = 0x05DF;
  constexpr uint8_t failed = 0xFF;
  const Bytes& block = (*tape_)[position_++].bytes;
  const bool loads = (registers.shadowAF & z80::flag::carry) != 0;
  const bool checksFlag = (registers.shadowAF & z80::flag::zero) == 0;
  registers.sp += 2;
  registers.pc = parityCheck;
  registers.h = failed;
  if (checksFlag && block[0] != highByte(registers.shadowAF)) return;

  uint8_t parity = checksFlag ? block[0] : 0;
  for (const uint8_t value : ByteView(block).subspan(checksFlag ? 1 : 0)) {
    parity ^= registers.l = value;
    if (registers.de() == 0) {
      registers.h = parity;
      break;
    }
    if (loads) {
      bus.poke(registers.ix(), value, time);
      loaded_.set(registers.ix());
    } else if (bus.peek(registers.ix()) != value) {
      break;
    }
    registers.setIX(registers.ix() + 1);
    registers.setDE(registers.de() - 1);
  }
  registers.setBC(0xB001);
}

}  // namespace sizelab::spectrum
