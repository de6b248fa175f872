#include "formats/dumps/readers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/dumps/archives.hpp"
#include "support/diagnostic.hpp"
#include "support/encoding.hpp"
#include "support/text.hpp"

namespace sizelab::dumps {
namespace {

MusicFile readUnwrapped(ByteView file, std::string_view extension) {
  refuseIfHuge(file.size());
  const std::string_view text = asText(file);
  if (text.starts_with("PSG\x1A")) {
    return readPsg(file);
  }
  if (text.starts_with("Vgm ")) {
    return readVgm(file);
  }
  // A VTX file goes on with its stereo layout, 0 to 6, and a YM file with a printable version.
  const std::string chip = lowerCase(text.substr(0, 2));
  if ((chip == "ay" || chip == "ym") && file.size() > 2 && file[2] < ' ') {
    return readVtx(file);
  }
  if (text.starts_with("YM")) {
    return readYm(file);
  }
  if (withoutByteOrderMark(text).starts_with("SAP")) {
    return readSap(asBytes(withoutByteOrderMark(text)));
  }
  if (text.starts_with("PK\3\4")) {
    throw InputError("this is a zip archive", {}, "unpack it first");
  }
  if (extension == ".sap" || extension == ".sapr") {
    return readSap(file);
  }
  throw InputError("the file does not begin as a SAP, PSG, YM, VTX or VGM file does");
}

void checkRates(const Dump& dump) {
  if (dump.framesPerSecond < 1 || dump.framesPerSecond > 1000) {
    throw InputError(fmt::format("the header gives {:g} frames a second, outside 1 to 1000",
                                 dump.framesPerSecond));
  }
  if (dump.chip == Chip::Ay && (dump.ayHertz < 100'000 || dump.ayHertz > 10'000'000)) {
    throw InputError(fmt::format("the header gives the AY a clock of {} Hz, outside 0.1 to 10 MHz",
                                 static_cast<unsigned>(dump.ayHertz)));
  }
}

}  // namespace

bool hasDumpExtension(const Path& path) {
  constexpr std::array extensions{".sap", ".sapr", ".psg", ".ym", ".vtx", ".vgm", ".vgz"};
  return std::ranges::count(extensions, extensionOf(path)) > 0;
}

MusicFile readMusic(ByteView file, std::string_view extension) {
  if (file.empty()) {
    throw InputError("the file is empty");
  }
  MusicFile music = isGzip(file)  ? readUnwrapped(unpackGzip(file), extension)
                    : isLha(file) ? readUnwrapped(unpackLha(file), extension)
                                  : readUnwrapped(file, extension);
  if (const Dump* dump = std::get_if<Dump>(&music); dump != nullptr && dump->frames.empty()) {
    throw InputError("the file has a header but no frames");
  }
  checkRates(std::holds_alternative<Dump>(music) ? std::get<Dump>(music)
                                                 : std::get<SapProgram>(music).description);
  return music;
}

}  // namespace sizelab::dumps
