#pragma once

#include <bitset>
#include <memory>

#include "show/performance.hpp"
#include "squeeze/profile.hpp"
#include "squeeze/version.hpp"

namespace sizelab::squeeze {

/// A version with all that a traced run of it tells. Ideas come from this.
struct Study : Profile {
  VersionPtr version;
  const cpu::Processor* processor = nullptr;
  std::vector<Item> items;
  std::bitset<addressSpaceSize> used;  ///< Loaded, read or written.
  std::bitset<addressSpaceSize> holdsCode;
  Pages shown;
  Footprint footprint;
  Frames length;

  const Program& program() const { return version->program(); }
  const Draft& draft() const { return version->draft; }
  int itemCount() const { return static_cast<int>(items.size()); }
  int lineOf(int item) const { return version->lineOf(*items[item].placement); }
  const SourcePlace& placeOf(int item) const { return items[item].placement->place; }
  /// The item that starts at an address, or -1.
  int itemAt(int address) const;

  /// Until a counter has wrapped round, a new bit of it is set at each doubling of the time.
  bool hasSlowCounter() const { return 3 * lastNovelty.count > length.count; }

  /// It may be edited: it ran, as written, and no guard depends on it.
  bool isOpen(int item) const;
  /// Data that the run never read may be for code that it never reached.
  bool mayEditData(const Placement& placement) const;
  /// Whether an item always runs directly after the one before it, and only then.
  bool continuesBlock(int item) const;
};

/// What a traced run starts under, and which of its pages show.
struct Staging {
  show::StartUp startUp;
  Pages watched;
};

/// How far a run is traced: whichever comes first.
struct Extent {
  Frames frames;
  int64_t steps = INT64_MAX;
};

/// Traces a run. Null as soon as it oversteps the licence, if any.
std::shared_ptr<Study> study(VersionPtr version, const Staging& staging, Extent extent,
                             const Licence* licence);

/// The same for the footprint alone, which is quicker.
std::optional<Footprint> footprintOf(const Version& version, const Staging& staging, Frames length,
                                     const Licence* licence);

}  // namespace sizelab::squeeze
