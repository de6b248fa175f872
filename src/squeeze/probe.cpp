#include "squeeze/probe.hpp"

#include <algorithm>
#include <utility>

#include "launch/memory_map.hpp"

namespace sizelab::squeeze {
namespace {

constexpr int64_t framesTested = 100;
constexpr int64_t longestSilence = 1500;

void become(std::unique_ptr<Emulator>& machine, const Emulator& other) {
  if (machine) {
    machine->assign(other);
  } else {
    machine = other.copy();
  }
}

/// Runs a stint, and returns its changes with the time from which their cycles count.
std::pair<std::span<const Change>, Cycles> runStint(Emulator& machine, Cycles length,
                                                    Cycles& elapsed) {
  const Cycles frameStart = elapsed - machine.cycleInFrame();
  const Stint stint = machine.runFor(length, nullptr);
  elapsed = frameStart + machine.cycleInFrame() +
            (stint.endedFrame ? machine.specs().cyclesPerFrame : Cycles{});
  return {stint.changes, frameStart};
}

/// Where a program may build tables and pictures out of sight.
Pages bufferPages(const Emulator& machine, const Program& program) {
  Pages pages;
  for (int page = 1; page < std::ssize(pages); ++page) {
    pages[page] = launch::isFreeRam(program.platform, page << 8);
  }
  for (const Segment& segment : program.segments) {
    for (int address = segment.address; address < segment.end(); ++address) {
      pages.reset(highByte(address));
    }
  }
  constexpr int stackRoom = 64;
  const uint16_t stack = machine.processor().stackTop(machine.processorState());
  return pages.reset(highByte(stack)).reset(highByte(stack - stackRoom));
}

}  // namespace

void Probe::Baseline::runTo(Cycles end) {
  while (elapsed < end) {
    const auto [made, frameStart] = runStint(*machine, end - elapsed, elapsed);
    for (const Change& change : made) {
      const std::optional<show::Stream> stream = show::streamOf(change);
      if (!stream) continue;
      changes[*stream].push_back(change.what());
      times[*stream].push_back(frameStart + Cycles{change.cycle});
      if (!std::exchange(hasChanged, true)) firstChange = times[*stream].back();
    }
  }
}

void Probe::startBaseline() {
  Baseline fresh{std::move(baseline_.machine)};
  become(fresh.machine, *start_);
  baseline_ = std::move(fresh);
}

void Probe::aim(const Study& study, const std::shared_ptr<const Emulator>& checkpoint) {
  study_ = &study;
  if (std::exchange(checkpoint_, checkpoint) == checkpoint) return;
  become(start_, *checkpoint_);
  const int64_t frame = start_->specs().cyclesPerFrame.count;

  // A long precalculation shows nothing, so there the test looks at what it stores.
  startBaseline();
  baseline_.runTo({2 * frame});
  if (!baseline_.hasChanged) {
    start_->watch(start_->shownPages() | bufferPages(*start_, study.program()));
    startBaseline();
  }
  while (!baseline_.hasChanged && baseline_.elapsed.count < longestSilence * frame) {
    baseline_.runTo(baseline_.elapsed + Cycles{frame});
  }
  horizon_ = baseline_.firstChange + Cycles{framesTested * frame};
}

bool Probe::patch(const Replacement& replacement) {
  const Item& last = study_->items[replacement.first + replacement.count - 1];
  const uint8_t nop = study_->program().platform == Platform::Atari ? 0xEA : 0x00;
  int address = study_->items[replacement.first].address;
  if (sizeOf(replacement.with) > last.end() - address) return false;
  for (const int start = last.end() - sizeOf(replacement.with); address < start; ++address) {
    candidate_->poke(address, nop);
  }
  for (const Instruction& instruction : replacement.with) {
    if (!instruction.reaches(address)) return false;
    const cpu::Code code = instruction.codeAt(address);
    for (const uint8_t byte : std::span(code).first(instruction.size())) {
      candidate_->poke(address++, byte);
    }
  }
  return true;
}

Probe::Result Probe::test(std::span<const Replacement> replacements, double effort) {
  become(candidate_, *start_);
  for (const Replacement& replacement : replacements) {
    if (!std::ranges::all_of(blocksOf(replacement, study_->items),
                             [&](const Replacement& block) { return patch(block); }))
      return {};
  }

  // Padding and a different instruction change the speed, so the times are held only loosely.
  const auto loosely = [](Cycles time) { return Cycles{time.count * 5 / 4 + 600}; };
  const Cycles end = baseline_.firstChange +
                     Cycles{static_cast<int64_t>(
                         effort * static_cast<double>((horizon_ - baseline_.firstChange).count))};
  std::array<size_t, show::allStreams.size()> next{};
  Result result;
  for (Cycles elapsed; elapsed < end;) {
    const Cycles length{400 + elapsed.count / 2};
    const std::span<const Change> changes = runStint(*candidate_, length, elapsed).first;
    baseline_.runTo(loosely(elapsed));
    for (const Change& change : changes) {
      const std::optional<show::Stream> stream = show::streamOf(change);
      if (!stream) continue;
      const std::vector<uint32_t>& expected = baseline_.changes[*stream];
      if (next[*stream] == expected.size() || expected[next[*stream]++] != change.what())
        return result;
      ++result.matched;
    }
    for (const show::Stream stream : show::allStreams) {
      const std::vector<Cycles>& times = baseline_.times[stream];
      if (next[stream] < times.size() && loosely(times[next[stream]]) < elapsed) return result;
    }
  }
  result.passed = true;
  return result;
}

}  // namespace sizelab::squeeze
