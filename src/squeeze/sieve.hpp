#pragma once

#include "squeeze/probe.hpp"

namespace sizelab::squeeze {

/// The quick first test, which nearly every candidate fails. It probes where the items first run
/// and, for a single replacement, again some seconds later.
class Sieve {
 public:
  /// For replacements among these items.
  void aim(const Study& study, std::span<const int> items);

  /// `effort` is the part of the whole test to run.
  Probe::Result test(std::span<const Replacement> replacements, double effort = 1);

  int64_t testsRun() const { return testsRun_; }

 private:
  const Study* study_ = nullptr;
  Probe first_;
  Probe later_;
  int64_t testsRun_ = 0;
};

}  // namespace sizelab::squeeze
