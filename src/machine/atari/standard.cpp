#include "machine/atari/standard.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sizelab::atari {
namespace {

using Palette = std::array<Colour, 256>;

/// In degrees from the U axis. The PAL chip has steps of 22.5, and two gaps of twice that.
double palHue(int hue) {
  const int steps = hue - 1 + (hue >= 7) + (hue >= 11);
  return 135 - 22.5 * steps;
}

/// The NTSC chip delays the colour burst once for each hue, by an angle that a trimmer sets. The
/// service manual's setting makes hue 15 equal hue 1.
double ntscHue(int hue) { return 180 - 360.0 / 14 * hue; }

uint8_t channelOf(double level) { return std::lround(255 * std::clamp(level, 0.0, 1.0)); }

/// GTIA adds a colour carrier of one strength to sixteen even steps of brightness.
Palette makePalette(double (*angleOf)(int hue)) {
  constexpr double saturation = 0.2;
  Palette palette;
  for (int index = 0; index < 256; ++index) {
    const int hue = index / 16;
    const double strength = hue == 0 ? 0 : saturation;
    const double angle = angleOf(hue) * std::numbers::pi / 180;
    const double y = index % 16 / 15.0;
    const double u = strength * std::cos(angle);
    const double v = strength * std::sin(angle);
    palette[index] = {channelOf(y + 1.140 * v), channelOf(y - 0.395 * u - 0.581 * v),
                      channelOf(y + 2.032 * u)};
  }
  return palette;
}

}  // namespace

MachineSpecs specsOf(Model model, bool stereo) {
  static const Palette palColours = makePalette(palHue);
  static const Palette ntscColours = makePalette(ntscHue);
  const bool pal = model == Model::AtariPal;
  return {.model = model,
          .clockHertz = pal ? 1773447 : 1789773,
          .cyclesPerFrame = {cyclesPerLine * linesPerFrame(model)},
          .cyclesPerLine = {cyclesPerLine},
          .width = pictureWidth,
          .height = pictureHeight,
          .pixelAspect = pal ? 1.04 : 0.857,
          .palette = pal ? palColours : ntscColours,
          .soundChip = SoundChip::Pokey,
          .soundChannels = stereo ? 2 : 1};
}

}  // namespace sizelab::atari
