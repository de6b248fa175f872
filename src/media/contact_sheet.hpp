#pragma once

#include "media/picture.hpp"

namespace sizelab::media {

/// Frames in reading order on a grid that is about square, with grey lines between them.
class ContactSheet {
 public:
  static constexpr int gap = 4;

  ContactSheet(const MachineSpecs& specs, int frames);

  void add(ByteView pixels);
  const Picture& picture() const { return sheet_; }

 private:
  int frameWidth_;
  int frameHeight_;
  int columns_;
  int added_ = 0;
  Picture sheet_;
};

}  // namespace sizelab::media
