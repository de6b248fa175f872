#include <algorithm>
#include <csignal>

#include "cli/fixture.hpp"
#include "testing/decoding.hpp"

namespace sizelab::cli {
namespace {

/// An X server of its own, with no window manager.
class Screen {
 public:
  Screen() {
    if (!eventually([&] { return test::readText(numberFile_).ends_with('\n'); })) {
      throw std::runtime_error("Xvfb did not start");
    }
  }
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen() {
    server_.signal(SIGTERM);
    server_.wait();
  }

  std::string setting() const { return "DISPLAY=:" + test::readLines(numberFile_).front(); }

  std::string xdotool(Words arguments) const {
    arguments.insert(arguments.begin(), {"env", setting(), "xdotool"});
    return Process(arguments).wait().output;
  }

  std::string onWindow(Words arguments) const {
    arguments.insert(arguments.begin(), {"search", "--name", "sizelab"});
    return xdotool(arguments);
  }

  /// Which of red, green and blue are lit at a point, as the Spectrum numbers its colours.
  int colourAt(int x, int y) const {
    const Colour colour = test::decodeColours(folder_ / "Xvfb_screen0").at(y * 640 + x);
    return (colour.blue > 127 ? 1 : 0) + (colour.red > 127 ? 2 : 0) + (colour.green > 127 ? 4 : 0);
  }

 private:
  test::ScratchFolder folder_;
  Path numberFile_ = folder_.write("number", "");
  Process server_{{"sh", "-c",
                   R"(exec Xvfb -displayfd 1 -noreset -screen 0 640x480x24 -fbdir "$0" >"$1")",
                   folder_.path(), numberFile_}};
};

/// Fills the screen with one colour and beeps, and turns white for good when Space is pressed.
std::string filling(int colour) {
  return " org $8000\n ld e," + std::to_string(colour) + R"(*8
frame: ld hl,$5800
fill: ld (hl),e
 ld a,l
 and 16
 out (254),a
 inc hl
 ld a,h
 cp $5B
 jr nz,fill
 ld a,$7F
 in a,(254)
 rra
 jr c,frame
 ld e,7*8
 jr frame
)";
}

class Window : public Cli {
 protected:
  Words playing(const Words& options) const {
    Words arguments{"run", "intro.asm", "--scale", "1"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    // Left to itself, libdbus starts a desktop bus for the new screen, and leaks in doing so.
    return commandLine(
        arguments, {screen.setting(), "DBUS_SESSION_BUS_ADDRESS=disabled:", "SDL_VIDEODRIVER=x11",
                    "SDL_RENDER_DRIVER=software", "SDL_FRAMEBUFFER_ACCELERATION=0",
                    "SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE=sound.raw"});
  }

  bool shows(int colour, int x = 320, int y = 240) const {
    return eventually([&] { return screen.colourAt(x, y) == colour; });
  }

  bool titled(const std::string& text) const {
    return eventually(
        [&] { return screen.onWindow({"getwindowname"}).find(text) != std::string::npos; });
  }

  Screen screen;
};

TEST_F(Window, PlaysFollowsSavesAndTakesKeys) {
  folder.write("intro.asm", filling(2));
  Process player(playing({}));
  ASSERT_TRUE(shows(2));
  EXPECT_TRUE(titled("intro.asm: 28 bytes"));

  folder.write("intro.asm", " org $8000\n jr nowhere\n");
  EXPECT_TRUE(titled("intro.asm:2: error"));
  EXPECT_TRUE(shows(0, 430, 240)) << "the error's panel";
  EXPECT_TRUE(shows(2, 320, 160)) << "the last good picture";
  folder.write("intro.asm", filling(4));
  EXPECT_TRUE(shows(4));

  screen.onWindow({"windowfocus", "--sync"});
  screen.xdotool({"key", "space"});
  EXPECT_TRUE(shows(7));
  screen.xdotool({"key", "F5"});
  EXPECT_TRUE(shows(4));

  // In a wide window the picture keeps its shape, between black bars.
  screen.onWindow({"windowmove", "%1", "0", "0", "windowsize", "%1", "640", "120"});
  EXPECT_TRUE(shows(4, 320, 60));
  EXPECT_TRUE(shows(0, 200, 60));

  screen.xdotool({"key", "Escape"});
  const ProcessResult result = player.wait();
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.errors, HasSubstr("nowhere"));
  const Bytes sound = readFile(folder / "sound.raw");
  EXPECT_GT(std::ranges::count_if(sound, [](uint8_t byte) { return byte != 0; }), 10000);
}

/// The border's colour is the number of the frame plus `added`, modulo 8.
std::string counting(int added) {
  return " org $8000\n ld a," + std::to_string(added + 1) +
         "\nframe: and 7\n out (254),a\n inc a\n halt\n jr frame\n";
}

TEST_F(Window, SeeksStepsAndReturnsToTheWatchedFrame) {
  const auto rests = [&](int frame, int added = 0) {
    return titled("paused at frame " + std::to_string(frame) + " ") &&
           shows((frame + added) % 8, 170, 240);
  };
  folder.write("intro.asm", counting(0));
  Process player(playing({"--from", "1001", "--paused"}));
  ASSERT_TRUE(rests(1002));
  screen.onWindow({"windowfocus", "--sync"});
  screen.xdotool({"key", "Prior"});
  EXPECT_TRUE(rests(752));
  screen.xdotool({"key", "F7"});
  EXPECT_TRUE(rests(751));
  screen.xdotool({"key", "Next", "F8", "F8"});
  EXPECT_TRUE(rests(1003));

  folder.write("intro.asm", counting(2));
  EXPECT_TRUE(rests(1003, 2));
  screen.xdotool({"key", "F12", "Escape"});
  EXPECT_EQ(player.wait().status, 0);
  sizelab({"render", "intro.asm", "--frames", "1003", "-o", "rendered.png"});
  EXPECT_EQ(contents("intro-1003.png"), contents("rendered.png"));
}

TEST_F(Cli, RunWithoutADisplayPointsToRender) {
  expectFailure(sizelab({"run", "intro.asm"}, {"SDL_VIDEODRIVER=x11", "DISPLAY="}), 1,
                "`sizelab render` needs no display");
}

}  // namespace
}  // namespace sizelab::cli
