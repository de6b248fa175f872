#pragma once

#include <vector>

#include "machine/machine.hpp"
#include "media/wav_writer.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace sizelab::media {

/// H.264 at 1920x1080 and the machine's exact frame rate, with AAC sound, made by `ffmpeg`.
///
/// Picture and sound go to temporary files and are joined at the end: fed through two pipes,
/// ffmpeg would wait on one while we wait on the other.
class Mp4Writer {
 public:
  /// With `threads` at 0 the encoder decides.
  Mp4Writer(const PendingFile& file, const MachineSpecs& specs, int threads);

  void add(const Frame& frame);
  void finish();

 private:
  void expectSuccess(Process& ffmpeg) const;

  const PendingFile& file_;
  std::span<const Colour> palette_;
  std::vector<Colour> colours_;
  PendingFile videoFile_;
  PendingFile soundFile_;
  WavWriter sound_;
  Process encoder_;
};

}  // namespace sizelab::media
