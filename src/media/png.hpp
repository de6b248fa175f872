#pragma once

#include "media/picture.hpp"

namespace sizelab::media {

/// An indexed PNG with the picture's own palette.
Bytes encodePng(const Picture& picture);

}  // namespace sizelab::media
