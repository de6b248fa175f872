#include "media/wav_writer.hpp"

#include <sndfile.h>

#include "support/deferred.hpp"

namespace sizelab::media {

// NOLINTBEGIN(readability-identifier-naming): the names are libsndfile's.
SIZELAB_DEFER(SNDFILE_FILE, sf_close);
SIZELAB_DEFER(SNDFILE_FILE, sf_error_number);
SIZELAB_DEFER(SNDFILE_FILE, sf_open);
SIZELAB_DEFER(SNDFILE_FILE, sf_strerror);
SIZELAB_DEFER(SNDFILE_FILE, sf_write_short);
// NOLINTEND(readability-identifier-naming)

WavWriter::WavWriter(const PendingFile& file, const MachineSpecs& specs)
    : file_(file), sound_(nullptr, sf_close) {
  SF_INFO format{.samplerate = sampleRate,
                 .channels = specs.soundChannels,
                 .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
  sound_.reset(sf_open(file.path().c_str(), SFM_WRITE, &format));
  if (!sound_) file_.fail(sf_strerror(nullptr));
}

void WavWriter::add(const Frame& frame) {
  const sf_count_t count = std::ssize(frame.samples);
  if (sf_write_short(sound_.get(), frame.samples.data(), count) != count) {
    file_.fail(sf_strerror(sound_.get()));
  }
}

void WavWriter::finish() {
  if (const int error = sf_close(sound_.release())) file_.fail(sf_error_number(error));
}

}  // namespace sizelab::media
