#pragma once

#include <string>
#include <vector>

#include "media/picture.hpp"

namespace sizelab::window {

/// The indices of a panel's palette. Only the backdrop lets the picture through.
enum class Ink : uint8_t { Backdrop, Plain, Dim, Good, Bad, Notable };

struct Phrase {
  std::string text;
  Ink ink = Ink::Plain;
};

using Line = std::vector<Phrase>;

/// A band of text across the window.
struct Panel {
  enum class Place { Top, Middle, Bottom };

  Place place = Place::Top;
  std::vector<Line> lines;
};

/// Phrases stand a space apart. Long lines wrap, between phrases if they can.
media::Picture drawPanel(const Panel& panel, int width);

}  // namespace sizelab::window
