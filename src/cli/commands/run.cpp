#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/program_options.hpp"
#include "cli/values.hpp"
#include "recording/recording.hpp"
#include "window/overlay.hpp"
#include "window/player.hpp"

namespace sizelab::cli {
namespace {

class Run : public Command {
 public:
  Usage usage() override {
    return {"run", "Play in a window with sound, and rebuild on every save",
            program_.around({
                {"--from", "N", "Leave the first N frames out, at the start and after each save",
                 setInteger(controls_.mark.count, 0, recording::longestRun.count)},
                {"--stay", "", "After a save, return to the frame being watched",
                 setFlag(controls_.stays)},
                {"--paused", "", "Start paused", setFlag(controls_.paused)},
                {"--scale", "N", "The window's first size; default: 3",
                 setInteger(player_.scale, 1, 16)},
                {"--full-screen", "", "Start on the whole screen, without the figures",
                 setFlag(player_.fullScreen)},
            }),
            "Keys:\n" + window::describeKeys() + R"(
Examples:
  sizelab run intro.asm
  sizelab run intro.asm --from 3000
  sizelab run intro.tap --machine pentagon --full-screen)"};
  }

  void run(Console& console) override {
    const window::Reporter show = [&](const Diagnostics& news) { console.show(news); };
    window::LiveProgram program(program_.path, program_.launch, program_.limit, controls_, show);
    window::play(program, player_, show);
  }

 private:
  ProgramOptions program_;
  window::Controls controls_;
  window::PlayerOptions player_;
};

}  // namespace

std::unique_ptr<Command> runCommand() { return std::make_unique<Run>(); }

}  // namespace sizelab::cli
