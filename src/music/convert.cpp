#include "music/convert.hpp"

#include <fmt/format.h>

#include <cmath>

#include "support/diagnostic.hpp"

namespace sizelab::music {
namespace {

uint16_t originFor(const Conversion& conversion, Platform platform) {
  constexpr int standAloneCode = 0x100;
  const bool isAtari = platform == Platform::Atari;
  const Area& ram = conversion.player.ram;
  for (const int origin : {isAtari ? 0x2000 : 0x8000, isAtari ? 0x2000 : 0x6000, ram.end()}) {
    const int end = origin + conversion.total() + standAloneCode;
    if ((end <= ram.start || origin >= ram.end()) && end <= usualRamEnd(platform)) return origin;
  }
  throw Unsuited{"does not fit in memory beside its buffers"};
}

Conversion smallestOf(std::vector<Player> players, const Tune& tune, const Settings& settings) {
  constexpr uint16_t anywhere = 0x1000;
  Conversion best;
  for (Player& player : players) {
    const Program program = codec::assembleAt(anywhere, player.source, tune.platform());
    const int size = std::ssize(program.block().bytes);
    const int codeSize = codec::addressOf(program, "music_data") - anywhere;
    if (best.total() == 0 || size < best.total())
      best = {std::move(player), codeSize, size - codeSize};
  }
  best.origin = originFor(best, tune.platform());
  const Program program = codec::assembleAt(best.origin, best.player.source, tune.platform());
  best.playback = playThrough(best.player, program, tune, settings);
  return best;
}

/// Deep calls are small and slow, so they get dearer until the player is fast enough.
Conversion convertToCalls(const Tune& tune, const Settings& settings) {
  const double clockHertz = tune.chip == Chip::Ay ? 3.5e6 : 1.77e6;
  const Cycles aim =
      settings.mostCycles.value_or(Cycles{std::lround(clockHertz / tune.framesPerSecond / 2)});
  Conversion conversion;
  for (const float haste : {0.25F, 1.0F, 2.0F, 4.0F, 12.0F}) {
    conversion = smallestOf(callPlayers(tune, settings, haste), tune, settings);
    if (conversion.playback.worstCycles <= aim) break;
  }
  return conversion;
}

/// Throws Unsuited.
Conversion convertBy(Method method, const Tune& tune, const Settings& settings) {
  constexpr std::array writers{streamPlayers, pagePlayers, columnPlayers};
  Conversion conversion =
      method == Method::Calls
          ? convertToCalls(tune, settings)
          : smallestOf(writers[static_cast<int>(method)](tune, settings), tune, settings);
  const Cycles worst = conversion.playback.worstCycles;
  if (worst > settings.mostCycles.value_or(worst)) {
    throw Unsuited{fmt::format("takes up to {} cycles a call", worst.count)};
  }
  return conversion;
}

}  // namespace

Conversion convert(const Tune& tune, const Settings& settings, const Progress& progress) {
  std::optional<Conversion> best;
  std::vector<Attempt> attempts;
  std::vector<std::string> failures;
  for (const Method method : {Method::Streams, Method::Pages, Method::Columns, Method::Calls}) {
    if (settings.method.value_or(method) != method) continue;
    if (progress) progress(static_cast<int>(method), methodNames.size());
    try {
      Conversion conversion = convertBy(method, tune, settings);
      attempts.push_back({method, conversion.total()});
      if (!best || conversion.total() < best->total()) best = std::move(conversion);
    } catch (const Unsuited& unsuited) {
      attempts.push_back({method, 0, unsuited.reason});
      failures.push_back(fmt::format("`{}` {}", nameOf(method), unsuited.reason));
    }
  }
  if (!best) {
    throw InputError(fmt::format("the tune does not fit: {}", fmt::join(failures, "; ")), {},
                     "--from and --frames choose a part of it");
  }
  best->attempts = std::move(attempts);
  return std::move(*best);
}

}  // namespace sizelab::music
