#include "media/mp4_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sizelab::media {
namespace {

constexpr int videoWidth = 1920;
constexpr int videoHeight = 1080;

/// One machine's 240 lines get four rows each: an even number, so that each pixel has colour
/// samples of its own in 4:2:0. A sheet of several gets what fits.
double rowsPerLine(const MachineSpecs& specs) {
  const double most = std::min({4.0, static_cast<double>(videoHeight) / specs.height,
                                videoWidth / (specs.width * specs.pixelAspect)});
  return most >= 2 ? std::floor(most) : most;
}

/// Pixels of equal width matter more than an aspect that is a few percent out.
int scaledWidth(const MachineSpecs& specs) {
  constexpr double tolerance = 0.08;
  const double exact = rowsPerLine(specs) * specs.pixelAspect;
  const double whole = std::round(exact);
  const double pixelWidth = std::abs(whole / exact - 1) < tolerance ? whole : exact;
  return std::min(videoWidth, 2 * static_cast<int>(std::lround(specs.width * pixelWidth / 2)));
}

/// Colours are converted while the picture is still small.
std::string filters(const MachineSpecs& specs) {
  return fmt::format(
      "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd,format=yuv444p,"
      "scale={}:{}:flags={},format=yuv420p,pad={}:{}:-1:-1,setsar=1",
      scaledWidth(specs), static_cast<int>(specs.height * rowsPerLine(specs)) & ~1,
      rowsPerLine(specs) >= 2 ? "neighbor" : "area", videoWidth, videoHeight);
}

/// The prefix keeps a name from being read as an option or a protocol.
std::string addressOf(const PendingFile& file) { return "file:" + file.path().string(); }

using Option = std::pair<std::string, std::string>;

std::vector<std::string> ffmpegCommand(const std::vector<Option>& options,
                                       const PendingFile& output) {
  std::vector<std::string> command{"ffmpeg", "-nostdin", "-y", "-xerror", "-loglevel", "error"};
  for (const auto& [name, value] : options) {
    command.insert(command.end(), {name, value});
  }
  command.insert(command.end(), {"-f", "mp4", addressOf(output)});
  return command;
}

std::vector<Option> encoding(const MachineSpecs& specs, int threads) {
  return {{"-f", "rawvideo"},
          {"-pixel_format", "rgb24"},
          {"-video_size", fmt::format("{}x{}", specs.width, specs.height)},
          {"-framerate", fmt::format("{}/{}", specs.clockHertz, specs.cyclesPerFrame.count)},
          {"-i", "pipe:0"},
          {"-vf", filters(specs)},
          {"-c:v", "libx264"},
          {"-preset", "ultrafast"},
          // Nearly as small as the next preset makes it, in 60% of the time.
          {"-x264-params", "cabac=1:me=hex:merange=32"},
          {"-crf", "18"},
          {"-threads", std::to_string(threads)},
          {"-colorspace", "bt709"},
          {"-color_primaries", "bt709"},
          {"-color_trc", "bt709"},
          {"-color_range", "tv"}};
}

}  // namespace

Mp4Writer::Mp4Writer(const PendingFile& file, const MachineSpecs& specs, int threads)
    : file_(file),
      palette_(specs.palette),
      colours_(specs.width * specs.height),
      videoFile_(file.target()),
      soundFile_(file.target()),
      sound_(soundFile_, specs),
      encoder_(ffmpegCommand(encoding(specs, threads), videoFile_)) {}

void Mp4Writer::add(const Frame& frame) {
  sound_.add(frame);
  std::ranges::transform(frame.pixels, colours_.begin(),
                         [palette = palette_](uint8_t index) { return palette[index]; });
  if (!encoder_.feed({&colours_.front().red, colours_.size() * sizeof(Colour)})) {
    expectSuccess(encoder_);
    file_.fail("ffmpeg stopped early");
  }
}

void Mp4Writer::finish() {
  sound_.finish();
  expectSuccess(encoder_);
  Process joiner(ffmpegCommand({{"-i", addressOf(videoFile_)},
                                {"-f", "wav"},
                                {"-i", addressOf(soundFile_)},
                                {"-c:v", "copy"},
                                {"-c:a", "aac"},
                                {"-aac_coder", "fast"},
                                {"-b:a", "256k"},
                                {"-movflags", "+faststart"}},
                               file_));
  expectSuccess(joiner);
}

void Mp4Writer::expectSuccess(Process& ffmpeg) const {
  const ProcessResult result = ffmpeg.wait();
  if (result.status == 0) return;
  file_.fail(fmt::format("ffmpeg ended with status {}: {}", result.status,
                         result.errors.substr(0, result.errors.find('\n'))));
}

}  // namespace sizelab::media
