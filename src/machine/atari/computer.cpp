#include "machine/atari/computer.hpp"

#include "cpu/mos6502/core.hpp"

namespace sizelab::atari {

using mos6502::Ending;
using Processor = mos6502::Core<Board>;

Computer::Computer(Model model, bool stereo, std::shared_ptr<const Roms> roms)
    : specs_(specsOf(model, stereo)), board_(specs_, std::move(roms)) {}

void Computer::load(const Program& program) {
  board_.moveToFrameStart();
  board_.witness() = {};
  drive_.emplace();
  loader_ = Loader(program, board_);
}

void Computer::boot(atr::Disk disk) {
  board_.moveToFrameStart();
  drive_.emplace(std::move(disk)).serve(board_);
}

Frame Computer::runFrame(Wanted wanted) {
  // Looking for an idle loop costs about as much as running one for a line.
  constexpr int runsBetweenLooks = 8;
  board_.startFrame(wanted);
  if (board_.registers().ending == Ending::Jam) board_.skipToFrameEnd();
  for (int runs = 0; board_.prepareRun(); ++runs) {
    if (board_.interruptComes()) {
      board_.time = Processor::interrupt(board_, board_.time);
    } else if (runs % runsBetweenLooks == 0 && isPassive(board_.registers().pc)) {
      skipIfIdle();
    } else {
      run();
    }
  }
  return board_.finishFrame();
}

Stint Computer::runFor(Cycles length, Tracer* tracer) {
  const Cycles end = cycleInFrame() + length;
  board_.startFrame(nothingWanted);
  if (board_.registers().ending == Ending::Jam) board_.skipToFrameEnd();
  while (board_.prepareRun()) {
    if (cycleInFrame() >= end) return {board_.changes()};
    if (board_.interruptComes()) {
      if (tracer != nullptr) tracer->interrupt(processorState());
      board_.time = Processor::interrupt(board_, board_.time);
      continue;
    }
    if (tracer != nullptr && !isHardware(board_.registers().pc)) {
      if (!tracer->instruction(processorState(), cycleInFrame())) return {board_.changes()};
      board_.stopRun();
    }
    run();
  }
  return {board_.finishFrame().changes, true};
}

void Computer::run() {
  board_.time = Processor::run(board_, board_.time);
  const mos6502::Registers& registers = board_.registers();
  if (registers.ending >= Ending::Break || registers.pc == sioEntry || isHardware(registers.pc)) {
    attend();
  }
}

/// To what the processor cannot do by itself.
void Computer::attend() {
  const mos6502::Registers& registers = board_.registers();
  const Memory& memory = board_.memory();
  if (registers.ending == Ending::Jam) {
    board_.witness().noteCrash(Crash::Kind::Jam, registers.pc, memory);
    board_.skipToFrameEnd();
  } else if (registers.ending == Ending::Break) {
    const auto pushed = [&](int depth) {
      return memory[mos6502::stackPage | lowByte(registers.s + depth)];
    };
    board_.witness().noteBreak(makeWord(pushed(2), pushed(3)) - 2, memory);
  } else if (registers.pc == sioEntry) {
    if (!memory.isRom(sioEntry)) return;
    if (drive_) return drive_->serve(board_);
    board_.registers().pc = loaderEntry;
  } else if (registers.pc == loaderEntry) {
    loader_.resume(board_);
  } else {
    board_.witness().noteCrash(Crash::Kind::Runaway, registers.pc, memory);
  }
}

/// Whether an instruction changes nothing but registers, and depends on nothing that time changes.
bool Computer::isPassive(uint16_t address) const {
  using namespace mos6502;
  static constexpr auto candidates = [] {
    std::array<bool, 256> passive{};
    for (int opcode = 0; opcode < 256; ++opcode) {
      const Instruction instruction = decode(opcode);
      const bool plainRead =
          instruction.access() == Access::Read &&
          (instruction.mode == Mode::ZeroPage || instruction.mode == Mode::Absolute);
      passive[opcode] =
          instruction.status == Status::Documented && !instruction.usesStack() &&
          instruction.mnemonic != Mnemonic::Cli && instruction.mnemonic != Mnemonic::Sei &&
          instruction.mode != Mode::Indirect && (instruction.access() == Access::None || plainRead);
    }
    return passive;
  }();
  const Memory& memory = board_.memory();
  const uint8_t opcode = memory[address];
  if (!candidates[opcode]) return false;
  const Instruction instruction = decode(opcode);
  const bool readsWord = instruction.mode == Mode::Absolute && instruction.access() == Access::Read;
  return !readsWord || !isHardware(memory.word(address + 1));
}

/// Steps through a few passive instructions. If they lead back to the same registers, they will go
/// on doing so.
void Computer::skipIfIdle() {
  constexpr int longestLoop = 4;
  const mos6502::Registers& registers = board_.registers();
  const mos6502::Registers start = registers;
  const int32_t startTime = board_.time;
  const int32_t deadline = board_.deadline();
  for (int steps = 0; steps < longestLoop; ++steps) {
    board_.stopRun();
    run();
    if (board_.time >= deadline || !isPassive(registers.pc)) return;
    if (registers == start) return board_.skipIdleLoop(board_.time - startTime);
  }
}

}  // namespace sizelab::atari
