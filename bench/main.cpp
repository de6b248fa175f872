#include <cstdio>
#include <exception>

#include "measure.hpp"
#include "testing/folders.hpp"

/// Usage: benchmarks SIZELAB [SPECTRUM_PROGRAM...]. Programs, if given, replace the project's own.
int main(int argc, char** argv) try {
  using namespace sizelab;
  if (argc < 2) throw std::runtime_error("usage: benchmarks SIZELAB [SPECTRUM_PROGRAM...]");
  const Path sizelab = argv[1];
  std::vector<Path> programs(argv + 2, argv + argc);
  if (programs.empty()) {
    for (const char* name : {"intros/blueprint/blueprint.asm", "bench/programs/pixels.asm",
                             "bench/programs/raster.asm", "bench/programs/calculator.asm"}) {
      programs.push_back(test::projectFile(name));
    }
  }
  bench::benchmarkStartUp(sizelab, programs.front());
  bench::benchmarkSpectrum(sizelab, programs);
  if (argc > 2) return 0;
  bench::benchmarkAtari(sizelab, {test::projectFile("intros/dash/floor.asm"),
                                  test::projectFile("bench/programs/bars.asm")});
  bench::benchmarkSearch(sizelab, test::projectFile("bench/programs/draft.asm"));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
