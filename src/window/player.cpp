#include "window/player.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <thread>

#include "media/png.hpp"
#include "window/display.hpp"
#include "window/keyboard.hpp"
#include "window/overlay.hpp"
#include "window/speaker.hpp"

namespace sizelab::window {
namespace {

/// In the current folder: the program's name and the frame, and a count if that is taken.
Path screenshotName(const Path& program, Frames frame) {
  const std::string stem = fmt::format("{}-{}", program.stem().string(), frame.count);
  Path name = stem + ".png";
  std::error_code ignored;
  for (int count = 2; exists(name, ignored); ++count) {
    name = fmt::format("{}-{}.png", stem, count);
  }
  return name;
}

class Player {
 public:
  Player(LiveProgram& program, const PlayerOptions& options, Reporter report)
      : program_(program),
        playback_(program.playback()),
        report_(std::move(report)),
        display_(playback_.specs(), options.scale),
        showsFigures_(!options.fullScreen) {
    if (options.fullScreen) display_.toggleFullScreen();
    if (!speaker_.isOpen()) report_({{Severity::Warning, "no sound device: playing silently"}});
  }

  void run() {
    while (!closed_) {
      for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) closed_ = true;
        if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) handle(event.key);
      }
      const Playback::Sound sound = program_.advance();
      const MachineSpecs& specs = playback_.specs();
      if (!sound.followsOn) speaker_.fadeOut();
      speaker_.play(sound.samples, specs.soundChannels);
      display_.show(playback_.picture(), specs.pixelAspect, panels());
      display_.setTitle(title());
      waitForNextFrame(speaker_.pace() / specs.framesPerSecond());
    }
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::vector<Panel> panels() const {
    const bool hasNotice = Clock::now() < noticeEnd_;
    std::vector<Panel> shown;
    if (showsFigures_) shown.push_back(sizePanel(program_));
    if (showsFigures_ || hasNotice) {
      shown.push_back(playbackPanel(playback_, hasNotice ? notice_ : ""));
    }
    if (showsKeys_) {
      shown.push_back(keysPanel());
    } else if (!program_.errors().empty()) {
      shown.push_back(errorPanel(program_.errors()));
    }
    return shown;
  }

  std::string title() const {
    const bool rests = playback_.controls.paused && !playback_.isSeeking();
    return fmt::format("{}{} - sizelab", program_.status(),
                       rests ? fmt::format(" - paused at frame {}", playback_.frame().count) : "");
  }

  void handle(const SDL_KeyboardEvent& event) {
    const bool down = event.state == SDL_PRESSED;
    const SDL_Keysym& key = event.keysym;
    if (key.sym == SDLK_F9) playback_.controls.fastForward = down;
    if (down && obeySeek(key)) return;
    if (event.repeat != 0 || (down && obey(key))) return;
    if (const auto emulated = machineKey(key)) playback_.setKey(*emulated, down);
  }

  /// These keys repeat. False if it is not one of them.
  bool obeySeek(const SDL_Keysym& key) {
    const bool steps = key.sym == SDLK_F7 || key.sym == SDLK_F8;
    if (!steps && key.sym != SDLK_PAGEUP && key.sym != SDLK_PAGEDOWN) return false;
    const int seconds = (key.mod & KMOD_ALT) != 0 ? 60 : 5;
    const int64_t frames = steps ? 1 : seconds * std::lround(playback_.specs().framesPerSecond());
    playback_.controls.paused = playback_.controls.paused || steps;
    playback_.seekBy({key.sym == SDLK_F7 || key.sym == SDLK_PAGEUP ? -frames : frames});
    return true;
  }

  /// False if the key is not one of the window's own.
  bool obey(const SDL_Keysym& key) {
    Controls& controls = playback_.controls;
    const bool alt = (key.mod & KMOD_LALT) != 0;
    if (alt && key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_4) {
      controls.muted ^= 1 << (key.scancode - SDL_SCANCODE_1);
      return true;
    }
    switch ((key.mod & KMOD_ALT) != 0 && key.sym == SDLK_RETURN ? SDLK_F11 : key.sym) {
      case SDLK_ESCAPE: closed_ = !std::exchange(showsKeys_, false); break;
      case SDLK_F1: showsKeys_ = !showsKeys_; break;
      case SDLK_F5: playback_.restart(); break;
      case SDLK_F6:
      case SDLK_PAUSE: controls.paused = !controls.paused; break;
      case SDLK_HOME: controls.stays = !controls.stays; break;
      case SDLK_END:
        controls.mark = {controls.mark.count > 0 ? 0 : playback_.frame().count - 1};
        break;
      case SDLK_F10: showsFigures_ = !showsFigures_; break;
      case SDLK_F11: display_.toggleFullScreen(); break;
      case SDLK_F12: takeScreenshot(); break;
      default: return false;
    }
    return true;
  }

  void takeScreenshot() {
    if (playback_.picture().pixels.empty()) return;
    const Path name = screenshotName(program_.path(), playback_.frame());
    Diagnostics outcome{{Severity::Note, fmt::format("saved {}", name.string())}};
    try {
      writeFile(name, media::encodePng(playback_.picture()));
    } catch (const InputError& error) {
      outcome = error.diagnostics();
    }
    report_(outcome);
    notice_ = outcome.front().message;
    noticeEnd_ = Clock::now() + std::chrono::seconds(3);
  }

  /// A short delay is made up for; after a long one, such as a slow build, time starts afresh.
  void waitForNextFrame(double seconds) {
    constexpr std::chrono::milliseconds longestCatchUp{50};
    due_ += std::chrono::round<Clock::duration>(std::chrono::duration<double>(seconds));
    if (Clock::now() - due_ > longestCatchUp) due_ = Clock::now();
    std::this_thread::sleep_until(due_);
  }

  LiveProgram& program_;
  Playback& playback_;
  Reporter report_;
  Display display_;
  Speaker speaker_;
  Clock::time_point due_ = Clock::now();
  std::string notice_;
  Clock::time_point noticeEnd_;
  bool showsFigures_;
  bool showsKeys_ = false;
  bool closed_ = false;
};

}  // namespace

void play(LiveProgram& program, const PlayerOptions& options, const Reporter& report) {
  Player(program, options, report).run();
}

}  // namespace sizelab::window
