#include "music/listing.hpp"

#include <fmt/format.h>

#include <cmath>

#include "embedded/alone6502.hpp"
#include "embedded/aloneZ80.hpp"
#include "support/text.hpp"

namespace sizelab::music {
namespace {

std::string memoryUse(const Player& player) {
  std::vector<std::string> areas;
  if (player.ram.size > 0) {
    areas.push_back(fmt::format("${:04X}-${:04X}", player.ram.start, player.ram.end() - 1));
  }
  if (player.zeroPage.size > 0) {
    areas.push_back(
        fmt::format("${:02X}-${:02X}", player.zeroPage.start, player.zeroPage.end() - 1));
  }
  areas.emplace_back("its own code, which must be in RAM");
  return fmt::to_string(fmt::join(areas, ", "));
}

std::string expectations(const Tune& tune, const Settings& settings) {
  if (tune.chip == Chip::Ay) return "silent channels";
  return fmt::format("silent channels, SKCTL 3, binary mode{}{}",
                     settings.zeroed ? ", AUDCTL 0" : "",
                     tune.isStereo() ? ", a second POKEY at $D210" : "");
}

/// VCOUNT counts pairs of scanlines, and one wait can last at most a whole frame of them.
void addAtariTiming(codec::Fields& fields, const Tune& tune, Model model) {
  const bool isNtsc = model == Model::AtariNtsc;
  const int frameLines = isNtsc ? 131 : 156;
  const double lines = (isNtsc ? 1789772.5 : 1773447.0) / 228 / tune.framesPerSecond;
  const long waits = (std::lround(lines) + frameLines - 1) / frameLines;
  fields.texts.insert({{"frame_lines", std::to_string(frameLines)},
                       {"waits", std::to_string(waits)},
                       {"wait_lines", std::to_string(std::lround(lines / waits))}});
  fields.flags["stereo"] = tune.isStereo();
}

}  // namespace

std::string includeFile(const Conversion& conversion, const Tune& tune, const Settings& settings,
                        std::string_view title) {
  const Player& player = conversion.player;
  return fmt::format(
      R"(; Music: {}
; Made by `sizelab music`, method {}: {} bytes of code and {} of data.
; The code is free for any use. SPDX-License-Identifier: 0BSD
;
; music_init  Call once. {} cycles.
; music_play  Call {:.4g} times a second. At most {} cycles.
; Plays       a lead-in of {}, then a loop of {}
; Registers   {}
; Memory      {}
; Expects     {}
;
{})",
      printable(title), nameOf(player.method), conversion.codeSize, conversion.dataSize,
      conversion.playback.initCycles.count, tune.framesPerSecond,
      conversion.playback.worstCycles.count, counted(tune.loopStart, "frame"), tune.loopFrames(),
      player.registers, memoryUse(player), expectations(tune, settings), player.source);
}

Program standAlone(const Conversion& conversion, const Tune& tune, Model model) {
  const Player& player = conversion.player;
  codec::Fields fields{{{"player", player.source}}};
  if (tune.chip == Chip::Pokey) {
    addAtariTiming(fields, tune, model);
  } else {
    fields.texts["frames_per_interrupt"] =
        codec::hexWord(std::lround(tune.framesPerSecond / 50 * 256));
  }
  const std::string source = codec::expand(
      tune.chip == Chip::Pokey ? embedded::alone6502() : embedded::aloneZ80(), fields);
  Program program = codec::assembleAt(conversion.origin, source, tune.platform());
  if (player.method == Method::Streams && player.zeroPage.size > 0) {
    program.segments.push_back({.address = static_cast<uint16_t>(player.zeroPage.start),
                                .bytes = Bytes(player.zeroPage.size)});
  }
  program.model = model;
  program.stereo = tune.isStereo();
  return program;
}

}  // namespace sizelab::music
