#include "show/performance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "launch/memory_map.hpp"
#include "machine/spectrum/spectrum.hpp"

namespace sizelab::show {
namespace {

/// Whatever ran before may have left anything in the RAM that neither system nor loader uses.
void soilFreeRam(Emulator& machine, const Program& program) {
  constexpr int stackRoom = 64;
  const int stack = machine.processor().stackTop(machine.processorState());
  const auto isFree = [&](int address) {
    const bool unused =
        launch::isFreeRam(program.platform, address) && std::abs(address - stack) > stackRoom;
    return unused && std::ranges::none_of(program.segments, [&](const Segment& segment) {
             return address >= segment.address && address < segment.end();
           });
  };
  std::minstd_rand random;
  for (int address = 0; address < addressSpaceSize; ++address) {
    if (isFree(address) && machine.peek(address) == 0) machine.poke(address, random() >> 8);
  }
}

}  // namespace

std::string StartUp::description() const {
  std::string text(nameOf(model));
  if (phase > 0) text += fmt::format(", starting {:.0f}% into a frame", 100 * phase);
  if (seed != 0) text += fmt::format(", noise seed {}", seed);
  if (longLoader) text += ", from a longer BASIC loader";
  if (dirtyRam) text += ", free RAM full of noise";
  if (!keys.empty()) {
    text += fmt::format(", {} pressed from frame {}", keys.size() == 1 ? "a key" : "keys",
                        keys.front().from.count);
  }
  return text;
}

Performance::Performance(const Performer& performer, StartUp startUp)
    : startUp_(std::move(startUp)) {
  launch::Loaded loaded = performer.loaded;
  launch::Options options = performer.options;
  // The user's ROM is for the user's model.
  const bool keepsRom =
      loaded.model == startUp_.model || loaded.program.platform == Platform::Atari;
  if (!keepsRom) options.roms.clear();
  loaded.model = startUp_.model;
  machine_ = launch::start(loaded, options).machine;
  if (startUp_.longLoader) {
    constexpr uint16_t behindFourLines = 0x5D18;
    dynamic_cast<spectrum::Spectrum&>(*machine_).state().registers.setDE(behindFourLines);
  }
  if (startUp_.dirtyRam) soilFreeRam(*machine_, loaded.program);
  if (startUp_.seed != 0) machine_->noise().replay(startUp_.seed, startUp_.regularSteps);
  const auto frameLength = static_cast<double>(machine_->specs().cyclesPerFrame.count);
  if (startUp_.phase > 0) machine_->delay({static_cast<int64_t>(startUp_.phase * frameLength)});
}

Performance::Performance(const Performance& other)
    : machine_(other.machine_->copy()), startUp_(other.startUp_), frame_(other.frame_) {}

Frame Performance::runFrame(Wanted wanted) {
  for (const KeyPress& press : startUp_.keys) {
    if (press.from == frame_ || press.until == frame_)
      machine_->setKey(press.key, press.from == frame_);
  }
  ++frame_;
  constexpr int64_t beforeAttractMode = 30'000;
  if (startUp_.holdsOffAttractMode && frame_.count % beforeAttractMode == 0)
    machine_->poke(launch::attractTimer, 0);
  return machine_->runFrame(wanted);
}

void Performance::runTo(Frames end) {
  while (frame_ < end) {
    runFrame(nothingWanted);
  }
}

bool Performance::headsForAttractMode() const {
  const int timer = machine_->peek(launch::attractTimer);
  return platformOf(startUp_.model) == Platform::Atari && timer > 1 &&
         std::abs(timer - frame_.count / 256) <= 1;
}

bool Performance::hasCrashed() const {
  const RomUse use = machine_->romUse();
  return machine_->crash() || (!use.calls.empty() && use.calls.front().address == 0);
}

}  // namespace sizelab::show
