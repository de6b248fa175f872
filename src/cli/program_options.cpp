#include "cli/program_options.hpp"

#include <fmt/format.h>
#include <tbb/global_control.h>

#include <limits>

#include "cli/console.hpp"
#include "cli/values.hpp"

namespace sizelab::cli {
namespace {

Setter addDefine(assembler::Options& assembly) {
  return [&assembly](const std::string& text) {
    const size_t equals = text.find('=');
    if (text.empty() || equals == 0) throw UsageError(fmt::format("`{}` has no name", text));
    assembly.defines.emplace_back(text.substr(0, equals),
                                  equals == std::string::npos ? "1" : text.substr(equals + 1));
  };
}

}  // namespace

Options ProgramOptions::around(const Options& own) {
  Options common{
      choiceOption("-m,--machine", launch.model, modelNames),
      choiceOption("--dialect", launch.assembly.dialect, dialectNames, "; else the source decides"),
      {.names = "-D,--define",
       .valueName = "NAME=VALUE",
       .help = "Define a symbol, as 1 if there is no value",
       .set = addDefine(launch.assembly),
       .repeatable = true},
      {.names = "-I,--include",
       .valueName = "DIR",
       .help = "Also look here for included files",
       .set = addPath(launch.assembly.includeFolders),
       .repeatable = true},
      {.names = "--rom",
       .valueName = "FILE",
       .help = "Your own ROM; several are joined in order",
       .set = addPath(launch.roms),
       .repeatable = true},
      {"--org", "ADDRESS", "Where a .bin file loads: 32768, 0x8000, '$8000' or '#8000'",
       setInteger(launch.origin, 0, addressSpaceSize - 1)},
      {"--entry", "ADDRESS", "Where a source or a .bin file starts",
       setInteger(launch.entry, 0, addressSpaceSize - 1)},
      {"--stereo", "", "Fit the Atari with a second POKEY", setFlag(launch.stereo)},
      {"--limit", "BYTES", "The size limit, in place of the source's own",
       setInteger(limit, 0, largestInputFile)},
      {"-j,--jobs", "N", "Threads, where work is shared out; default: all cores",
       [this](const std::string& text) {
         jobs = static_cast<int>(parseInteger(text, 1, 256));
         static const tbb::global_control threads(tbb::global_control::max_allowed_parallelism,
                                                  jobs);
       }},
      {"--seed", "N", "For searches; building and running need none",
       setInteger(seed, 0, std::numeric_limits<uint32_t>::max())},
  };
  Options all{{.names = "PROGRAM",
               .help = "A source, or .tap .tzx .sna .z80 .szx .xex .atr .bin",
               .set = setPath(path),
               .required = true}};
  all.insert(all.end(), own.begin(), own.end());
  for (Option& option : common) {
    option.group = commonOptions;
    all.push_back(std::move(option));
  }
  return all;
}

launch::Loaded ProgramOptions::load(Console& console) const {
  launch::Loaded loaded = launch::load(path, launch);
  if (limit) loaded.program.limit = limit;
  console.report(loaded.warnings);
  return loaded;
}

std::vector<Path> ProgramOptions::inputs(const launch::Loaded& loaded) const {
  std::vector<Path> files = launch.roms;
  files.push_back(path);
  for (const SourceFile& file : loaded.program.source.files) {
    files.push_back(file.path);
  }
  return files;
}

}  // namespace sizelab::cli
