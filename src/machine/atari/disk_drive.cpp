#include "machine/atari/disk_drive.hpp"

#include "cpu/mos6502/datapath.hpp"

namespace sizelab::atari {
namespace {

enum ControlBlock { Ddevic = 0x0300, Dunit, Dcomnd, Dstats, Dbuf, Dbyt = 0x0308, Daux = 0x030A };
constexpr uint16_t statusCopy = 0x0030;
constexpr uint16_t criticalFlag = 0x0042;
constexpr int firstDrive = 0x31;

enum SioStatus : uint8_t { Done = 0x01, TimedOut = 0x8A, Refused = 0x8B };

}  // namespace

void DiskDrive::serve(Board& board) {
  const uint8_t status = carryOut(board);
  board.load(Dstats, status);
  board.load(statusCopy, status);
  board.load(criticalFlag, 0);
  mos6502::Datapath<Board> cpu{board, board.time};
  mos6502::Registers& registers = board.registers();
  registers.pc = cpu.pullWord() + 1;
  registers.y = registers.result = status;
  registers.carry = true;
  // Time must pass, or a program could call for ever within one frame.
  board.time = cpu.time;
}

uint8_t DiskDrive::carryOut(Board& board) {
  const Memory& memory = board.memory();
  if (!disk_ || memory[Ddevic] + memory[Dunit] - 1 != firstDrive) return TimedOut;
  const uint16_t buffer = memory.word(Dbuf);
  const size_t length = memory.word(Dbyt);
  const auto deliver = [&](ByteView bytes) {
    for (uint16_t address = buffer;
         const uint8_t byte : bytes.first(std::min(length, bytes.size()))) {
      board.load(address++, byte);
    }
    return Done;
  };

  const char command = static_cast<char>(memory[Dcomnd]);
  if (command == 'S') {
    const uint8_t density = disk_->sectorSize == 256        ? 0x20
                            : disk_->sectors.size() == 1040 ? 0x80
                                                            : 0;
    return deliver(Bytes{static_cast<uint8_t>(0x10 | density), 0xFF, 0xE0, 0x00});
  }
  const size_t index = memory.word(Daux) - size_t{1};
  if (index >= disk_->sectors.size()) return Refused;
  if (command == 'R')
    return deliver(written_.contains(index) ? written_[index] : disk_->sectors[index]);
  if (command != 'W' && command != 'P') return Refused;
  Bytes& sector = written_[index] = disk_->sectors[index];
  for (uint16_t address = buffer; uint8_t & byte : sector) {
    byte = board.peek(address++);
  }
  return Done;
}

}  // namespace sizelab::atari
