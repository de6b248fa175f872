#include "window/overlay.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "report/size_report.hpp"

namespace sizelab::window {
namespace {

struct KeyHelp {
  const char* keys;
  const char* action;
};

constexpr auto keyHelp = std::to_array<KeyHelp>({
    {"F1", "List these keys"},
    {"F5", "Restart"},
    {"F6, Pause", "Pause; a save returns to this frame"},
    {"F7, F8", "A frame back, forward"},
    {"PgUp, PgDn", "5 seconds back, forward; with Alt, 60"},
    {"F9 (hold)", "Fast-forward"},
    {"Home", "Keep the place after a save, or not"},
    {"End", "Restart from here from now on, or not"},
    {"Alt+1 to 4", "Mute a channel"},
    {"F10", "Hide the figures"},
    {"F11, Alt+Enter", "Full screen"},
    {"F12", "Screenshot"},
    {"Esc", "Close"},
    {"F2 F3 F4 `", "Atari: Option, Select, Start, Esc"},
    {"Shift, Ctrl", "Spectrum: Caps Shift, Symbol Shift"},
});

Ink inkFor(int size, std::optional<int> limit) {
  if (!limit) return Ink::Plain;
  return size <= *limit ? Ink::Good : Ink::Bad;
}

Phrase change(int bytes) {
  return {fmt::format("({:+})", bytes), bytes > 0 ? Ink::Notable : Ink::Good};
}

Line partsLine(const LiveProgram& program) {
  Line line;
  for (const auto& [name, size, budget] : program.sizes().parts) {
    line.push_back({fmt::format("{} {}{}", name, size, budget ? fmt::format("/{}", *budget) : ""),
                    budget ? inkFor(size, budget) : Ink::Dim});
    if (const auto& earlier = program.earlierSizes()) {
      const auto before = std::ranges::find(earlier->parts, name, &analysis::PartSize::name);
      const int grown = size - (before != earlier->parts.end() ? before->size : 0);
      if (grown != 0) line.push_back(change(grown));
    }
    line.back().text += ' ';
  }
  return line;
}

Line controlsLine(const Playback& playback) {
  const Controls& controls = playback.controls;
  Line line;
  const auto add = [&](bool holds, const std::string& text) {
    if (holds) line.push_back({text + ' ', Ink::Notable});
  };
  add(playback.isSeeking(), fmt::format("seeking: {}", playback.timeline().position().count));
  add(controls.paused, "paused");
  add(controls.fastForward, "fast-forward");
  add(controls.stays, "a save keeps the place");
  add(controls.mark > Frames{}, fmt::format("restarts at frame {}", controls.mark.count + 1));
  constexpr std::array spectrumChannels{"A", "B", "C", "beeper"};
  constexpr std::array atariChannels{"1", "2", "3", "4"};
  const bool isAtari = playback.specs().soundChip == SoundChip::Pokey;
  for (int bit = 0; const char* channel : isAtari ? atariChannels : spectrumChannels) {
    add((controls.muted >> bit++ & 1) != 0, fmt::format("{} muted", channel));
  }
  return line;
}

}  // namespace

Panel sizePanel(const LiveProgram& program) {
  const analysis::SizeBreakdown& sizes = program.sizes();
  Line total{{program.path().filename().string() + ' '},
             {report::sizeSummary(sizes.size, sizes.limit), inkFor(sizes.size, sizes.limit)}};
  if (const auto& earlier = program.earlierSizes())
    total.push_back(change(sizes.size - earlier->size));
  Panel panel{Panel::Place::Top, {total}};
  if (sizes.parts.size() > 1 || (!sizes.parts.empty() && sizes.parts.front().budget)) {
    panel.lines.push_back(partsLine(program));
  }
  return panel;
}

Panel playbackPanel(const Playback& playback, const std::string& notice) {
  const int64_t frame = playback.frame().count;
  const auto seconds =
      static_cast<int>(static_cast<double>(frame) / playback.specs().framesPerSecond());
  Line line{{"F1 keys ", Ink::Dim},
            {std::string(nameOf(playback.specs().model)) + ' ', Ink::Dim},
            {fmt::format("{}:{:02}  frame {} ", seconds / 60, seconds % 60, frame)}};
  if (const auto rate = playback.updatesPerSecond()) {
    line.push_back({fmt::format("{:.1f} updates/s", *rate)});
  }
  Panel panel{Panel::Place::Bottom};
  if (!notice.empty()) panel.lines.push_back({{notice}});
  if (const Line controls = controlsLine(playback); !controls.empty()) {
    panel.lines.push_back(controls);
  }
  panel.lines.push_back(line);
  return panel;
}

Panel errorPanel(const Diagnostics& errors) {
  constexpr size_t mostShown = 3;
  Panel panel{Panel::Place::Middle};
  for (const Diagnostic& error : std::span(errors).first(std::min(errors.size(), mostShown))) {
    if (!panel.lines.empty()) panel.lines.emplace_back();
    std::istringstream text(describe({Severity::Error, error.message, error.location, error.help}));
    Ink ink = Ink::Bad;
    for (std::string line; std::getline(text, line); ink = Ink::Plain) {
      panel.lines.push_back({{line, ink}});
    }
  }
  if (errors.size() > mostShown) {
    panel.lines.push_back({{fmt::format("and {} more", errors.size() - mostShown), Ink::Dim}});
  }
  return panel;
}

Panel keysPanel() {
  Panel panel{Panel::Place::Middle};
  for (const auto& [keys, action] : keyHelp) {
    panel.lines.push_back({{fmt::format("{:15}", keys), Ink::Notable}, {action}});
  }
  return panel;
}

std::string describeKeys() {
  std::string text;
  for (const auto& [keys, action] : keyHelp) {
    text += fmt::format("  {:17}{}\n", keys, action);
  }
  return text;
}

}  // namespace sizelab::window
