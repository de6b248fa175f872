#include <fmt/format.h>

#include <map>

#include "assembler/assembler.hpp"

namespace sizelab::assembler {
namespace {

constexpr size_t bytesPerRow = 4;

std::vector<std::string_view> linesOf(std::string_view text) {
  const std::string_view ends = lineEndsOf(text);
  if (text.starts_with(byteOrderMark)) text.remove_prefix(byteOrderMark.size());
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const size_t end = std::min(text.find_first_of(ends), text.size());
    lines.push_back(text.substr(0, end));
    text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
  }
  return lines;
}

/// "8000  3E 01" for each few bytes of these placements. Padding takes one row.
std::vector<std::string> rowsOf(const Program& program, const std::vector<const Placement*>& all) {
  std::vector<std::string> rows;
  for (const Placement* placement : all) {
    const Segment& segment = program.segments[placement->segment];
    const ByteView bytes =
        ByteView(segment.bytes).subspan(placement->address - segment.address, placement->size);
    if (placement->kind == Placement::Kind::Padding && bytes.size() > bytesPerRow) {
      rows.push_back(
          fmt::format("{:04X}  {:02X} x {}", placement->runAddress, bytes[0], bytes.size()));
      continue;
    }
    for (size_t offset = 0; offset < bytes.size(); offset += bytesPerRow) {
      const ByteView row = bytes.subspan(offset, std::min(bytesPerRow, bytes.size() - offset));
      rows.push_back(
          fmt::format("{:04X}  {:02X}", placement->runAddress + offset, fmt::join(row, " ")));
    }
  }
  return rows;
}

}  // namespace

std::string listing(const Program& program) {
  std::map<std::pair<int, int>, std::vector<const Placement*>> byLine;
  for (const Placement& placement : program.source.placements) {
    const SourcePlace place = placement.call.value_or(placement.place);
    byLine[{place.file, place.line}].push_back(&placement);
  }
  std::string text;
  int fileNumber = 0;
  for (const SourceFile& file : program.source.files) {
    if (fileNumber > 0 && !file.text.empty()) text += fmt::format("\n; {}\n", file.path.string());
    int lineNumber = 0;
    for (const std::string_view line : linesOf(file.text)) {
      const auto found = byLine.find({fileNumber, ++lineNumber});
      const auto rows =
          found == byLine.end() ? std::vector{std::string()} : rowsOf(program, found->second);
      text += line.empty() ? fmt::format("{:5}\n", lineNumber)
                           : fmt::format("{:5} {:17} {}\n", lineNumber, rows.front(), line);
      for (const std::string& row : std::span(rows).subspan(1)) {
        text += fmt::format("      {}\n", row);
      }
    }
    ++fileNumber;
  }
  return text;
}

std::string symbolFile(const Program& program) {
  std::string text;
  for (const Symbol& symbol : program.source.symbols) {
    const std::string_view sign = symbol.value < 0 ? "-" : "";
    const auto size = static_cast<uint32_t>(
        symbol.value < 0 ? 0 - static_cast<uint64_t>(symbol.value) : symbol.value);
    text += fmt::format("{} equ {}${:04X}\n", symbol.name, sign, size);
  }
  return text;
}

}  // namespace sizelab::assembler
