#include "report/size_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/text.hpp"

namespace sizelab::report {
namespace {

using analysis::Profile;
using analysis::SizeBreakdown;

std::string against(int size, int limit) {
  return size <= limit ? fmt::format("{} free of {}", limit - size, limit)
                       : fmt::format("{} over {}", size - limit, limit);
}

std::string bar(int size, int total) {
  constexpr int fullWidth = 24;
  const double share = static_cast<double>(size) / std::max(total, 1);
  return fmt::format("{:5.1f}%  {:{}}", share * 100,
                     std::string(static_cast<size_t>(std::ceil(share * fullWidth)), '#'),
                     fullWidth);
}

double percentOfRun(int64_t cycles, const Profile& profile) {
  return 100 * static_cast<double>(cycles) / static_cast<double>(profile.total().count);
}

std::string measuredColumns(const analysis::LineProfile& line, const Profile& profile) {
  if (line.runs == 0) return fmt::format("{:>9}{:18}", line.unusedBytes > 0 ? "unused" : "", "");
  return fmt::format("{:9} {:8.1f} {:6.1f}% ", line.runs,
                     static_cast<double>(line.cycles.count) / static_cast<double>(line.runs),
                     percentOfRun(line.cycles.count, profile));
}

std::string lineTable(const SizeBreakdown& sizes, const Profile* profile) {
  std::string text;
  std::string_view file;
  for (size_t index = 0; const auto& [location, address, size, bits] : sizes.lines) {
    if (location.file != file) {
      file = location.file;
      text += fmt::format("{}Bytes  {}Address  {} Line  {}\n", text.empty() ? "" : "\n",
                          sizes.packedSize ? "   Bits  " : "",
                          profile != nullptr ? "     Runs   Cycles    Time " : "", printable(file));
    }
    text +=
        fmt::format("{:5}  {}${:04X}    {}{:5}  {}\n", size,
                    sizes.packedSize ? fmt::format("{:7.1f}  ", bits) : "", address,
                    profile != nullptr ? measuredColumns(profile->lines[index++], *profile) : "",
                    location.line, printable(location.lineText));
  }
  return text;
}

int64_t cyclesOf(const analysis::Activity& activity) {
  return std::reduce(activity.cyclesByScanline.begin(), activity.cyclesByScanline.end());
}

/// Runs of neighbouring bytes that were never executed or read.
std::vector<analysis::SegmentSize> unusedStretches(const Profile& profile) {
  std::vector<analysis::SegmentSize> stretches;
  for (const analysis::ByteProfile& byte : profile.bytes) {
    if (byte.use != analysis::Use::None) continue;
    if (stretches.empty() || stretches.back().address + stretches.back().size != byte.address) {
      stretches.push_back({byte.address});
    }
    ++stretches.back().size;
  }
  return stretches;
}

std::string runSummary(const Profile& profile) {
  constexpr size_t mostListed = 8;
  std::string text =
      fmt::format("In {} frames on the {}:\n", profile.length.count, nameOf(profile.specs.model));
  for (const analysis::Activity& activity : profile.activities) {
    const double percent = percentOfRun(cyclesOf(activity), profile);
    if (percent < 0.05) continue;
    text += fmt::format("{:7.1f}% of the time  {}\n", percent, printable(activity.name));
  }
  if (profile.updatesPerSecond) {
    text += fmt::format("  {:.1f} updates a second at the end\n", *profile.updatesPerSecond);
  }
  int unused = 0;
  std::vector<std::string> listed;
  for (const auto& [address, size, bank] : unusedStretches(profile)) {
    unused += size;
    listed.push_back(size == 1 ? fmt::format("${:04X}", address)
                               : fmt::format("${:04X}-${:04X}", address, address + size - 1));
  }
  if (listed.size() > mostListed) {
    listed.resize(mostListed);
    listed.emplace_back("and more");
  }
  if (profile.bytes.empty()) return text;
  return text + fmt::format("  {} never executed or read{}{}\n", counted(unused, "byte"),
                            unused > 0 ? ": " : "", fmt::join(listed, ", "));
}

void addProfile(Json& json, const Profile& profile) {
  for (size_t index = 0; const auto& [runs, cycles, unusedBytes] : profile.lines) {
    json["lines"][index++].update(
        {{"runs", runs}, {"cycles", cycles.count}, {"unused", unusedBytes}});
  }
  Json unused = Json::array();
  for (const auto& [address, size, bank] : unusedStretches(profile)) {
    unused.push_back({{"address", address}, {"size", size}});
  }
  json.update({{"frames", profile.length.count},
               {"cycles", profile.total().count},
               {"updates_per_second", orNull(profile.updatesPerSecond)},
               {"unused", unused}});
}

std::string labelTable(const SizeBreakdown& sizes) {
  if (sizes.labels.size() < 2) return "";
  std::string text = fmt::format("Bytes  Address  {:32}  Label\n", " Share");
  for (const auto& [name, address, size] : sizes.labels) {
    text += fmt::format("{:5}  ${:04X}    {}  {}\n", size, address, bar(size, sizes.size),
                        printable(name));
  }
  return text;
}

std::string segmentTable(const SizeBreakdown& sizes) {
  if (sizes.segments.size() < (sizes.lines.empty() ? 1 : 2)) return "";
  std::string text = "Bytes  Segment\n";
  for (const auto& [address, size, bank] : sizes.segments) {
    text += fmt::format("{:5}  ${:04X}-${:04X}{}\n", size, address, address + size - 1,
                        bank ? fmt::format(" in bank {}", *bank) : "");
  }
  return text;
}

std::string partTable(const SizeBreakdown& sizes) {
  std::string text = fmt::format("Bytes  {:41}  Part\n", " Share");
  for (const auto& [name, size, budget] : sizes.parts) {
    text += fmt::format("{:5}  {:41}  {}{}\n", size, bar(size, sizes.size), printable(name),
                        budget ? ", " + against(size, *budget) : "");
  }
  return text;
}

}  // namespace

std::string sizeSummary(int size, std::optional<int> limit) {
  return counted(size, "byte") + (limit ? ", " + against(size, *limit) : "");
}

std::string sizeSummary(const SizeBreakdown& sizes) {
  if (!sizes.packedSize) return sizeSummary(sizes.size, sizes.limit);
  return fmt::format("{}; packed, {}", counted(sizes.size, "byte"),
                     sizeSummary(*sizes.packedSize, sizes.limit));
}

std::string toText(const SizeBreakdown& sizes, const Profile* profile) {
  std::string text;
  for (const std::string& rows :
       {lineTable(sizes, profile), labelTable(sizes), segmentTable(sizes), partTable(sizes),
        profile != nullptr ? runSummary(*profile) : ""}) {
    if (!rows.empty()) text += rows + '\n';
  }
  return text + fmt::format("Total: {}\n", sizeSummary(sizes));
}

Json toJson(const SizeBreakdown& sizes, const Profile* profile) {
  Json parts = Json::array();
  for (const auto& [name, size, budget] : sizes.parts) {
    parts.push_back({{"name", name}, {"size", size}, {"budget", orNull(budget)}});
  }
  Json segments = Json::array();
  for (const auto& [address, size, bank] : sizes.segments) {
    segments.push_back({{"address", address}, {"size", size}, {"bank", orNull(bank)}});
  }
  Json labels = Json::array();
  for (const auto& [name, address, size] : sizes.labels) {
    labels.push_back({{"name", name}, {"address", address}, {"size", size}});
  }
  Json lines = Json::array();
  for (const auto& [location, address, size, bits] : sizes.lines) {
    lines.push_back({{"file", location.file},
                     {"line", location.line},
                     {"address", address},
                     {"size", size},
                     {"text", location.lineText}});
    if (sizes.packedSize) lines.back()["bits"] = std::round(bits * 100) / 100;
  }
  Json json{{"size", sizes.size}, {"limit", orNull(sizes.limit)},
            {"parts", parts},     {"segments", segments},
            {"labels", labels},   {"lines", lines}};
  if (sizes.packedSize) json["packed_size"] = *sizes.packedSize;
  if (profile != nullptr) addProfile(json, *profile);
  return json;
}

}  // namespace sizelab::report
