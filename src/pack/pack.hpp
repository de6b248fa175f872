#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "launch/launch.hpp"
#include "pack/depacker.hpp"

/// Finds the smallest self-unpacking form of a program, and proves it by running it.
namespace sizelab::pack {

struct Settings {
  double mostSeconds = 30;  ///< For unpacking.
  bool runVector = false;   ///< See `Recipe`.
  /// Called from any thread, but from one at a time.
  std::function<void(int done, int total)> progress = [](int, int) {};
};

/// The best that one family of schemes came to.
struct Attempt {
  std::string name;
  std::optional<Packed> packed;  ///< The last one built, if there is an obstacle too.
  double seconds = 0;
  std::optional<Obstacle> obstacle;

  bool works() const { return packed && !obstacle; }
  int size() const { return packed->program.size(); }
};

struct Outcome {
  int before = 0;
  std::vector<Attempt> attempts;
  /// The smallest attempt that works, even if the program is smaller as it is.
  std::optional<Attempt> best;
  Diagnostics notes;

  bool pays() const { return best && best->size() < before; }
  int after() const { return pays() ? best->size() : before; }
};

/// Throws InputError, as when the program leaves no room for any depacker. The result depends on
/// neither the number of threads nor the time taken.
Outcome pack(const launch::Loaded& loaded, const launch::Options& options,
             const Settings& settings = {});

/// A program of `loaded`'s own making, such as its packed form, ready to start or write.
launch::Loaded reload(const launch::Loaded& loaded, Program program);

}  // namespace sizelab::pack
