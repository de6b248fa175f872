// The outputs that people watch and hear.

#include <fmt/format.h>

#include "media/contact_sheet.hpp"
#include "media/gif_writer.hpp"
#include "media/mp4_writer.hpp"
#include "media/png.hpp"
#include "media/wav_writer.hpp"
#include "recording/recorder.hpp"

namespace sizelab::recording {
namespace {

/// A lone picture is a sheet of one frame.
class PngRecorder : public Recorder {
 public:
  explicit PngRecorder(const Job& job) : job_(job), sheet_(job.specs, job.plan.sheet) {}

  Wanted wanted() const override { return {.picture = isOnSheet(), .sound = false}; }

  void add(const Frame& frame) override {
    if (isOnSheet()) {
      sheet_.add(frame.pixels);
      ++taken_;
    }
    ++seen_;
  }

  void finish() override {
    job_.file.write(media::encodePng(media::enlarged(sheet_.picture(), job_.plan.scale)));
  }

 private:
  /// The run is cut into equal stretches, and the last frame of each is taken.
  bool isOnSheet() const {
    return seen_ + 1 == (taken_ + 1) * job_.plan.length().count / job_.plan.sheet;
  }

  Job job_;
  media::ContactSheet sheet_;
  int64_t seen_ = 0;
  int64_t taken_ = 0;
};

/// Hands every frame to one of the writers in src/media.
template <class Writer>
class StreamRecorder : public Recorder {
 public:
  template <class... Settings>
  StreamRecorder(const Job& job, Wanted wanted, Settings... settings)
      : wanted_(wanted), writer_(job.file, job.specs, settings...) {}

  Wanted wanted() const override { return wanted_; }
  void add(const Frame& frame) override { writer_.add(frame); }
  void finish() override { writer_.finish(); }

 private:
  Wanted wanted_;
  Writer writer_;
};

}  // namespace

std::unique_ptr<Recorder> recordPng(const Job& job) {
  constexpr int64_t mostMegapixels = 100;
  const Plan& plan = job.plan;
  const MachineSpecs& specs = job.specs;
  if (plan.sheet > plan.length().count) {
    job.file.fail(fmt::format("a sheet of {} needs that many frames, but {} are recorded",
                              plan.sheet, plan.length().count));
  }
  const int64_t pixels = int64_t{specs.width} * specs.height * plan.scale * plan.scale * plan.sheet;
  if (pixels > mostMegapixels * 1'000'000) {
    job.file.fail(
        fmt::format("the sheet would be over the limit of {} megapixels", mostMegapixels));
  }
  return std::make_unique<PngRecorder>(job);
}

std::unique_ptr<Recorder> recordGif(const Job& job) {
  return std::make_unique<StreamRecorder<media::GifWriter>>(job, Wanted{.sound = false},
                                                            job.plan.scale);
}

std::unique_ptr<Recorder> recordMp4(const Job& job) {
  return std::make_unique<StreamRecorder<media::Mp4Writer>>(job, Wanted{}, job.plan.jobs);
}

std::unique_ptr<Recorder> recordWav(const Job& job) {
  return std::make_unique<StreamRecorder<media::WavWriter>>(job, Wanted{.picture = false});
}

}  // namespace sizelab::recording
