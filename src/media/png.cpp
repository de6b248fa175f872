#include "media/png.hpp"

#include <png.h>

#include <stdexcept>

namespace sizelab::media {

Bytes encodePng(const Picture& picture) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(picture.width),
                  .height = static_cast<png_uint_32>(picture.height),
                  .format = PNG_FORMAT_RGB_COLORMAP,
                  .colormap_entries = static_cast<png_uint_32>(picture.palette.size())};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  Bytes file(size);
  if (png_image_write_to_memory(&image, file.data(), &size, 0, picture.pixels.data(), 0,
                                picture.palette.data()) == 0) {
    throw std::runtime_error(image.message);
  }
  file.resize(size);
  return file;
}

}  // namespace sizelab::media
