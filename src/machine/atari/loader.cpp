#include "machine/atari/loader.hpp"

#include "cpu/mos6502/datapath.hpp"
#include "formats/atari/xex.hpp"

namespace sizelab::atari {
namespace {

/// What a disk's loader would have seen to, and a clock that does not tell how long the boot took.
void finishBoot(Board& board) {
  constexpr uint16_t bootedFromDisk = 0x0009;
  constexpr uint16_t coldStartUnfinished = 0x0244;
  board.load(bootedFromDisk, 1);
  board.load(coldStartUnfinished, 0);
  for (const uint16_t clockByte : {0x12, 0x13, 0x14}) {
    board.load(clockByte, 0);
  }
}

}  // namespace

Loader::Loader(const Program& program, Board& board)
    : segments_(std::make_shared<std::vector<Segment>>(program.segments)), entry_(program.entry) {
  finishBoot(board);
  resume(board);
}

void Loader::resume(Board& board) {
  if (!segments_) return;
  // The return address goes first: a program that loads over it must keep its own bytes.
  mos6502::Registers& registers = board.registers();
  registers = {.s = 0xFD, .carry = true, .masked = registers.masked};
  board.load(mos6502::stackPage + 0xFE, lowByte(loaderEntry - 1));
  board.load(mos6502::stackPage + 0xFF, highByte(loaderEntry - 1));

  while (next_ < segments_->size()) {
    const Segment& segment = (*segments_)[next_++];
    for (uint16_t address = segment.address; const uint8_t byte : segment.bytes) {
      board.load(address++, byte);
    }
    registers.pc = board.memory().word(xex::initVector);
    if (xex::setsInit(segment) && registers.pc != 0) return;
  }
  // An INIT routine may have set the RUN vector itself.
  const uint16_t run = board.memory().word(xex::runVector);
  registers.pc = run != 0 && run != xex::entryOf(*segments_) ? run : entry_;
  segments_.reset();
}

}  // namespace sizelab::atari
