#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <map>

#include "formats/dumps/readers.hpp"
#include "support/diagnostic.hpp"
#include "support/text.hpp"

namespace sizelab::dumps {
namespace {

using SapTags = std::multimap<std::string_view, std::string_view>;

/// Removes the header from `rest`. It ends with a blank line, or where a program's $FFFF begins.
SapTags takeSapTags(std::string_view& rest) {
  constexpr size_t mostLines = 1000;
  SapTags tags;
  const size_t firstEnd = rest.find_first_of("\r\n");
  const std::string_view lineEnd =
      firstEnd == std::string_view::npos || rest.substr(firstEnd, 2) == "\r\n"
          ? "\r\n"
          : rest.substr(firstEnd, 1);
  while (!rest.starts_with("\xFF\xFF")) {
    const size_t end = rest.find(lineEnd);
    if (end == std::string_view::npos) {
      throw InputError("the file is cut short: it ends within its header");
    }
    const std::string_view line = rest.substr(0, end);
    rest.remove_prefix(end + lineEnd.size());
    if (line.empty()) {
      break;
    }
    if (tags.size() == mostLines) {
      throw InputError(fmt::format("the SAP header has more than {} lines", mostLines));
    }
    const size_t nameEnd = std::min(line.find(' '), line.size());
    std::string_view value = line.substr(nameEnd);
    value.remove_prefix(std::min(value.find_first_not_of(" \""), value.size()));
    tags.emplace(line.substr(0, nameEnd), value.substr(0, value.find_last_not_of(" \"") + 1));
  }
  return tags;
}

std::string sapText(const SapTags& tags, std::string_view name) {
  const auto tag = tags.find(name);
  constexpr std::string_view unknown = "<?>";
  return std::string(tag == tags.end() || tag->second == unknown ? "" : tag->second);
}

int sapNumber(const SapTags& tags, std::string_view name, int base, std::optional<int> usual = {}) {
  if (!tags.contains(name) && usual) {
    return *usual;
  }
  const std::string text = sapText(tags, name);
  uint16_t value = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), value, base).ec != std::errc{}) {
    throw InputError(fmt::format("the SAP header needs a number after {}", name));
  }
  return value;
}

double sapFramesPerSecond(const SapTags& tags) {
  constexpr int cyclesPerLine = 114;
  const bool ntsc = tags.contains("NTSC");
  const int lines = sapNumber(tags, "FASTPLAY", 10, ntsc ? 262 : 312);
  if (lines == 0) {
    throw InputError("FASTPLAY counts the scanlines between frames, and cannot be 0");
  }
  return (ntsc ? 1789772.5 : 1773447.0) / cyclesPerLine / lines;
}

/// "03:25.5 LOOP"
SapProgram::Length sapLength(std::string_view text) {
  uint8_t minutes = 0;
  double seconds = 0;
  const char* end = text.data() + text.size();
  const char* colon = std::from_chars(text.data(), end, minutes).ptr;
  if (colon == end || std::from_chars(colon + 1, end, seconds).ec != std::errc{} ||
      std::isnan(seconds) || seconds < 0 || seconds >= 60) {
    throw InputError("the SAP header needs minutes:seconds after TIME");
  }
  return {60 * minutes + seconds, text.ends_with("LOOP")};
}

SapProgram sapProgram(const SapTags& tags, Dump description, ByteView blocks) {
  SapProgram program{.description = std::move(description), .blocks{blocks.begin(), blocks.end()}};
  program.init = sapNumber(tags, "INIT", 16);
  program.play = sapNumber(tags, "PLAYER", 16);
  program.songCount = sapNumber(tags, "SONGS", 10, 1);
  program.defaultSong = sapNumber(tags, "DEFSONG", 10, 0);
  for (auto [tag, end] = tags.equal_range("TIME"); tag != end; ++tag) {
    program.lengths.push_back(sapLength(tag->second));
  }
  return program;
}

/// Any bytes are registers, so all that can be checked is that they are no text and no part frame.
SapTags tagsOfBareFrames(std::string_view frames) {
  const auto isText = [](uint8_t byte) {
    return std::isprint(byte) != 0 || std::isspace(byte) != 0;
  };
  if (std::ranges::all_of(frames, isText) || frames.size() % pokeyRegisterCount != 0) {
    throw InputError("the file has no SAP header, and is not bare frames of 9 registers either");
  }
  return {{"TYPE", "R"}};
}

}  // namespace

MusicFile readSap(ByteView file) {
  std::string_view rest = asText(file);
  const SapTags tags = rest.starts_with("SAP") ? takeSapTags(rest) : tagsOfBareFrames(rest);
  Dump dump{.chip = Chip::Pokey,
            .stereo = tags.contains("STEREO"),
            .framesPerSecond = sapFramesPerSecond(tags),
            .title = sapText(tags, "NAME"),
            .author = sapText(tags, "AUTHOR")};

  const std::string type = sapText(tags, "TYPE");
  if (type == "B") {
    return sapProgram(tags, dump, asBytes(rest));
  }
  if (type != "R") {
    throw InputError(type.empty()
                         ? "the SAP header has no TYPE line"
                         : fmt::format("SAP type {} cannot be read", printable(type.substr(0, 8))),
                     {}, "save the tune as type R or B");
  }
  const size_t frameSize = (dump.stereo ? 2 : 1) * pokeyRegisterCount;
  if (rest.size() % frameSize != 0) {
    throw InputError(fmt::format("the file is cut short: its last frame has {} of {} bytes",
                                 rest.size() % frameSize, frameSize));
  }
  for (; !rest.empty(); rest.remove_prefix(frameSize)) {
    Registers registers{};
    std::copy_n(rest.begin(), frameSize, registers.begin());
    dump.addFrame(registers);
  }
  return dump;
}

}  // namespace sizelab::dumps
