#include "music/playback.hpp"

#include <fmt/format.h>

namespace sizelab::music {
namespace {

/// Silent, and otherwise as unhelpful as the settings allow.
Registers registersAtStart(Chip chip, const Settings& settings) {
  Registers registers{};
  if (chip == Chip::Pokey && settings.zeroed) return registers;
  registers.fill(0xB7);
  for (int channel = 0; channel < channelCount(chip, true); ++channel) {
    silence(chip, channel, {&registers, 1});
  }
  return registers;
}

void checkMemory(const codec::BareMachine& machine, const Player& player, const Program& program) {
  const Area own{program.block().address, static_cast<int>(program.block().bytes.size())};
  for (int address = 0; address < addressSpaceSize; ++address) {
    if (machine.written[address] && !own.holds(address) && !player.ram.holds(address) &&
        !player.zeroPage.holds(address)) {
      throw Unsuited{fmt::format("failed its test: it wrote to {}", codec::hexWord(address))};
    }
  }
}

}  // namespace

Registers ChipState::follow(std::span<const codec::ChipWrite> writes) {
  if (chip_ == Chip::Ay) registers_[dumps::envelopeShape] = dumps::shapeNotWritten;
  for (const auto [address, value] : writes) {
    if (chip_ == Chip::Pokey) {
      const int reg = address & 0x0F;
      if (highByte(address) == highByte(pokeyAddress) && reg < dumps::pokeyRegisterCount) {
        registers_[(address >> 4 & 1) * dumps::pokeyRegisterCount + reg] = value;
      }
    } else if ((address & 0xC002) == 0xC000) {
      selected_ = value;
    } else if ((address & 0xC002) == 0x8000 && selected_ < dumps::ayRegisterCount) {
      registers_[selected_] = selected_ == dumps::envelopeShape ? value & 0x0F : value;
    }
  }
  return registers_;
}

Playback playThrough(const Player& player, const Program& program, const Tune& tune,
                     const Settings& settings) {
  constexpr Cycles patience{200'000'000};
  codec::BareMachine machine(program);
  if (settings.zeroed) {
    std::fill_n(machine.memory.begin() + player.zeroPage.start, player.zeroPage.size, 0);
  }
  ChipState chip(tune.chip, registersAtStart(tune.chip, settings));
  const auto call = [&](uint16_t address) {
    const std::optional<Cycles> cycles = machine.call(address, patience);
    if (!cycles) throw Unsuited{"failed its test: it did not return"};
    return *cycles;
  };

  Playback playback{.initCycles = call(codec::addressOf(program, "music_init"))};
  chip.follow(machine.chipWrites);
  const uint16_t play = codec::addressOf(program, "music_play");
  // Long enough for any 8-bit counter to wrap, too.
  const int calls = tune.size() + tune.loopFrames() + 0x200;
  for (int index = 0; index < calls; ++index) {
    playback.worstCycles = std::max(playback.worstCycles, call(play));
    const Registers registers = chip.follow(machine.chipWrites);
    const Sound& sound = tune.sounds[tune.frameAt(index)];
    for (int reg = 0; reg < std::ssize(sound); ++reg) {
      if (!sound[reg].accepts(registers[reg])) {
        throw Unsuited{fmt::format("failed its test: {} is wrong in frame {}",
                                   registerName(tune.chip, reg), index)};
      }
    }
    if (index < tune.size()) playback.frames.push_back(registers);
  }
  checkMemory(machine, player, program);
  return playback;
}

}  // namespace sizelab::music
