#include <fmt/format.h>

#include <sstream>

#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/data_command.hpp"
#include "cli/values.hpp"
#include "data/preview.hpp"
#include "data/rotator.hpp"
#include "support/text.hpp"

namespace sizelab::cli {
namespace {

class DataRotator : public DataCommand {
 public:
  DataRotator() : DataCommand("rotator") {}

  Usage usage() override {
    return {"data rotator", "The edges of a turning polygon, row by row, with their unpacker",
            withDecoderOptions(
                {{"--sides", "N", "Of a regular polygon; default: 4", setInteger(sides_, 3, 64)},
                 {"--size", "PIXELS", "The circle through its corners, across; default: 72",
                  setInteger(size_, 4, int64_t{2} * data::longestReach)},
                 {"--corners", "LIST", "Another convex polygon: x,y pairs about the centre",
                  [this](const std::string& text) { setCorners(text); }},
                 {"--frames", "N", "Default: 8", setInteger(frames_, 1, 32)},
                 {"--turn", "DEGREES", "Over all frames; default: until it looks the same again",
                  setInteger(degrees_, -360, 360)},
                 {"--scanlines", "N", "A row's height; default: 2", setInteger(scanlines_, 1, 8)},
                 {"--rows", "N", "An even number; default: as many as the shape needs",
                  setInteger(rows_, 2, data::mostRows)}}),
            R"(Examples:
  sizelab data rotator -o square.asm -o square.png
  sizelab data rotator --sides 3 --size 96 --frames 16 --machine zx48 -o triangle.asm
  sizelab data rotator --corners "0,-40 20,0 0,40 -20,0" --turn 180 -o diamond.asm)"};
  }

  void run(Console& console) override {
    const data::Placement place = placement();
    if (lowByte(place.ram) != 0) throw UsageError("--ram must be a multiple of 256");
    if (rows_.value_or(0) % 2 != 0) throw UsageError("--rows must be even");
    if (!corners_.empty() && (sides_ || size_)) {
      throw UsageError("--corners takes the place of --sides and --size");
    }
    const int sides = sides_.value_or(4);
    data::Rotation rotation{corners_, 360, frames_};
    if (corners_.empty()) {
      rotation = {data::regularPolygon(sides, size_.value_or(72)), 360.0 / sides, frames_};
    }
    rotation.rows = rows_;
    if (degrees_) rotation.degrees = *degrees_;
    // A player's pixel on the Atari is about two scanlines wide.
    rotation.rowHeight = scanlines_ / (place.platform == Platform::Atari ? 2.0 : 1.0);

    const std::vector<data::Outline> outlines = data::trace(rotation);
    const size_t rows = outlines.front().size();
    deliver(console, fmt::format("{} of {} rows", counted(frames_, "frame"), rows),
            data::packRotator(outlines, place), data::preview(outlines, rotation.rowHeight));
    console.result("", {{"frames", frames_}, {"rows", rows}});
  }

 private:
  void setCorners(std::string text) {
    std::ranges::replace(text, ',', ' ');
    std::istringstream numbers(text);
    data::Point corner;
    bool isWhole = false;
    while (!isWhole && corners_.size() < 64 && numbers >> corner.x >> corner.y) {
      corners_.push_back(corner);
      isWhole = (numbers >> std::ws).eof();
    }
    if (!isWhole || corners_.size() < 3) {
      throw UsageError("it takes 3 to 64 corners, such as \"0,-30 26,15 -26,15\"");
    }
  }

  std::optional<int> sides_;
  std::optional<int> size_;
  data::Polygon corners_;
  int frames_ = 8;
  std::optional<int> degrees_;
  int scanlines_ = 2;
  std::optional<int> rows_;
};

}  // namespace

std::unique_ptr<Command> dataRotatorCommand() { return std::make_unique<DataRotator>(); }

}  // namespace sizelab::cli
