#include "report/size_page.hpp"

#include <algorithm>

#include "embedded/sizePage.hpp"
#include "media/png.hpp"
#include "report/size_report.hpp"

namespace sizelab::report {
namespace {

std::string base64(ByteView bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (size_t bit = 0; bit < bytes.size() * 8; bit += 6) {
    const size_t index = bit / 8;
    const unsigned pair = makeWord(index + 1 < bytes.size() ? bytes[index + 1] : 0, bytes[index]);
    text += digits[pair >> (10 - bit % 8) & 63];
  }
  return text.append((4 - text.size() % 4) % 4, '=');
}

Json pageData(const launch::Loaded& loaded, const analysis::SizeBreakdown& sizes,
              const analysis::Profile& profile) {
  // Folders are left out, as the page may be passed on.
  Json data = report::toJson(sizes, &profile);
  const std::vector<SourceFile>& files = loaded.program.source.files;
  for (Json& line : data["lines"]) {
    const Path file = line["file"].get<std::string>();
    line["file"] = std::ranges::find(files, file, &SourceFile::path) - files.begin();
  }
  data["files"] = Json::array();
  for (auto [path, text] : files) {
    if (lineEndsOf(text) == "\x9B") std::ranges::replace(text, '\x9B', '\n');
    data["files"].push_back({{"name", path.filename().string()}, {"text", text}});
  }
  data["bytes"] = Json::array();
  for (const auto& [address, value, use, written, line, cycles] : profile.bytes) {
    data["bytes"].push_back({address, value, static_cast<int>(use), written, line, cycles.count});
  }
  data["activities"] = Json::array();
  for (const auto& [name, cycles] : profile.activities) {
    data["activities"].push_back({{"name", name}, {"cycles", cycles}});
  }
  const MachineSpecs& specs = profile.specs;
  data.update(
      {{"name", loaded.path.filename().string()},
       {"summary", sizeSummary(sizes)},
       {"machine", nameOf(specs.model)},
       {"cycles_per_line", specs.cyclesPerLine.count},
       {"aspect", specs.width * specs.pixelAspect / specs.height},
       {"picture", base64(media::encodePng(media::pictureOf(specs, profile.lastPicture)))}});
  return data;
}

}  // namespace

std::string sizePage(const launch::Loaded& loaded, const analysis::SizeBreakdown& sizes,
                     const analysis::Profile& profile) {
  // With no `<` in it, nothing that the user wrote can end the element that holds the data.
  std::string data;
  for (const char character :
       pageData(loaded, sizes, profile).dump(-1, ' ', false, Json::error_handler_t::replace)) {
    data += character == '<' ? std::string_view("\\u003c") : std::string_view(&character, 1);
  }
  constexpr std::string_view slot = "@DATA@";
  std::string page(embedded::sizePage());
  return page.replace(page.find(slot), slot.size(), data);
}

}  // namespace sizelab::report
