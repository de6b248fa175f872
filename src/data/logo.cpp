#include "data/logo.hpp"

#include <fmt/format.h>

#include <map>
#include <sstream>

#include "codec/source_template.hpp"
#include "embedded/lettering.hpp"
#include "support/diagnostic.hpp"
#include "support/text.hpp"

namespace sizelab::data {
namespace {

struct Cell {
  std::string_view picture;
  uint8_t screenCode = 0;  ///< Bit 7 is inverse video.
};

constexpr std::array<Cell, 19> cells{{{" ", 0x00},
                                      {"█", 0x80},
                                      {"▄", 0x55},
                                      {"▀", 0xD5},
                                      {"▌", 0x59},
                                      {"▐", 0xD9},
                                      {"▗", 0x49},
                                      {"▛", 0xC9},
                                      {"▝", 0x4B},
                                      {"▙", 0xCB},
                                      {"▘", 0x4C},
                                      {"▟", 0xCC},
                                      {"▖", 0x4F},
                                      {"▜", 0xCF},
                                      {"◢", 0x48},
                                      {"◤", 0xC8},
                                      {"◣", 0x4A},
                                      {"◥", 0xCA},
                                      {"═", 0xD2}}};

using Glyph = std::array<Bytes, 2>;
using Glyphs = std::map<char, Glyph>;

Bytes screenCodesOf(std::string_view pictures) {
  Bytes codes;
  while (!pictures.empty()) {
    const auto* cell = std::ranges::find_if(
        cells, [&](const Cell& candidate) { return pictures.starts_with(candidate.picture); });
    const Cell& found = cells.at(cell - cells.begin());
    codes.push_back(found.screenCode);
    pictures.remove_prefix(found.picture.size());
  }
  return codes;
}

Glyphs glyphsOf(Face face) {
  Glyphs glyphs;
  std::istringstream file{std::string(embedded::lettering())};
  bool isWanted = false;
  for (std::string line; std::getline(file, line);) {
    if (std::ranges::count(faceNames, line) > 0)
      isWanted = line == faceNames[static_cast<int>(face)];
    if (!isWanted || !line.ends_with('|')) continue;
    for (const int row : {0, 1}) {
      std::istringstream names(line);
      std::string pictures;
      for (std::string name; std::getline(names, name, '|');) {
        std::getline(file, pictures, '|');
        glyphs[lowerCase(name.front())][row] = screenCodesOf(pictures);
      }
      file.ignore();
    }
  }
  return glyphs;
}

/// The narrow face's letters carry their own spacing.
Glyph joined(std::string_view text, Face face) {
  const Glyphs glyphs = glyphsOf(face);
  Glyph rows;
  for (size_t index = 0; index < text.size(); ++index) {
    const auto glyph = glyphs.find(lowerCase(text[index]));
    if (glyph == glyphs.end()) {
      throw InputError(
          fmt::format("there is no lettering for character {} of `{}`", index + 1, printable(text)),
          {}, "logos have A-Z, 0-9, spaces and . ! -");
    }
    for (const int row : {0, 1}) {
      if (face == Face::Bold && index > 0) rows[row].push_back(0);
      append(rows[row], glyph->second[row]);
    }
  }
  return rows;
}

}  // namespace

Logo letter(std::string_view text, int columns, std::optional<Face> face) {
  if (text.find_first_not_of(' ') == std::string_view::npos) throw InputError("the text is empty");
  if (!face) face = std::ssize(joined(text, Face::Bold)[0]) <= columns ? Face::Bold : Face::Narrow;
  Logo logo{std::string(text), *face, joined(text, *face)};
  const int width = static_cast<int>(logo.rows[0].size());
  if (width > columns) {
    throw InputError(fmt::format("`{}` takes {} columns in the {} face, and a logo has {}", text,
                                 width, faceNames[static_cast<int>(*face)], columns),
                     {}, "shorten it, or widen the logo with --columns");
  }
  for (Bytes& row : logo.rows) {
    row.insert(row.begin(), (columns - width) / 2, 0);
    row.resize(columns);
  }
  return logo;
}

IncludeFile listLogos(const std::vector<Logo>& logos, const std::string& name) {
  Draft draft{
      .method = "screen codes",
      .description = fmt::format("; {} for text mode 0, each two rows of {} characters.\n",
                                 counted(std::ssize(logos), "logo"), logos.front().rows[0].size()),
      .source = name + "\n"};
  for (const Logo& logo : logos) {
    draft.source +=
        fmt::format("; {}\n{}\n{}\n", logo.text, codec::dataLines(Platform::Atari, logo.rows[0]),
                    codec::dataLines(Platform::Atari, logo.rows[1]));
  }
  return finish(draft, {.name = name});
}

}  // namespace sizelab::data
