#include "launch/launch.hpp"

#include <fmt/format.h>

#include "formats/atari/xex.hpp"
#include "launch/atari.hpp"
#include "launch/spectrum.hpp"

namespace sizelab::launch {
namespace {

std::string_view platformName(Platform platform) {
  return platform == Platform::Atari ? "Atari" : "Spectrum";
}

Loaded loadSource(const Path& path, const Options& options) {
  assembler::Options settings = options.assembly;
  if (options.model) settings.platform = platformOf(*options.model);
  assembler::Assembly assembly =
      assembler::assemble({path, std::string(asText(readFile(path)))}, settings);
  if (hasErrors(assembly.diagnostics)) throw InputError(std::move(assembly.diagnostics));
  return {.path = path,
          .program = std::move(assembly.program),
          .warnings = std::move(assembly.diagnostics)};
}

Loaded loadBinary(const Path& path, const Options& options) {
  if (!options.origin) {
    throw InputError("a .bin file does not say where it loads", path.string(),
                     "give --org ADDRESS, and --machine unless it is for the zx128");
  }
  const Segment segment{.address = *options.origin, .bytes = readFile(path)};
  if (segment.bytes.empty()) throw InputError("this file is empty", path.string());
  if (segment.end() > addressSpaceSize) {
    throw InputError(
        fmt::format("{} bytes from ${:04X} run past $FFFF", segment.bytes.size(), segment.address),
        path.string());
  }
  return {.path = path,
          .program = {.platform = platformOf(options.model.value_or(Model::Zx128)),
                      .segments = {segment},
                      .entry = segment.address}};
}

Loaded loadFile(const Path& path, const Options& options) {
  const std::string extension = extensionOf(path);
  if (isSpectrumFile(extension)) return loadSpectrumFile(path);
  if (extension == ".xex") return {.path = path, .program = xex::read(readFile(path), path)};
  if (extension == ".atr") {
    return {.path = path,
            .program = {.platform = Platform::Atari},
            .medium = Medium::Disk,
            .image = readFile(path)};
  }
  return extension == ".bin" ? loadBinary(path, options) : loadSource(path, options);
}

/// The command line has the last word over what the program asks for.
Loaded applyOptions(Loaded loaded, const Options& options) {
  Program& program = loaded.program;
  loaded.model = options.model.value_or(program.model.value_or(defaultModel(program.platform)));
  if (platformOf(loaded.model) != program.platform) {
    throw InputError(fmt::format("this program is for the {}, and cannot run on the {}",
                                 platformName(program.platform), nameOf(loaded.model)),
                     loaded.path.string());
  }
  if (options.entry && loaded.medium != Medium::Memory) {
    throw InputError("this file starts itself, so --entry does not apply", loaded.path.string());
  }
  program.entry = options.entry.value_or(program.entry);
  program.stereo = program.stereo || options.stereo;
  return loaded;
}

/// The memory that the program fills, without the vectors that only speak to an XEX loader.
Bytes bareBytes(const Loaded& loaded) {
  Program program = loaded.program;
  if (program.platform == Platform::Atari) {
    if (!program.hasHeaders) return xex::write(program);
    std::erase_if(program.segments, [](const Segment& segment) {
      return segment.address >= xex::runVector && segment.end() <= xex::initVector + 2;
    });
  }
  if (program.usesBanks()) {
    throw InputError("a .bin file cannot hold code in other RAM banks", loaded.path.string(),
                     "build a .tap or a .szx");
  }
  return program.block().bytes;
}

}  // namespace

Loaded load(const Path& path, const Options& options) {
  return applyOptions(loadFile(path, options), options);
}

Loaded load(Program program, const Options& options) {
  Path path = program.source.files.empty() ? Path() : program.source.files.front().path;
  return applyOptions({.path = std::move(path), .program = std::move(program)}, options);
}

Started start(const Loaded& loaded, const Options& options) {
  const bool isAtari = loaded.program.platform == Platform::Atari;
  return isAtari ? startAtari(loaded, options) : startSpectrum(loaded, options);
}

Diagnostics review(const Loaded& loaded, const Started& started) {
  const bool isAtari = loaded.program.platform == Platform::Atari;
  return isAtari ? reviewAtari(loaded, started) : reviewSpectrum(loaded, started);
}

Bytes buildFile(const Loaded& loaded, std::string_view extension, const Options& options) {
  const Program& program = loaded.program;
  const bool isAtari = program.platform == Platform::Atari;
  if (extension == ".bin" || (isAtari && extension == ".xex")) {
    if (program.segments.empty()) {
      throw InputError("this program has no code block to write", loaded.path.string());
    }
    return extension == ".bin" ? bareBytes(loaded) : xex::write(program);
  }
  if (!isAtari && isSpectrumFile(extension)) return buildSpectrumFile(loaded, extension, options);
  throw InputError(fmt::format("a program for the {} cannot be built as `{}`",
                               platformName(program.platform), extension),
                   loaded.path.string(),
                   isAtari ? "use .xex or .bin" : "use .bin, .tap, .tzx, .sna, .z80 or .szx");
}

}  // namespace sizelab::launch
