#pragma once

#include <string>

#include "media/picture.hpp"

namespace sizelab::media {

/// Frames in reading order on a grid, with grey lines between them.
class ContactSheet {
 public:
  static constexpr int gap = 4;

  /// With no `columns` the grid is about square. Each frame has room for some lines under it.
  ContactSheet(const MachineSpecs& specs, int frames, int columns = 0, int captionLines = 0);

  /// After the last place it starts again with the first.
  void add(ByteView pixels);
  void caption(int place, std::span<const std::string> lines);
  const Picture& picture() const { return sheet_; }

 private:
  /// The pixels are as wide as a frame.
  void paste(int place, int top, ByteView pixels);

  int frames_;
  int frameWidth_;
  int frameHeight_;
  int captionHeight_;
  int columns_;
  int next_ = 0;
  Picture sheet_;
};

}  // namespace sizelab::media
