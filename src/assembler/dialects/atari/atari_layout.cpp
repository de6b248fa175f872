/// How the output of MADS and xasm becomes a program's segments.

#include "assembler/dialects/atari/atari_pass.hpp"
#include "formats/atari/xex.hpp"

namespace sizelab::assembler {
namespace {

/// The bytes of a file, and where in them each segment's own bytes start.
struct FileImage {
  Bytes bytes;
  std::vector<int> starts;

  void add(const Segment& segment, bool hasHeader) {
    const Bytes written = xex::write({.segments = {segment}, .hasHeaders = hasHeader});
    const bool dropsMarker = hasHeader && !segment.marked && !bytes.empty();
    append(bytes, ByteView(written).subspan(dropsMarker ? 2 : 0));
    starts.push_back(static_cast<int>(bytes.size() - segment.bytes.size()));
  }
};

/// Sizecoders write their own headers under `opt h-`. If the file is an XEX, this gives the program
/// its segments, and moves the placements into them.
void adoptOwnHeaders(Program& program, const FileImage& written) {
  std::vector<Segment> segments;
  try {
    segments = xex::read(written.bytes, {}).segments;
  } catch (const InputError&) {
    return;
  }
  FileImage loaded;
  for (const Segment& segment : segments) {
    loaded.add(segment, true);
  }
  std::vector<Placement> placements;
  for (const Placement& placement : program.source.placements) {
    const int start = written.starts[placement.segment] + placement.address -
                      program.segments[placement.segment].address;
    const int end = start + placement.size;
    const auto after = std::ranges::upper_bound(loaded.starts, start) - loaded.starts.begin();
    for (auto index = std::max<std::ptrdiff_t>(after - 1, 0);
         index < std::ssize(segments) && loaded.starts[index] < end; ++index) {
      const int base = loaded.starts[index];
      const int first = std::max(start, base);
      Placement part = placement;
      part.segment = static_cast<int>(index);
      part.address = segments[index].address + first - base;
      part.runAddress += first - start;
      part.size = std::min<int>(end, base + segments[index].bytes.size()) - first;
      if (part.size > 0) placements.push_back(part);
    }
  }
  program.segments = std::move(segments);
  program.source.placements = std::move(placements);
  program.hasHeaders = true;
}

}  // namespace

void AtariPass::layOut(Program& program) {
  if (instructions.isSkipping() && !output.placements.empty()) {
    reporter.errorAt(output.placements.back().place,
                     {.message = "there is nothing after this to skip"});
  }
  program.source.placements = std::move(output.placements);
  program.hasHeaders = std::ranges::count(output.pieces, bareMode, &Output::Piece::mode) == 0;
  FileImage written;
  for (Output::Piece& piece : output.pieces) {
    if (!program.hasHeaders) written.add(piece.segment, piece.mode != bareMode);
    program.segments.push_back(std::move(piece.segment));
  }
  if (!program.hasHeaders) adoptOwnHeaders(program, written);
  if (!program.hasHeaders && std::ssize(written.bytes) != program.size()) {
    reporter.errorAt(
        {}, {.message = "with and without headers, these segments do not make an XEX file"});
  }
  program.entry = xex::entryOf(program.segments);
}

}  // namespace sizelab::assembler
