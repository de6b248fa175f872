#include "window/player.hpp"

#include <chrono>
#include <thread>

#include "window/display.hpp"
#include "window/keyboard.hpp"
#include "window/speaker.hpp"

namespace sizelab::window {
namespace {

class Player {
 public:
  Player(LiveProgram& program, const PlayerOptions& options)
      : program_(program), display_(program.machine().specs(), options.scale) {
    if (options.fullScreen) display_.toggleFullScreen();
  }

  bool hasSound() const { return speaker_.isOpen(); }

  void run() {
    while (!closed_) {
      for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        handle(event);
      }
      program_.followFiles();
      const MachineSpecs& specs = program_.machine().specs();
      const Frame frame = program_.runFrame();
      speaker_.play(frame.samples, specs.soundChannels);
      display_.show(specs, frame.pixels);
      display_.setTitle(program_.status() + " - sizelab");
      keyboard_.endFrame(program_.machine());
      waitForNextFrame(speaker_.pace() / specs.framesPerSecond());
    }
  }

 private:
  using Clock = std::chrono::steady_clock;

  void handle(const SDL_Event& event) {
    if (event.type == SDL_QUIT) closed_ = true;
    if ((event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) || event.key.repeat != 0) return;
    if (event.type == SDL_KEYUP || !obey(event.key.keysym)) {
      keyboard_.handle(event.key, program_.machine());
    }
  }

  /// False if the key is not one of the window's own.
  bool obey(const SDL_Keysym& key) {
    const bool altEnter = key.sym == SDLK_RETURN && (key.mod & KMOD_ALT) != 0;
    switch (altEnter ? SDLK_F11 : key.sym) {
      case SDLK_ESCAPE: closed_ = true; return true;
      case SDLK_F5: program_.restart(); return true;
      case SDLK_F11: display_.toggleFullScreen(); return true;
      default: return false;
    }
  }

  /// A short delay is made up for; after a long one, such as a slow build, time starts afresh.
  void waitForNextFrame(double seconds) {
    constexpr std::chrono::milliseconds longestCatchUp{50};
    due_ += std::chrono::round<Clock::duration>(std::chrono::duration<double>(seconds));
    if (Clock::now() - due_ > longestCatchUp) due_ = Clock::now();
    std::this_thread::sleep_until(due_);
  }

  LiveProgram& program_;
  Display display_;
  Speaker speaker_;
  Keyboard keyboard_;
  Clock::time_point due_ = Clock::now();
  bool closed_ = false;
};

}  // namespace

void play(LiveProgram& program, const PlayerOptions& options, const Reporter& report) {
  Player player(program, options);
  if (!player.hasSound()) report({{Severity::Warning, "no sound device: playing silently"}});
  player.run();
}

}  // namespace sizelab::window
