#include "report/size_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "support/text.hpp"

namespace sizelab::report {
namespace {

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

std::string lineTable(const SizeBreakdown& sizes) {
  std::string text;
  std::string_view file;
  for (const auto& [location, address, size] : sizes.lines) {
    if (location.file != file) {
      file = location.file;
      text +=
          fmt::format("{}Bytes  Address   Line  {}\n", text.empty() ? "" : "\n", printable(file));
    }
    text += fmt::format("{:5}  ${:04X}    {:5}  {}\n", size, address, location.line,
                        printable(location.lineText));
  }
  return text;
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

std::string toText(const SizeBreakdown& sizes) {
  std::string text;
  for (const auto table : {lineTable, labelTable, segmentTable, partTable}) {
    const std::string rows = table(sizes);
    if (!rows.empty()) text += rows + '\n';
  }
  return text + fmt::format("Total: {}\n", sizeSummary(sizes.size, sizes.limit));
}

Json toJson(const SizeBreakdown& sizes) {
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
  for (const auto& [location, address, size] : sizes.lines) {
    lines.push_back({{"file", location.file},
                     {"line", location.line},
                     {"address", address},
                     {"size", size},
                     {"text", location.lineText}});
  }
  return {{"size", sizes.size}, {"limit", orNull(sizes.limit)},
          {"parts", parts},     {"segments", segments},
          {"labels", labels},   {"lines", lines}};
}

}  // namespace sizelab::report
