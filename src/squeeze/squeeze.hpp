#pragma once

#include <functional>
#include <string>
#include <vector>

#include "show/reference.hpp"
#include "squeeze/draft.hpp"

namespace sizelab::squeeze {

struct Settings {
  double seconds = 60;  ///< For the search; confirming comes on top.
  bool mayDropRun = false;
  /// If set, this is what must shrink, in bytes with a fraction. Threads call it at once.
  std::function<double(const Program&)> packedSize;
  show::Terms terms;
};

/// No two of these are called at once.
struct Listener {
  std::function<void(double seconds)> progress;
  std::function<void(const Edit& edit, double size)> found;
  std::function<void(const Edit& edit, double size)> withdrawn;
  std::function<void()> confirming;
  /// Ends the search early; what it has found is still confirmed.
  std::function<bool()> wantsToStop;
};

/// How many candidates were tried.
struct Effort {
  int64_t onMachine = 0;
  int64_t onSamples = 0;
};

struct Outcome {
  std::string source;
  Program program;
  int before = 0;
  int after = 0;
  std::vector<Edit> edits;
  /// Those that passed the short runs and failed a long one.
  std::vector<Edit> withdrawn;
  Effort effort;
  double searchSeconds = 0;
};

/// The program must come from a source. What is returned has been reassembled and found to give
/// the same show under `settings.terms`.
Outcome squeeze(const show::Performer& original, const Settings& settings,
                const Listener& listener = {});

/// Shrinks the packed size instead, which `before` and `after` then give.
Outcome squeezePacked(const show::Performer& original, const Settings& settings,
                      const Listener& listener = {});

}  // namespace sizelab::squeeze
