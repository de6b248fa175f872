#pragma once

#include "machine/atari/lanes.hpp"
#include "machine/atari/objects.hpp"

namespace sizelab::atari {

/// COLPM0-3, COLPF0-3 and COLBK.
using Colours = std::array<uint8_t, 9>;

/// GTIA's output stage: priorities and colours. It keeps each colour register's value for every
/// colour clock, so a line is painted once however often they change in it.
class Painter {
 public:
  void startRow(int row, const Colours& colours) {
    row_ = row;
    startColours_ = colours;
    recoloured_ = false;
    for (; stale_ != 0; stale_ &= stale_ - 1) {
      const int index = std::countr_zero(stale_);
      fill(index, colours[index], pictured.from);
    }
  }

  /// From a colour clock of the current row on.
  void setColour(int index, uint8_t colour, int at) {
    if (at < pictured.to) fill(index, colour, std::max(at, pictured.from));
    if (at <= pictured.from) startColours_[index] = colour;
    recoloured_ |= at > pictured.from && at < pictured.to;
    if (at > pictured.from) stale_ |= 1U << index;
  }

  /// Before a picture, as colours may have changed unseen.
  void forgetColours() { stale_ = (1U << Colours().size()) - 1; }

  /// The span starts on an even colour clock, after the one painted before.
  void paint(Span span, Reading how, uint8_t priority, const ClockLine& signal,
             const Objects& objects);

  /// In the place of `paint`, for a whole row without objects that is often as in the last picture.
  /// `makeSignal` is called only if it is not.
  void paintIfChanged(const RowSource& source, Reading how, const Objects& objects,
                      auto makeSignal) {
    Recipe& recipe = recipes_[row_];
    const uint64_t settings =
        source.settings << 16 | startColours_.back() << 8 | static_cast<int>(how);
    const bool same =
        recipe.valid && !recoloured_ && recipe.settings == settings &&
        std::memcmp(recipe.colours.data(), startColours_.data(), recipe.colours.size()) == 0 &&
        std::memcmp(recipe.bytes.data(), source.bytes, recipe.bytes.size()) == 0;
    if (same) return;
    paint(pictured, how, 0, makeSignal(), objects);
    recipe.valid = !recoloured_;
    recipe.settings = settings;
    std::memcpy(recipe.colours.data(), startColours_.data(), recipe.colours.size());
    std::memcpy(recipe.bytes.data(), source.bytes, recipe.bytes.size());
  }

  ByteView pixels() const { return ByteView(pixels_).first(pictureWidth * pictureHeight); }

 private:
  /// What a row was last painted from.
  struct Recipe {
    std::array<uint8_t, 48> bytes{};
    std::array<uint8_t, 8> colours{};
    uint64_t settings = 0;
    bool valid = false;
  };

  static constexpr int fillLength = 11 * laneCount;

  void fill(int index, uint8_t colour, int from) {
    uint8_t* clocks = &colours_[index][from];
#pragma GCC unroll 11
    for (int offset = 0; offset < fillLength; offset += laneCount) {
      storeLanes(clocks + offset, everyLane(colour));
    }
  }

  template <Reading How, bool WithObjects>
  void paintSpan(Span span, uint8_t priority, const ClockLine& signal, const ClockLine& objects);

  int row_ = 0;
  /// The registers whose values below are not those that the next row starts with.
  unsigned stale_ = 0;
  /// At the picture's left edge, and whether they change before its right.
  Colours startColours_{};
  bool recoloured_ = false;
  std::array<Recipe, pictureHeight> recipes_{};
  std::array<std::array<uint8_t, pictured.to + fillLength>, Colours().size()> colours_{};
  /// Painting runs over the end of a span.
  std::array<uint8_t, pictureWidth * pictureHeight + 2 * laneCount> pixels_{};
};

}  // namespace sizelab::atari
