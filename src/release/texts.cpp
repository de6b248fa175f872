#include "release/texts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/size.hpp"
#include "support/encoding.hpp"
#include "support/text.hpp"

namespace sizelab::release {
namespace {

std::string machineOf(const launch::Loaded& loaded) {
  constexpr std::array names{"ZX Spectrum 48K", "ZX Spectrum 128K",  "ZX Spectrum +2A/+3",
                             "Pentagon 128",    "Atari XL/XE (PAL)", "Atari XL/XE (NTSC)"};
  return fmt::format("{}{}", names[static_cast<int>(loaded.model)],
                     loaded.program.stereo ? ", stereo" : "");
}

std::string howToStart(const Description& description) {
  const std::string extension = extensionOf(description.programFile);
  if (extension == ".xex") return "load it with BASIC off (hold Option)";
  if (extension == ".atr") return "boot it with BASIC off (hold Option)";
  if (extension != ".tap" && extension != ".tzx") return "open it in an emulator";
  return description.loaded.model == Model::Zx48 ? "LOAD \"\"" : "choose the loader in the menu";
}

std::string withCrLf(std::string_view text) {
  std::string result;
  for (char previous = 0; const char character : text) {
    if (character != '\r' && character != '\n') result += character;
    if (character == '\r' || (character == '\n' && previous != '\r')) result += "\r\n";
    previous = character;
  }
  return result.ends_with('\n') ? result : result + "\r\n";
}

/// One `?` for each UTF-8 character.
std::string inAscii(std::string_view text) {
  std::string plain;
  for (const unsigned char byte : printable(text)) {
    if (byte < 0x80 || byte >= 0xC0) plain += byte <= '~' ? static_cast<char>(byte) : '?';
  }
  return plain;
}

}  // namespace

std::string infoText(const Description& description) {
  std::string text;
  const auto add = [&](std::string_view name, const std::string& value) {
    if (!value.empty()) text += fmt::format("{:9}{}\n", std::string(name) + ':', printable(value));
  };
  for (size_t index = 0; index < creditNames.size(); ++index) {
    add(creditNames[index], description.credits[index]);
  }
  text += '\n';
  add("machine", machineOf(description.loaded));
  add("size", counted(analysis::measureTotals(description.loaded).size, "byte"));
  add("run", fmt::format("{}: {}", description.programFile, howToStart(description)));
  add("build", description.buildCommand);
  if (!description.notes.empty()) text.append("\n").append(withoutByteOrderMark(description.notes));
  return withCrLf(text);
}

std::string fileIdDiz(const Description& description) {
  constexpr int inner = 41;
  const auto& [title, author, party, compo, contact] = description.credits;
  const std::string rule = fmt::format("+{:-^{}}+\n", "", inner + 2);
  std::string text = rule;
  for (const std::string& line : {title, author.empty() ? "" : "by " + author,
                                  counted(analysis::measureTotals(description.loaded).size, "byte"),
                                  machineOf(description.loaded), party, compo}) {
    if (!line.empty()) text += fmt::format("| {:^{}} |\n", inAscii(line).substr(0, inner), inner);
  }
  return withCrLf(text + rule);
}

}  // namespace sizelab::release
