#include "machine/spectrum/timing.hpp"

#include <vector>

namespace sizelab::spectrum {
namespace {

// clang-format off
constexpr std::array<Timing, 4> timings{{
    // clock  line lines pixel  int border delay                           banks       ULA
    {3500000, 224, 312, 14336, 32, 4, 14335, {6, 5, 4, 3, 2, 1, 0, 0}, 0b00100000, true},   // 48K
    {3546900, 228, 311, 14362, 36, 4, 14361, {6, 5, 4, 3, 2, 1, 0, 0}, 0b10101010, true},   // 128K
    {3546900, 228, 311, 14365, 32, 4, 14361, {1, 0, 7, 6, 5, 4, 3, 2}, 0b11110000, false},  // +3
    {3500000, 224, 320, 17988, 36, 1, 0,     {},                       0,          false},  // Pentagon
}};
// clang-format on

std::vector<uint8_t> listDelays(const Timing& timing) {
  constexpr int longestOverrun = 256;
  std::vector<uint8_t> delays(timing.cyclesPerFrame() + longestOverrun);
  for (int line = 0; line < paperLines; ++line) {
    const int32_t start = timing.firstDelay + line * timing.cyclesPerLine;
    for (int cycle = 0; cycle < paperColumns * cyclesPerColumn; ++cycle) {
      delays[start + cycle] = timing.delays[cycle % timing.delays.size()];
    }
  }
  return delays;
}

}  // namespace

const Timing& timingOf(Model model) { return timings.at(static_cast<size_t>(model)); }

std::span<const uint8_t> contentionOf(Model model) {
  static const std::array tables{listDelays(timings[0]), listDelays(timings[1]),
                                 listDelays(timings[2]), listDelays(timings[3])};
  return tables.at(static_cast<size_t>(model));
}

}  // namespace sizelab::spectrum
