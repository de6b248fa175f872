#include <algorithm>
#include <cstdio>
#include <exception>

#include "measure.hpp"
#include "testing/folders.hpp"

int main(int argc, char** argv) try {
  using namespace sizelab;
  using test::projectFile;
  if (argc < 2)
    throw std::runtime_error("usage: benchmarks SIZELAB [commands] [emulation] [search]");
  const Path sizelab = std::filesystem::absolute(argv[1]);
  const auto isWanted = [&](std::string_view part) {
    return argc == 2 || std::count(argv + 2, argv + argc, part) > 0;
  };
  if (isWanted("commands")) bench::benchmarkCommands(sizelab);
  if (isWanted("emulation")) {
    bench::benchmarkSpectrum(
        sizelab,
        {projectFile("intros/blueprint/blueprint.asm"), projectFile("bench/programs/pixels.asm"),
         projectFile("bench/programs/raster.asm"), projectFile("bench/programs/calculator.asm")});
    bench::benchmarkAtari(
        sizelab, {projectFile("intros/dash/floor.asm"), projectFile("bench/programs/bars.asm")});
  }
  if (isWanted("search")) bench::benchmarkSearch(sizelab, projectFile("bench/programs/draft.asm"));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
