#include "launch/spectrum_boot.hpp"

#include "launch/spectrum_tape.hpp"
#include "machine/spectrum/paging.hpp"

namespace sizelab::launch {
namespace {

using spectrum::Jump;
using spectrum::Snapshot;
using spectrum::Spectrum;

namespace variable {
constexpr uint16_t swapRoutine = 0x5B00;
constexpr uint16_t lastKey = 0x5C08;
constexpr uint16_t flags = 0x5C3B;
constexpr uint16_t frames = 0x5C78;
}  // namespace variable

constexpr uint8_t keyWaitingFlag = 0x20;
constexpr uint16_t usrReturn = 0x2D2B;

/// Half a minute: longer than any ROM takes to start, or a loader to poke its code into memory.
constexpr int patienceInFrames = 1500;

template <class Condition>
void runUntil(Spectrum& machine, Condition holds) {
  for (int frame = 0; !holds(); ++frame) {
    if (frame == patienceInFrames) {
      throw InputError("the ROM does not start BASIC, so it cannot load the program", {},
                       "check that --rom names the ROM of this --machine, with its pages in order");
    }
    machine.runFrame(nothingWanted);
  }
}

/// It alone keeps a routine in the printer buffer.
bool runs128Basic(const Spectrum& machine) {
  constexpr uint8_t pushAF = 0xF5;
  return machine.peek(variable::swapRoutine) == pushAF;
}

/// Keys go where the interrupt routine would put them, which is quicker than pressing them and
/// lets a keyword be one key on every ROM.
void typeLoadCommand(Spectrum& machine) {
  constexpr int settledTicks = 10;
  runUntil(machine, [&] {
    return machine.state().registers.iff1 && machine.peek(variable::frames) >= settledTicks;
  });
  // 128 BASIC's menu opens on the tape loader.
  for (const char key : std::string_view(runs128Basic(machine) ? "\r" : "\xEF\"\"\r")) {
    runUntil(machine, [&] { return (machine.peek(variable::flags) & keyWaitingFlag) == 0; });
    machine.poke(variable::lastKey, key);
    machine.poke(variable::flags, machine.peek(variable::flags) | keyWaitingFlag);
  }
}

/// A loader that would wait for RUN starts by itself.
void makeSelfStarting(spectrum::Tape& tape) {
  for (spectrum::TapeBlock& block : tape) {
    std::optional<spectrum::TapeHeader> header = spectrum::TapeHeader::in(block);
    if (!header || header->type != spectrum::TapeHeader::Type::Basic) continue;
    if (header->start >= 0x8000) header->start = 0;
    block = header->block();
    return;
  }
}

/// Makes a USR call leave what it does on the model's original ROM.
void correctEntryState(Spectrum& machine, const SpectrumRom& rom) {
  Snapshot& state = machine.state();
  state.registers.r = 0;
  if (rom.substitute) state.registers.shadowDE = 0x369B;
  if (runs128Basic(machine)) return;
  state.registers.i = state.model == Model::Zx48 ? 0x3F : 0x00;
  if (state.model == Model::Zx48) return;
  state.port7FFD |= spectrum::paging::basicRom;
  if (state.model == Model::ZxPlus3) state.port1FFD |= spectrum::paging::upperRoms;
  if (!machine.tapeDeck().hasLoaded(rememberedPaging))
    machine.poke(rememberedPaging, state.port7FFD);
  constexpr int mixer = 7;
  if (state.ayRegisters == decltype(state.ayRegisters){}) state.ayRegisters[mixer] = 0xFF;
}

/// Loading takes no time here, so the moment at which it ends means nothing. A fixed one makes a
/// program run the same from its source, its tape and its snapshot.
std::unique_ptr<Spectrum> restartClock(Spectrum& machine, const SpectrumRom& rom) {
  auto fresh = std::make_unique<Spectrum>(machine.state(), rom.pages);
  fresh->state().cycle = spectrum::entryCycle;
  fresh->tapeDeck() = machine.tapeDeck();
  return fresh;
}

}  // namespace

std::unique_ptr<Spectrum> bootTape(Model model, const SpectrumRom& rom, spectrum::Tape tape,
                                   std::optional<uint16_t> entry, const Path& file) {
  const auto machine = std::make_unique<Spectrum>(Snapshot{.model = model}, rom.pages);
  typeLoadCommand(*machine);
  makeSelfStarting(tape);
  spectrum::TapeDeck& deck = machine->tapeDeck();
  deck.insert(std::move(tape));

  bool calledByUsr = false;
  bool starving = false;
  const auto entersCode = [&](Jump jump, const z80::Registers& regs) {
    starving = starving || (spectrum::TapeDeck::isListening(jump) && regs.pc == jump.to);
    if (jump.from >= spectrum::bankSize) return false;
    calledByUsr = regs.bc() == jump.to &&
                  makeWord(machine->peek(regs.sp), machine->peek(regs.sp + 1)) == usrReturn;
    return jump.to >= spectrum::bankSize ? calledByUsr || deck.hasLoaded(jump.to)
                                         : calledByUsr && jump.to == entry;
  };
  const auto notStarted = [&] {
    return InputError("BASIC did not start this program", file.string());
  };
  std::unique_ptr<Spectrum> justLoaded;
  size_t blocksLeft = deck.blocksLeft();
  for (int waited = 0; !machine->runFrameUntil(entersCode); ++waited) {
    if (starving) {
      throw InputError("this tape is cut off: its loader waits for a file that is not on it",
                       file.string());
    }
    if (deck.blocksLeft() < blocksLeft) {
      blocksLeft = deck.blocksLeft();
      justLoaded = restartClock(*machine, rom);
      waited = 0;
    }
    if (waited < patienceInFrames) continue;
    if (entry || !justLoaded) throw notStarted();
    return justLoaded;
  }
  if (calledByUsr) correctEntryState(*machine, rom);
  // What runs before the entry is the mover, which is soon done.
  const auto arrives = [&](Jump jump, const z80::Registers& /*regs*/) { return jump.to == entry; };
  bool arrived = !entry || machine->state().registers.pc == entry;
  for (int waited = 0; !arrived; ++waited) {
    if (waited == patienceInFrames) throw notStarted();
    arrived = machine->runFrameUntil(arrives);
  }
  return restartClock(*machine, rom);
}

}  // namespace sizelab::launch
