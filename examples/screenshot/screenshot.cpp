// Assembles or loads an intro, plays it for 250 frames and saves the last picture.

#include <iostream>

#include "launch/launch.hpp"
#include "media/png.hpp"

int main(int argc, char** argv) {
  using namespace sizelab;
  if (argc != 3) {
    std::cerr << "usage: screenshot PROGRAM OUT.png\n";
    return 2;
  }
  try {
    const launch::Loaded loaded = launch::load(argv[1]);
    const std::unique_ptr<Machine> machine = launch::start(loaded).machine;
    machine->skip(Frames{249});
    const Frame last = machine->runFrame({.picture = true, .sound = false});
    writeFile(argv[2], media::encodePng(media::pictureOf(machine->specs(), last.pixels)));
    std::cout << loaded.program.size() << " bytes on the " << nameOf(loaded.model) << '\n';
  } catch (const InputError& error) {
    for (const Diagnostic& diagnostic : error.diagnostics()) {
      std::cerr << describe(diagnostic);
    }
    return 1;
  }
}
