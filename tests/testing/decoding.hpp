#pragma once

#include <string>
#include <vector>

#include "machine/machine.hpp"
#include "support/files.hpp"

/// Reads pictures, video and sound back with ffmpeg.
namespace sizelab::test {

/// Such as "stream=width,height": the values, with commas within a stream and a line for each.
std::string probe(const Path& file, const std::string& entries);

/// The pixels of all frames, one after another.
std::vector<Colour> decodeColours(const Path& file, const std::string& filter = "null");

std::vector<int16_t> decodeSamples(const Path& file);

}  // namespace sizelab::test
