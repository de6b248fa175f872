// Assembles the OS while the project builds. Usage: build_atari_os SOURCE_FOLDER IMAGE HEADER

#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <cstdlib>
#include <map>
#include <random>
#include <set>
#include <sstream>

#include "assembler/assembler.hpp"
#include "support/text.hpp"

namespace sizelab {
namespace {

constexpr int romStart = 0xC000;
constexpr int romSize = 0x4000;
constexpr int hiddenStart = 0xD000;
constexpr int hiddenEnd = 0xD800;

using Labels = std::map<std::string, int>;

std::string readText(const Path& path) { return std::string(asText(readFile(path))); }

class Image {
 public:
  /// Programs read the ROM for noise and melodies, so what is unused must not be constant.
  Image() : bytes_(romSize) {
    std::minstd_rand noise;
    std::ranges::generate(bytes_, [&] { return highByte(noise()); });
  }

  void place(const Segment& segment) {
    int address = segment.address;
    for (const uint8_t byte : segment.bytes) {
      const bool underChips = address >= hiddenStart && address < hiddenEnd;
      if (address < romStart || underChips || used_[address - romStart]) {
        throw InputError(fmt::format("the piece at ${:04X} runs into ${:04X}, which is not free",
                                     segment.address, address));
      }
      used_.set(address - romStart);
      bytes_[address++ - romStart] = byte;
    }
  }

  const Bytes& bytes() const { return bytes_; }

 private:
  Bytes bytes_;
  std::bitset<romSize> used_;
};

/// Replaces the characters of `font` that the file has pictures of.
Bytes drawFont(const Path& pictures, Bytes font) {
  constexpr size_t side = 8;
  std::istringstream lines(readText(pictures));
  size_t rowStart = 0;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with('$')) rowStart = side * std::stoul(line.substr(1), nullptr, 16);
    if (!line.starts_with('.') && !line.starts_with('#')) continue;
    std::istringstream rows(line);
    size_t offset = rowStart++;
    for (std::string row; rows >> row; offset += side) {
      font.at(offset) = std::bitset<side>(row, 0, side, '.', '#').to_ulong();
    }
  }
  return font;
}

/// Those outside any procedure.
Labels labelsOf(const Program& program) {
  Labels labels;
  for (const Symbol& symbol : program.source.symbols) {
    if (symbol.name.find('.') == std::string::npos) {
      labels[lowerCase(symbol.name)] = static_cast<int>(symbol.value);
    }
  }
  return labels;
}

std::string header(const Labels& labels) {
  std::set<int> entryPoints;
  std::string stockData;
  for (const auto& [name, address] : labels) {
    if (name.starts_with("os_")) entryPoints.insert(address);
    if (name.starts_with("stock_") && !name.ends_with("_end")) {
      stockData += fmt::format("{{{:#x}, {:#x}}}, ", address, labels.at(name + "_end"));
    }
  }
  return fmt::format(
      "namespace sizelab::atari_os::labels {{\n"
      "constexpr uint16_t entryPoints[] = {{{:#x}}};\n"
      "constexpr Range stockData[] = {{{}}};\n"
      "}}\n",
      fmt::join(entryPoints, ", "), stockData);
}

void build(const Path& folder, const Path& imageFile, const Path& headerFile) {
  const Path source = folder / "os.asm";
  const auto [program, diagnostics] =
      assembler::assemble({source, readText(source)}, {.dialect = Dialect::Mads});
  if (!diagnostics.empty()) throw InputError(diagnostics);
  const Labels labels = labelsOf(program);

  Image image;
  for (const Segment& segment : program.segments)
    image.place(segment);
  const Bytes font = drawFont(folder / "font.txt", Bytes(1024));
  image.place({static_cast<uint16_t>(labels.at("stock_font")), font});
  image.place({static_cast<uint16_t>(labels.at("stock_international_font")),
               drawFont(folder / "international_font.txt", font)});

  writeFile(imageFile, image.bytes());
  writeFile(headerFile, asBytes(header(labels)));
}

}  // namespace
}  // namespace sizelab

int main(int count, char** arguments) try {
  if (count != 4) throw sizelab::InputError("usage: build_atari_os SOURCE_FOLDER IMAGE HEADER");
  sizelab::build(arguments[1], arguments[2], arguments[3]);
  return EXIT_SUCCESS;
} catch (const sizelab::InputError& error) {
  for (const auto& diagnostic : error.diagnostics()) {
    std::fputs(describe(diagnostic).c_str(), stderr);
  }
  return EXIT_FAILURE;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return EXIT_FAILURE;
}
