#include "testing/decoding.hpp"

#include <cstring>
#include <stdexcept>

#include "support/process.hpp"

namespace sizelab::test {
namespace {

std::string outputOf(const std::string& tool, const Path& file, std::vector<std::string> options) {
  options.insert(options.begin(), {tool, "-loglevel", "error", "-i", "file:" + file.string()});
  const ProcessResult result = Process(options).wait();
  if (result.status != 0) throw std::runtime_error(result.errors);
  return result.output;
}

template <class Item>
std::vector<Item> itemsOf(const std::string& bytes) {
  std::vector<Item> items(bytes.size() / sizeof(Item));
  std::memcpy(items.data(), bytes.data(), items.size() * sizeof(Item));
  return items;
}

}  // namespace

std::string probe(const Path& file, const std::string& entries) {
  return outputOf("ffprobe", file, {"-show_entries", entries, "-of", "csv=p=0"});
}

std::vector<Colour> decodeColours(const Path& file, const std::string& filter) {
  return itemsOf<Colour>(outputOf(
      "ffmpeg", file,
      {"-vf", filter, "-fps_mode", "passthrough", "-pix_fmt", "rgb24", "-f", "rawvideo", "-"}));
}

std::vector<int16_t> decodeSamples(const Path& file) {
  return itemsOf<int16_t>(outputOf("ffmpeg", file, {"-f", "s16le", "-"}));
}

}  // namespace sizelab::test
