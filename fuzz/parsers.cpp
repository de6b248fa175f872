#include "assembler/assembler.hpp"
#include "data/formula.hpp"
#include "data/logo.hpp"
#include "data/number_file.hpp"
#include "formats/atari/xex.hpp"
#include "formats/dumps/readers.hpp"
#include "music/tune.hpp"
#include "release/rules.hpp"
#include "targets.hpp"

namespace sizelab::fuzz {

void assemble(Dialect dialect, ByteView input) {
  const auto [program, diagnostics] =
      assembler::assemble({"fuzz.asm", std::string(asText(input))}, {.dialect = dialect});
  for (const Diagnostic& diagnostic : diagnostics) {
    describe(diagnostic);
  }
  if (hasErrors(diagnostics)) return;
  assembler::listing(program);
  assembler::symbolFile(program);
  program.locate(program.entry);
}

void readDump(ByteView input) {
  constexpr int framesTried = 200;
  dumps::MusicFile file = dumps::readMusic(input, ".sap");
  if (const auto* sap = std::get_if<dumps::SapProgram>(&file)) {
    // Not run: to wait for an INIT that never returns would take all of the fuzzer's time.
    xex::read(sap->blocks, "fuzz.sap");
    return;
  }
  auto& dump = std::get<dumps::Dump>(file);
  if (dump.frames.size() > framesTried) music::cutFrames(dump, 0, framesTried);
  music::retuneForSpectrum(dump);
  const music::Tune tune = music::makeTune(dump, music::findLoop(dump));
  require(tune.loopStart >= 0 && tune.loopFrames() > 0, "a tune has a loop");
}

void readTable(ByteView input) {
  const std::string text(asText(input));
  if (text.starts_with('=')) {
    data::tabulate(text.substr(1), 4);
  } else if (text.starts_with('!')) {
    data::listLogos({data::letter(text.substr(1), 40)}, "logo");
  } else {
    data::readNumbers(input, "fuzz.txt");
  }
}

void readRules(ByteView input) { release::parseRules(asText(input), "fuzz.toml", Platform::Atari); }

}  // namespace sizelab::fuzz
