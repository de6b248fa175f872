#include "media/gif_writer.hpp"

#include <cgif.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace sizelab::media {
namespace {

// In hundredths of a second.
constexpr int64_t shortestDelay = 2;
constexpr int64_t longestDelay = 60000;

std::optional<uint8_t> unusedIndex(const Picture& picture) {
  std::array<bool, 256> used{};
  for (const uint8_t index : picture.pixels) {
    used[index] = true;
  }
  const size_t index = std::ranges::find(used, false) - used.begin();
  return index < picture.palette.size() ? std::optional<uint8_t>(index) : std::nullopt;
}

}  // namespace

GifWriter::GifWriter(const PendingFile& file, const MachineSpecs& specs, int scale)
    : file_(file), specs_(specs), scale_(scale), gif_(nullptr, cgif_close) {
  constexpr int64_t mostPixels = 25'000'000;
  if (int64_t{specs.width} * specs.height * scale * scale > mostPixels) {
    file.fail("its pictures would be over the limit of 25 megapixels");
  }
  std::vector<Colour> palette(specs.palette.begin(), specs.palette.end());
  CGIF_Config config{.pGlobalPalette = reinterpret_cast<uint8_t*>(palette.data()),
                     .path = file.path().c_str(),
                     .attrFlags = CGIF_ATTR_IS_ANIMATED,
                     .width = static_cast<uint16_t>(specs.width * scale),
                     .height = static_cast<uint16_t>(specs.height * scale),
                     .numGlobalPaletteEntries = static_cast<uint16_t>(palette.size())};
  gif_.reset(cgif_newgif(&config));
  if (!gif_) file_.fail(std::strerror(errno));
}

void GifWriter::add(const Frame& frame) {
  const double seconds = static_cast<double>(frames_++) / specs_.framesPerSecond();
  const int64_t now = shortestDelay * std::llround(seconds * 100 / shortestDelay);
  if (std::ranges::equal(frame.pixels, held_.pixels) && now - heldSince_ < longestDelay) return;
  if (now > heldSince_) writeHeldPicture(now);
  held_ = pictureOf(specs_, frame.pixels);
}

void GifWriter::finish() {
  const int64_t end = std::llround(static_cast<double>(frames_) * 100 / specs_.framesPerSecond());
  writeHeldPicture(std::max(end, heldSince_ + shortestDelay));
  if (cgif_close(gif_.release()) != CGIF_OK) file_.fail(std::strerror(errno));
}

void GifWriter::writeHeldPicture(int64_t until) {
  CGIF_FrameConfig config{.genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                          .delay = static_cast<uint16_t>(until - heldSince_)};
  // Unchanged pixels pack far better as transparent ones. Left to cgif, a palette of 256 gets none,
  // and one of 16 gets an index past its end, which strict readers refuse.
  Picture changes = held_;
  if (const auto transparent = unusedIndex(held_); transparent && !shown_.empty()) {
    config.attrFlags = CGIF_FRAME_ATTR_HAS_SET_TRANS;
    config.transIndex = *transparent;
    std::ranges::transform(
        held_.pixels, shown_, changes.pixels.begin(),
        [&](uint8_t now, uint8_t before) { return now == before ? config.transIndex : now; });
  }
  shown_ = held_.pixels;
  changes = enlarged(changes, scale_);
  config.pImageData = changes.pixels.data();
  if (cgif_addframe(gif_.get(), &config) != CGIF_OK) file_.fail(std::strerror(errno));
  heldSince_ = until;
}

}  // namespace sizelab::media
