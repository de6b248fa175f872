#include "machine/atari/dma_plan.hpp"

#include <algorithm>
#include <deque>
#include <mutex>

namespace sizelab::atari {
namespace {

constexpr CycleSet cyclesBefore(int cycle) { return (CycleSet{1} << cycle) - 1; }

/// Every cycle that is a multiple of the period, by pace.
constexpr std::array<CycleSet, 4> combs{0, ~CycleSet{0} / 3, ~CycleSet{0} / 15, ~CycleSet{0} / 255};

/// The DMA clock is a ring of bits. One is put in where the playfield starts, and the one that
/// passes where it stops is taken out; any others go on. `recent` is the 8 cycles before `cycle`.
CycleSet ticksFrom(int cycle, uint8_t recent, const DmaSettings& settings) {
  if (settings.pace == 0) return 0;
  const CycleSet comb = combs[settings.pace];
  CycleSet ticks = comb * (recent >> (8 - settings.period())) << cycle;
  const int stop = 82 + 8 * settings.width + settings.delay;
  const int wideStop = 106 + settings.delay;
  if (settings.width != 0 && settings.start() >= cycle) ticks |= comb << settings.start();
  if (settings.width != 0 && stop >= cycle) ticks &= ~(comb << stop);
  if (wideStop >= cycle) ticks &= ~(comb << wideStop);
  return ticks & cyclesBefore(cyclesPerLine);
}

CycleSet playfieldFetches(CycleSet ticks, const DmaSettings& settings) {
  constexpr CycleSet allowed = cyclesBefore(106) - 1;
  if (settings.width == 0) return 0;
  const CycleSet bytes = settings.text ? ticks : ticks << 2;
  return ((settings.firstRow ? bytes : 0) | (settings.text ? ticks << 3 : 0)) & allowed;
}

/// Missiles on cycle 0, an instruction on 1, players on 2 to 5, and an address on 6 and 7.
CycleSet leadingFetches(const DmaSettings& settings) {
  constexpr std::array objects{0b00000000, 0b00000001, 0b00111101};
  constexpr std::array list{0b00000000, 0b00000010, 0b11000000, 0b11000010};
  return objects[settings.objectDma] | list[settings.listBytes];
}

/// Nine refreshes are due from cycle 25 on. One that is blocked waits, until the next replaces it.
CycleSet withRefreshes(CycleSet fetches) {
  constexpr CycleSet due = CycleSet{0x111111111} << 25;
  // Adding to a run of taken cycles carries into the first free one.
  const CycleSet deferred = (fetches + (fetches & due)) & ~fetches;
  return fetches | due | deferred;
}

DmaPlan makePlan(CycleSet ticks, CycleSet fetches, const DmaSettings& settings) {
  // The ring is cut from a register of 8 bits, and a slower mode can recapture what has just left.
  const int surviving = std::max(settings.period(), 5);
  DmaPlan plan{
      .ticks = ticks,
      .fetches = fetches,
      .leftover = static_cast<uint8_t>(ticks >> (cyclesPerLine - surviving) << (8 - surviving))};
  CycleSet free = ~withRefreshes(fetches);
  int slot = 0;
  for (int cycle = 0; cycle <= cyclesPerLine; ++cycle, free >>= 1) {
    plan.cycleOf[slot] = cycle;
    plan.slotAt[cycle] = slot;
    slot += static_cast<int>(free & 1);
  }
  plan.slots = plan.slotAt[cyclesPerLine];
  return plan;
}

}  // namespace

const DmaPlan& DmaPlan::remember(const DmaSettings& settings) {
  static std::mutex mutex;
  static std::deque<DmaPlan> plans;
  const std::scoped_lock lock(mutex);
  const DmaPlan& plan = plans.emplace_back(inheriting(0, settings));
  known[settings.key()].store(&plan, std::memory_order_release);
  return plan;
}

DmaPlan DmaPlan::inheriting(uint8_t leftover, const DmaSettings& settings) {
  const CycleSet ticks = ticksFrom(0, leftover, settings);
  return makePlan(ticks, leadingFetches(settings) | playfieldFetches(ticks, settings), settings);
}

DmaPlan DmaPlan::changedAt(int cycle, const DmaSettings& settings) const {
  const CycleSet past = cyclesBefore(cycle);
  const auto recent =
      static_cast<uint8_t>(cycle >= 8 ? ticks >> (cycle - 8) : ticks << (8 - cycle));
  const CycleSet newTicks = (ticks & past) | ticksFrom(cycle, recent, settings);
  const CycleSet future = (leadingFetches(settings) | playfieldFetches(newTicks, settings)) & ~past;
  const CycleSet newFetches = (fetches & past) | future;
  if (newTicks == ticks && newFetches == fetches) return *this;
  return makePlan(newTicks, newFetches, settings);
}

}  // namespace sizelab::atari
