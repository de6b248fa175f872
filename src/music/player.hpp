#pragma once

#include <array>
#include <optional>
#include <string>

#include "codec/source_template.hpp"
#include "machine/time.hpp"
#include "music/tune.hpp"

/// The ways to store a tune, each with the player that it needs.
namespace sizelab::music {

enum class Method { Streams, Pages, Columns, Calls };
inline constexpr std::array<std::string_view, 4> methodNames{"streams", "pages", "columns",
                                                             "calls"};

constexpr std::string_view nameOf(Method method) { return methodNames[static_cast<int>(method)]; }

struct Settings {
  std::optional<Method> method;  ///< Without it, the smallest.
  std::optional<int> ram;        ///< The start of a page.
  int mostRam = 20 * 1024;
  /// For one call of the player. Without it, the aim is half the time between calls.
  std::optional<Cycles> mostCycles;
  int zeroPage = 0x80;
  /// The Atari's page zero and POKEY start as zeros.
  bool zeroed = false;
  /// What the tune was arranged by, if the player is to follow the list itself.
  Order order;
  bool hasMask = false;
};

struct Area {
  int start = 0;
  int size = 0;

  int end() const { return start + size; }
  bool holds(int address) const { return address >= start && address < end(); }
};

/// Source that defines `music_init`, `music_play` and, after all code, `music_data`.
struct Player {
  Method method = Method::Streams;
  std::string source;
  Area ram;
  Area zeroPage;
  std::string_view registers;  ///< Those of the processor that it changes.
};

/// Why a method cannot store a tune.
struct Unsuited {
  std::string reason;
};

/// Gathers those of a method's variants that suit a tune.
class Variants {
 public:
  template <class Make>
  void add(Make make) {
    try {
      players_.push_back(make());
    } catch (const Unsuited& unsuited) {
      failure_ = unsuited;
    }
  }

  /// Throws Unsuited if there are none.
  std::vector<Player> take() {
    if (players_.empty()) throw Unsuited{failure_};
    return std::move(players_);
  }

 private:
  std::vector<Player> players_;
  Unsuited failure_;
};

/// Each returns variants to choose from, or throws Unsuited.
std::vector<Player> streamPlayers(const Tune& tune, const Settings& settings);
std::vector<Player> pagePlayers(const Tune& tune, const Settings& settings);
std::vector<Player> columnPlayers(const Tune& tune, const Settings& settings);
/// `haste` is how many bits it is worth to make a call one level less deep.
std::vector<Player> callPlayers(const Tune& tune, const Settings& settings, float haste);

constexpr int wholePages(int size) { return (size + 0xFF) & ~0xFF; }

/// Below the Atari's text screen, and below the stack of the Spectrum's BASIC.
constexpr int usualRamEnd(Platform platform) {
  return platform == Platform::Atari ? 0xBC00 : 0xFF00;
}

/// Whole pages where the settings say, or else where the machine has room. Throws Unsuited.
Area placeRam(Platform platform, const Settings& settings, int size);
Area placeInZeroPage(const Settings& settings, int size);

/// The tune's registers, less an AUDCTL that is 0 and may be taken to be so.
std::vector<int> registersToWrite(const Tune& tune, const Settings& settings);

/// Pitches, then volumes, then the rest: like registers borrow from each other, and near is cheap.
std::vector<int> groupedByKind(Chip chip, std::vector<int> registers);

/// From $D200; the second POKEY is at $D210.
int pokeyOffset(int reg);
inline constexpr int pokeyAddress = 0xD200;

}  // namespace sizelab::music
