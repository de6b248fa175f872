#pragma once

#include <memory>
#include <optional>

#include "show/performance.hpp"
#include "squeeze/draft.hpp"
#include "squeeze/footprint.hpp"
#include "squeeze/item.hpp"
#include "squeeze/profile.hpp"

namespace sizelab::squeeze {

/// The program after some edits, with all that a run of it tells. It never changes once studied.
struct Version {
  Draft draft;
  show::Performer performer;
  /// The size that is to shrink, and how to tell it.
  double size = 0;
  std::function<double(const Program&)> measure = &Program::size;
  std::vector<Edit> edits;

  const cpu::Processor* processor = nullptr;
  std::vector<Item> items;
  std::vector<Usage> usages;           ///< One for each item.
  std::bitset<addressSpaceSize> read;  ///< As data or as an opcode.
  std::bitset<addressSpaceSize> used;  ///< Loaded, read or written.
  Footprint footprint;
  Frames lastDiscovery;

  const Program& program() const { return performer.loaded.program; }
  int lineOf(const Item& item) const;

  /// It may be edited: it ran, as written, and no guard depends on it.
  bool isOpen(int item) const;
  /// Data that the run never read may be for code that it never reached.
  bool mayEditData(const Placement& placement) const;
  /// Whether an item always runs directly after the one before it, and only then.
  bool continuesBlock(int item) const;

  /// Runs the program under a tracer. False as soon as it oversteps the licence, if there is one.
  bool study(const show::StartUp& startUp, const Pages& watched, Frames length,
             const Licence* licence);
};

/// The version with one more edit, not yet studied. Null if that does not apply, assemble or save.
std::shared_ptr<Version> edited(const Version& version, const Edit& edit);

}  // namespace sizelab::squeeze
