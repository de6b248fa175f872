#include <algorithm>
#include <map>

#include "formats/atari/xex.hpp"
#include "launch/atari.hpp"
#include "launch/spectrum_rom.hpp"
#include "launch/spectrum_tape.hpp"
#include "machine/spectrum/spectrum.hpp"
#include "targets.hpp"

namespace sizelab::fuzz {
namespace {

constexpr uint16_t programStart = 0x8000;

/// With picture and sound, beside a copy without them.
void play(Emulator& machine, int frames) {
  const std::unique_ptr<Emulator> unseen = machine.copy();
  for (int count = 0; count < frames; ++count) {
    const Frame frame = machine.runFrame({});
    require(std::ranges::equal(frame.writes, unseen->runFrame(nothingWanted).writes) &&
                machine.processorState() == unseen->processorState(),
            "a program runs the same when nobody watches");
    require(std::ssize(frame.pixels) == machine.specs().width * machine.specs().height,
            "a frame has a whole picture");
  }
  machine.romUse();
}

atari::Computer waitingAtari(Model model, bool stereo) {
  static std::map<std::pair<Model, bool>, std::unique_ptr<atari::Computer>> booted;
  auto& computer = booted[{model, stereo}];
  if (!computer) computer = launch::bootAtari(model, stereo, launch::findAtariRoms({}));
  return *computer;
}

void playSnapshot(const spectrum::Snapshot& snapshot) {
  static std::map<Model, std::shared_ptr<const Bytes>> roms;
  auto& rom = roms[snapshot.model];
  if (!rom) rom = launch::findSpectrumRom(snapshot.model, {}).pages;
  play(*std::make_unique<spectrum::Spectrum>(snapshot, rom), 2);
}

/// Random code seldom finds a chip. So three records in four become code that `access` makes
/// from a kind, an address and a value, and only the others are taken as they are.
Bytes codeFrom(ByteView input, Bytes (*access)(uint8_t, uint8_t, uint8_t)) {
  constexpr size_t recordSize = 4;
  constexpr size_t longestCode = 0x3000;
  Bytes code;
  for (; input.size() >= recordSize && code.size() < longestCode;
       input = input.subspan(recordSize)) {
    if (input[0] % 4 == 0) {
      append(code, input.subspan(1, recordSize - 1));
    } else {
      append(code, access(input[1], input[2], input[3]));
    }
  }
  return code;
}

Bytes spectrumAccess(uint8_t kind, uint8_t address, uint8_t value) {
  constexpr std::array<uint16_t, 6> ports{0x00FE, 0xFFFD, 0xBFFD, 0x7FFD, 0x1FFD, 0x40FF};
  const uint16_t port = ports[address % ports.size()];
  const uint8_t screenPage = 0x40 + kind / 4 % 32;
  switch (kind % 4) {
    case 0: return {0x06, value, 0x10, 0xFE};                          // ld b,n : djnz $
    case 1: return {0x3E, value, 0x32, address, screenPage};           // ld a,n : ld (nn),a
    case 2: return {0x01, lowByte(port), highByte(port), 0xED, 0x78};  // ld bc,nn : in a,(c)
    default: return {0x01, lowByte(port), highByte(port), 0x3E, value, 0xED, 0x79};  // out (c),a
  }
}

Bytes atariAccess(uint8_t kind, uint8_t address, uint8_t value) {
  // GTIA, POKEY, PIA, ANTIC, the OS's shadows of them, and its display list.
  constexpr std::array<uint8_t, 8> pages{0xD0, 0xD0, 0xD2, 0xD2, 0xD3, 0xD4, 0x02, 0xBC};
  const uint8_t page = pages[kind / 8 % pages.size()];
  switch (kind % 8) {
    case 0: return {0xA2, value, 0xCA, 0xD0, 0xFD};      // ldx #n : dex : bne *-1
    case 1: return {0xAD, address, page};                // lda nn
    default: return {0xA9, value, 0x8D, address, page};  // lda #n : sta nn
  }
}

std::string_view spectrumFileName(ByteView input) {
  constexpr std::array<size_t, 2> snaSizes{49179, 131103};
  if (asText(input).starts_with("ZXTape!")) return "fuzz.tzx";
  if (asText(input).starts_with("ZXST")) return "fuzz.szx";
  if (asText(input).starts_with('\x13')) return "fuzz.tap";
  return std::ranges::count(snaSizes, input.size()) > 0 ? "fuzz.sna" : "fuzz.z80";
}

}  // namespace

void playXex(ByteView input) {
  const Program program = xex::read(input, "fuzz.xex");
  require(std::ranges::equal(xex::write(program), input), "an XEX is written as it was read");
  atari::Computer computer = waitingAtari(Model::AtariPal, false);
  computer.load(program);
  play(computer, 1);
}

void playAtr(ByteView input) {
  atr::Disk disk = atr::read(input, "fuzz.atr");
  atari::Computer computer = waitingAtari(Model::AtariPal, false);
  computer.boot(std::move(disk));
  play(computer, 3);
}

void playSpectrumFile(ByteView input) {
  const Path name = spectrumFileName(input);
  if (name == "fuzz.tap" || name == "fuzz.tzx") {
    launch::tapeOf(launch::programOn(spectrum::readTape(input, name)), name);
  } else {
    playSnapshot(spectrum::readSnapshot(input, name));
  }
}

void playOnSpectrum(ByteView input) {
  if (input.empty()) return;
  Bytes code = codeFrom(input.subspan(1), spectrumAccess);
  append(code, Bytes{0xC3, lowByte(programStart), highByte(programStart)});  // jp nn
  spectrum::Snapshot snapshot{.model = static_cast<Model>(input[0] % 4),
                              .registers = {.pc = programStart}};
  std::ranges::copy(code, snapshot.ram[2].begin());
  playSnapshot(snapshot);
}

void playOnAtari(ByteView input) {
  if (input.empty()) return;
  Bytes code = codeFrom(input.subspan(1), atariAccess);
  append(code, Bytes{0x4C, lowByte(programStart), highByte(programStart)});  // jmp nn
  atari::Computer computer =
      waitingAtari(input[0] % 2 == 0 ? Model::AtariPal : Model::AtariNtsc, input[0] % 4 >= 2);
  computer.load(
      {.platform = Platform::Atari, .segments = {{programStart, code}}, .entry = programStart});
  play(computer, 2);
}

}  // namespace sizelab::fuzz
