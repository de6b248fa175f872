#include "codec/source_template.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "assembler/assembler.hpp"

namespace sizelab::codec {
namespace {

std::string withCommentAligned(const std::string& line) {
  constexpr int commentColumn = 40;
  const size_t comment = line.find(';');
  if (comment == 0 || comment == std::string::npos || line.find('\n') != std::string::npos) {
    return line;
  }
  const std::string code = line.substr(0, line.find_last_not_of(' ', comment - 1) + 1);
  return fmt::format("{:<{}} {}", code, commentColumn - 1, line.substr(comment));
}

std::string filledIn(std::string_view line, const Fields& fields) {
  std::string filled;
  for (size_t open = line.find('{'); open != std::string_view::npos; open = line.find('{')) {
    const size_t close = line.find('}');
    filled += line.substr(0, open);
    filled += fields.texts.at(std::string(line.substr(open + 1, close - open - 1)));
    line.remove_prefix(close + 1);
  }
  return withCommentAligned(filled.append(line));
}

}  // namespace

std::string expand(std::string_view pattern, const Fields& fields) {
  std::string source;
  std::vector<bool> conditions;
  while (!pattern.empty()) {
    const std::string_view line = pattern.substr(0, pattern.find('\n'));
    pattern.remove_prefix(std::min(line.size() + 1, pattern.size()));
    if (line.starts_with("#if ")) {
      const bool negated = line[4] == '!';
      conditions.push_back(fields.flags.at(std::string(line.substr(negated ? 5 : 4))) != negated);
    } else if (line == "#else") {
      conditions.back().flip();
    } else if (line == "#end") {
      conditions.pop_back();
    } else if (std::ranges::count(conditions, false) == 0) {
      source += filledIn(line, fields);
      source += source.ends_with('\n') && !line.empty() ? "" : "\n";
    }
  }
  return source;
}

std::string hexByte(int value) { return fmt::format("${:02X}", lowByte(value)); }
std::string hexWord(int value) { return fmt::format("${:04X}", value & 0xFFFF); }

std::string dataLines(Platform platform, ByteView bytes) {
  constexpr size_t bytesPerLine = 16;
  std::vector<std::string> lines;
  for (size_t first = 0; first < bytes.size(); first += bytesPerLine) {
    const ByteView line = bytes.subspan(first, std::min(bytesPerLine, bytes.size() - first));
    lines.push_back(fmt::format("        {} ${:02X}", platform == Platform::Atari ? "dta" : "db",
                                fmt::join(line, ",$")));
  }
  return fmt::to_string(fmt::join(lines, "\n"));
}

Program assembleAt(uint16_t origin, const std::string& source, Platform platform) {
  assembler::Assembly assembly = assembler::assemble(
      {"generated.asm", fmt::format("        org {}\n{}", hexWord(origin), source)},
      {.dialect = platform == Platform::Atari ? Dialect::Mads : Dialect::Sjasmplus});
  for (const Diagnostic& diagnostic : assembly.diagnostics) {
    if (diagnostic.severity == Severity::Error) throw std::logic_error(describe(diagnostic));
  }
  return std::move(assembly.program);
}

uint16_t addressOf(const Program& program, std::string_view symbol) {
  return program.source.symbolNamed(symbol)->value;
}

}  // namespace sizelab::codec
