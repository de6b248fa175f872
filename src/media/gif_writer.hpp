#pragma once

#include <memory>

#include "media/picture.hpp"
#include "support/files.hpp"

struct st_gif;

namespace sizelab::media {

/// A looping GIF that lasts as long as the run. Viewers slow down any picture shorter than 1/50 s,
/// so a faster machine loses a frame now and then: one in six at 60 Hz.
class GifWriter {
 public:
  GifWriter(const PendingFile& file, const MachineSpecs& specs, int scale);

  void add(const Frame& frame);
  void finish();

 private:
  void writeHeldPicture(int64_t until);

  const PendingFile& file_;
  MachineSpecs specs_;
  int scale_;
  std::unique_ptr<st_gif, int (*)(st_gif*)> gif_;
  int64_t frames_ = 0;
  Bytes shown_;  ///< The last picture written.
  /// A picture is held until the next one differs, since only then is its delay known.
  Picture held_;
  int64_t heldSince_ = 0;  ///< In hundredths of a second.
};

}  // namespace sizelab::media
