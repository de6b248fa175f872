#include "machine/atari/computer.hpp"

#include "cpu/mos6502/core.hpp"
#include "machine/atari/snooping_bus.hpp"

namespace sizelab::atari {
namespace {

using mos6502::Ending;
using Processor = mos6502::Core<Board>;

/// If an instruction can be part of an idle loop: the address that it works on, or any if none.
std::optional<uint16_t> idlingOperand(const Memory& memory, uint16_t address) {
  using namespace mos6502;
  const Instruction instruction = decode(memory[address]);
  const Mnemonic name = instruction.mnemonic;
  if (instruction.usesStack() || name == Mnemonic::Cli || name == Mnemonic::Sei ||
      name == Mnemonic::Jam) {
    return std::nullopt;
  }
  if (instruction.access() == Access::None && instruction.mode != Mode::Indirect) return 0;
  if (instruction.mode == Mode::ZeroPage) return memory[address + 1];
  if (instruction.mode == Mode::Absolute) return memory.word(address + 1);
  return std::nullopt;
}

}  // namespace

Computer::Computer(Model model, bool stereo, std::shared_ptr<const Roms> roms)
    : specs_(specsOf(model, stereo)), board_(specs_, std::move(roms)) {}

void Computer::load(const Program& program) {
  board_.moveToFrameStart();
  board_.witness() = {};
  drive_.emplace();
  loader_ = Loader(program, board_);
  startHistory();
}

void Computer::boot(atr::Disk disk) {
  board_.moveToFrameStart();
  drive_.emplace(std::move(disk)).serve(board_);
  startHistory();
}

void Computer::startHistory() {
  history_ = {};
  if (!board_.detectsCollisions()) history_.start = std::make_shared<Computer>(*this);
}

void Computer::setKey(Key key, bool down) {
  if (history_.start) history_.keys.push_back({history_.frames, key, down});
  board_.setKey(key, down);
}

Frame Computer::runFrame(Wanted wanted) {
  const Frame frame = emulateFrame(wanted);
  if (board_.missedCollisions() && history_.start) [[unlikely]] {
    repeatWithCollisions(wanted);
    return emulateFrame(wanted);
  }
  ++history_.frames;
  return frame;
}

Board& Computer::boardForTools() {
  if (history_.start) repeatWithCollisions({});
  board_.startDetectingCollisions();
  return board_;
}

/// Up to the end of the last frame that counts.
void Computer::repeatWithCollisions(Wanted wanted) {
  const History history = std::move(history_);
  *this = *history.start;
  board_.startDetectingCollisions();
  auto change = history.keys.begin();
  for (int64_t frame = 0; frame <= history.frames; ++frame) {
    for (; change != history.keys.end() && change->frame == frame; ++change) {
      board_.setKey(change->key, change->down);
    }
    if (frame < history.frames) emulateFrame({.picture = false, .sound = wanted.sound});
  }
}

Frame Computer::emulateFrame(Wanted wanted) {
  // Looking for an idle loop costs about as much as running one for a line, so failures slow it
  // down.
  constexpr int32_t shortestWait = 2 * cyclesPerLine;
  int32_t wait = shortestWait;
  board_.startFrame(wanted);
  if (board_.registers().ending == Ending::Jam) board_.skipToFrameEnd();
  for (int32_t nextLook = 0; board_.prepareRun();) {
    if (board_.interruptComes()) {
      board_.time = Processor::interrupt(board_, board_.time);
    } else if (board_.time >= nextLook) {
      wait = skipIfIdle() ? shortestWait : wait + wait / 2;
      nextLook = board_.time + wait;
    } else {
      board_.stopRun(nextLook);
      run();
    }
  }
  return board_.finishFrame();
}

Stint Computer::runFor(Cycles length, Tracer* tracer) {
  const Cycles end = cycleInFrame() + length;
  boardForTools().startFrame(nothingWanted);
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
    board_.stopRun(board_.time + cyclesPerLine);
    run();
  }
  return {board_.finishFrame().changes, true};
}

void Computer::run() {
  if (board_.isSnooped() && board_.prepareSnooping()) [[unlikely]] {
    SnoopingBus bus(board_);
    board_.time = mos6502::Core<SnoopingBus>::run(bus, board_.time);
  } else {
    board_.time = Processor::run(board_, board_.time);
  }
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

/// So that a frame ends on the same instruction wherever in the loop the skipping began.
void Computer::finishIdleRound() {
  while (board_.lagsBehindFrame()) {
    board_.stopRun();
    run();
  }
}

/// Steps through a few instructions that change no memory and read nothing that time changes. If
/// they lead back to the same registers, they will go on doing so.
bool Computer::skipIfIdle() {
  constexpr int longestLoop = 4;
  const Memory& memory = board_.memory();
  const mos6502::Registers& registers = board_.registers();
  const mos6502::Registers start = registers;
  const int32_t startTime = board_.time;
  const int32_t deadline = board_.deadline();
  for (int steps = 0; steps < longestLoop && !board_.isSnooped(); ++steps) {
    const std::optional<uint16_t> operand = idlingOperand(memory, registers.pc);
    if (!operand || isHardware(*operand)) return false;
    const uint8_t before = memory[*operand];
    board_.stopRun();
    run();
    if (board_.time >= deadline || memory[*operand] != before) return false;
    if (registers == start) {
      board_.skipIdleLoop(board_.time - startTime);
      finishIdleRound();
      return true;
    }
  }
  return false;
}

}  // namespace sizelab::atari
