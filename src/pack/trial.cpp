#include "pack/trial.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sizelab::pack {
namespace {

/// For an interrupt, and for calls later than those seen.
constexpr int stackMargin = 48;

uint16_t stackTopOf(const Emulator& machine) {
  return machine.processor().stackTop(machine.processorState());
}

bool holds(const Emulator& machine, const Segment& expected) {
  return std::ranges::all_of(expected.bytes, [&, address = expected.address](uint8_t byte) mutable {
    return machine.peek(address++) == byte;
  });
}

/// A joined depacker passes the program's first address on every round, hence the test of memory.
class Doorman : public Tracer {
 public:
  Doorman(const Emulator& machine, uint16_t entry, const Segment& expected)
      : machine_(machine), entry_(entry), expected_(expected) {}

  bool instruction(const cpu::State& state, Cycles) override {
    arrived = state.pc == entry_ && holds(machine_, expected_);
    return !arrived;
  }
  void interrupt(const cpu::State&) override {}

  bool arrived = false;

 private:
  const Emulator& machine_;
  uint16_t entry_;
  const Segment& expected_;
};

/// Returns the seconds that it took.
std::optional<double> runTo(Emulator& machine, uint16_t entry, const Segment& expected,
                            double mostSeconds) {
  const MachineSpecs& specs = machine.specs();
  Doorman doorman(machine, entry, expected);
  Cycles frameStart = Cycles{} - machine.cycleInFrame();
  while (true) {
    if (machine.runFor(specs.cyclesPerFrame, &doorman).endedFrame)
      frameStart += specs.cyclesPerFrame;
    const double seconds =
        static_cast<double>((frameStart + machine.cycleInFrame()).count) / specs.clockHertz;
    if (seconds > mostSeconds) return std::nullopt;
    if (doorman.arrived) return seconds;
  }
}

bool resetsSoon(const Emulator& spectrum, Cycles delay = {}) {
  constexpr double seconds = 0.3;
  const std::unique_ptr<Emulator> machine = spectrum.copy();
  machine->delay(delay);
  return runTo(*machine, 0, {}, seconds).has_value();
}

/// Loading and unpacking may end anywhere in a frame.
bool racesInterrupts(const Emulator& spectrum) {
  constexpr int moments = 24;
  int resets = 0;
  for (int moment = 0; moment < moments; ++moment) {
    resets +=
        resetsSoon(spectrum, {spectrum.specs().cyclesPerFrame.count * moment / moments}) ? 1 : 0;
  }
  return resets > 0 && resets < moments;
}

bool playAlike(Emulator& one, Emulator& other) {
  constexpr int frames = 6000;
  constexpr int framesPerPicture = 25;
  for (int frame = 1; frame <= frames; ++frame) {
    const Wanted wanted{.picture = frame % framesPerPicture == 0, .sound = false};
    const Frame first = one.runFrame(wanted);
    const Frame second = other.runFrame(wanted);
    if (!std::ranges::equal(first.pixels, second.pixels) ||
        !std::ranges::equal(first.writes, second.writes) ||
        one.processorState().pc != other.processorState().pc) {
      return false;
    }
  }
  return true;
}

Arrival startOf(const Program& program, uint16_t entry, const launch::Options& options) {
  constexpr double mostSeconds = 30;
  std::optional<Arrival> start = arrive(program, options, entry, {}, mostSeconds);
  if (!start) {
    throw InputError(
        fmt::format("this program has not got to its entry at ${:04X} after {} seconds", entry,
                    mostSeconds),
        {}, "only what loads after the last INIT routine has returned can be packed");
  }
  return std::move(*start);
}

}  // namespace

std::optional<Arrival> arrive(const Program& program, const launch::Options& options,
                              uint16_t entry, const Segment& expected, double mostSeconds) {
  std::unique_ptr<Emulator> machine =
      launch::start(launch::load(program, options), options).machine;
  const std::optional<double> seconds = runTo(*machine, entry, expected, mostSeconds);
  if (!seconds) return std::nullopt;
  return Arrival{std::move(machine), *seconds};
}

Original::Original(const Program& program, uint16_t entry, launch::Options options)
    : platform_(program.platform),
      options_(std::move(options)),
      start_(startOf(program, entry, options_)),
      demands_(demandsOf(program, *start_.machine)),
      readsNoise_(takesMemoryForNoise()) {
  if (readsNoise_) demands_.needed.reset();
  demands_.racesInterrupts = platform_ == Platform::Spectrum && !coversBasic(program.block()) &&
                             racesInterrupts(*start_.machine);
}

Arrival Original::unpack(const Packed& packed, double mostSeconds) const {
  const Payload& payload = packed.recipe.payload;
  std::optional<Arrival> arrival =
      arrive(packed.program, options_, payload.entry, payload.block, start_.seconds + mostSeconds);
  if (!arrival)
    throw Obstacle(fmt::format("has not unpacked after {} s", mostSeconds), Obstacle::Kind::Time);
  arrival->seconds = std::max(0.0, arrival->seconds - start_.seconds);
  const cpu::State state = arrival->machine->processorState();
  for (const cpu::Register& each : demands_.registers) {
    if (each.in(state) != each.in(demands_.entry)) {
      throw Obstacle(fmt::format("spoils {}, which the program uses", each.name));
    }
  }
  checkStack(*arrival->machine);
  if (demands_.racesInterrupts && resetsSoon(*arrival->machine)) {
    throw Obstacle("the program resets the machine if it starts just after an interrupt");
  }
  return std::move(*arrival);
}

/// On the Spectrum the stack lies below the code that was loaded, so packing moves it.
void Original::checkStack(const Emulator& unpacked) const {
  const uint16_t top = stackTopOf(unpacked);
  if (demands_.readsStack) {
    const Segment returnAddress{
        top,
        {start_.machine->peek(demands_.stackTop), start_.machine->peek(demands_.stackTop + 1)}};
    if (!holds(unpacked, returnAddress)) throw Obstacle("loses the way back to the caller");
  }
  if (top == demands_.stackTop) return;
  const int end = top + (demands_.readsStack ? callerStackSize : 0);
  for (int address = top - demands_.stackDepth - stackMargin; address < end; ++address) {
    if (demands_.besideStack[address] || demands_.needed[address]) {
      throw Obstacle(fmt::format("moves the stack to ${:04X}, which the program uses", address));
    }
  }
}

bool Original::belongsToSystem(int address) const {
  if (platform_ == Platform::Atari) return address < 0x80 || (address >= 0x200 && address < 0x400);
  return address >= 0x5B00 && address < 0x5D40;
}

/// Such a program reads from most pages of memory, and all of the system's, without having written
/// there. It cannot be counting on what it finds, for that is different with every loader.
bool Original::takesMemoryForNoise() const {
  Pages read;
  Pages ofSystem;
  for (int address = 0; address < addressSpaceSize; ++address) {
    if (demands_.needed[address]) read.set(highByte(address));
    if (belongsToSystem(address)) ofSystem.set(highByte(address));
  }
  return read.count() > read.size() / 2 && (ofSystem & ~read).none();
}

bool Original::tolerates(const Arrival& arrival) {
  if (readsNoise_) return true;
  const std::unique_ptr<Emulator> clean = start_.machine->copy();
  const std::unique_ptr<Emulator> littered = start_.machine->copy();
  AddressSet litter;
  for (int address = 0; address < addressSpaceSize; ++address) {
    const uint8_t left = arrival.machine->peek(address);
    if (left == clean->peek(address) || clean->regionOf(address) != Region::Ram ||
        belongsToSystem(address) || (demands_.readsStack && demands_.isCallersStack(address))) {
      continue;
    }
    littered->poke(address, left);
    litter.set(address);
  }
  const bool alike = playAlike(*clean, *littered);
  if (returnsUnforeseen(*clean)) return false;
  if (!alike) demands_.needed |= litter;
  return alike && staysOffStack(*clean, *arrival.machine);
}

bool Original::returnsUnforeseen(const Emulator& played) {
  constexpr uint16_t usrReturn = 0x2D2B;
  const std::vector<RomAccess> calls = played.romUse().calls;
  if (platform_ != Platform::Spectrum || demands_.readsStack ||
      std::ranges::find(calls, usrReturn, &RomAccess::address) == calls.end()) {
    return false;
  }
  // The ROM's calculator goes on where the other HL points.
  demands_.readsStack = true;
  std::ranges::copy_if(
      played.processor().registers(), std::back_inserter(demands_.registers),
      [](const cpu::Register& each) { return each.name == "H'" || each.name == "L'"; });
  return true;
}

/// Writes too late for the demands to have seen them show in the memory that a long run leaves.
bool Original::staysOffStack(const Emulator& played, const Emulator& unpacked) {
  const int depth = demands_.stackDepth + stackMargin;
  const int top = stackTopOf(unpacked);
  if (top == demands_.stackTop || std::abs(stackTopOf(played) - demands_.stackTop) > depth)
    return true;
  bool stays = true;
  for (int address = top - depth; address < top; ++address) {
    const bool onOldStack = address >= demands_.stackTop - depth && address < demands_.stackTop;
    if (onOldStack || played.peek(address) == start_.machine->peek(address)) continue;
    demands_.besideStack.set(address);
    stays = false;
  }
  return stays;
}

Diagnostics Original::caveats(const Arrival& arrival) const {
  Diagnostics caveats;
  if (readsNoise_) {
    caveats.push_back(
        {Severity::Warning,
         "the program reads all over memory as if for noise, and will find the depacker there"});
  }
  if (demands_.racesInterrupts) {
    caveats.push_back(
        {.severity = Severity::Warning,
         .message = "the program resets the machine if it starts at some moments of a frame, so "
                    "the depacker ends with a `halt`",
         .help = "a `di` before the program sets up its interrupts is the usual cure"});
  }
  std::vector<uint16_t> changed;
  for (int address = 0; address < addressSpaceSize; ++address) {
    if (demands_.needed[address] && belongsToSystem(address) &&
        arrival.machine->peek(address) != start_.machine->peek(address)) {
      changed.push_back(address);
    }
  }
  if (!changed.empty()) {
    caveats.push_back(
        {Severity::Note,
         fmt::format("the program reads ${:04X}, which the system changes during unpacking",
                     fmt::join(changed, ", $"))});
  }
  return caveats;
}

}  // namespace sizelab::pack
