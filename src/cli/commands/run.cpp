#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/program_options.hpp"
#include "cli/values.hpp"
#include "window/player.hpp"

namespace sizelab::cli {
namespace {

class Run : public Command {
 public:
  Usage usage() override {
    return {"run", "Play in a window with sound, and rebuild on every save",
            program_.around({
                {"--scale", "N", "The window's first size; default: 3",
                 setInteger(player_.scale, 1, 16)},
                {"--full-screen", "", "Start on the whole screen", setFlag(player_.fullScreen)},
            }),
            R"(Keys:
  Esc               Close
  F5                Restart
  F11, Alt+Enter    Full screen
  F1 F2 F3 F4       The Atari's Esc, Option, Select and Start
  Shift, Ctrl       The Spectrum's Caps Shift and Symbol Shift

Examples:
  sizelab run intro.asm
  sizelab run intro.tap --machine pentagon --full-screen)"};
  }

  void run(Console& console) override {
    const window::Reporter show = [&](const Diagnostics& news) { console.show(news); };
    window::LiveProgram program(program_.path, program_.launch, program_.limit, show);
    window::play(program, player_, show);
  }

 private:
  ProgramOptions program_;
  window::PlayerOptions player_;
};

}  // namespace

std::unique_ptr<Command> runCommand() { return std::make_unique<Run>(); }

}  // namespace sizelab::cli
