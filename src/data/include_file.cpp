#include "data/include_file.hpp"

#include <fmt/format.h>

#include "codec/bare_machine.hpp"
#include "codec/source_template.hpp"
#include "support/diagnostic.hpp"
#include "support/text.hpp"

namespace sizelab::data {
namespace {

std::string_view returnLine(Platform platform) {
  return platform == Platform::Atari ? "        rts\n" : "        ret\n";
}

/// As a subroutine, and clear of its RAM.
Program assembleDraft(const Draft& draft, const Placement& placement) {
  const int origin = placement.ram < 0x6000 ? 0xA000 : 0x1000;
  return codec::assembleAt(origin, draft.source + std::string(returnLine(placement.platform)),
                           placement.platform);
}

Bytes runDecoder(const Program& program, uint16_t entry, int ram, int ramSize, Cycles& cycles) {
  constexpr Cycles patience{10'000'000};
  codec::BareMachine machine(program);
  cycles = machine.call(entry, patience).value();
  const Segment code = program.block();
  for (int address = 0; address < addressSpaceSize; ++address) {
    const bool isItsOwn = (address >= ram && address < ram + ramSize) ||
                          (address >= code.address && address < code.end());
    if (machine.written[address] && !isItsOwn) throw std::logic_error("a decoder wrote astray");
  }
  return {machine.memory.begin() + ram, machine.memory.begin() + ram + ramSize};
}

}  // namespace

int sizeOf(const Draft& draft, const Placement& placement) {
  const bool returns = draft.ramSize > 0 && !placement.isInline;
  return static_cast<int>(assembleDraft(draft, placement).block().bytes.size()) - (returns ? 0 : 1);
}

IncludeFile finish(const Draft& draft, const Placement& placement) {
  const Program program = assembleDraft(draft, placement);
  const Segment block = program.block();
  IncludeFile file{.method = draft.method, .dataSize = sizeOf(draft, placement)};
  std::string usage;
  std::string ending;
  if (draft.ramSize == 0) {
    file.unpacked.assign(block.bytes.begin(), block.bytes.begin() + file.dataSize);
  } else {
    const int last = placement.ram + draft.ramSize - 1;
    if (last >= addressSpaceSize) {
      throw InputError(fmt::format("{} from ${:04X} pass the end of memory",
                                   counted(draft.ramSize, "unpacked byte"), placement.ram),
                       {}, "--ram sets where they start");
    }
    const uint16_t entry = codec::addressOf(program, placement.name + "_unpack");
    file.codeSize = file.dataSize - (entry - block.address);
    file.dataSize -= file.codeSize;
    file.unpacked = runDecoder(program, entry, placement.ram, draft.ramSize, file.cycles);
    usage = fmt::format(
        "; {} {}_unpack once, from RAM: it may change its own bytes.\n"
        "; It takes {} cycles, uses {} and writes within ${:04X}-${:04X}.\n",
        placement.isInline ? "Jump to" : "Call", placement.name, file.cycles.count, draft.registers,
        placement.ram, last);
    usage += placement.isInline ? "; It runs on into the code after this file.\n" : "";
    ending = placement.isInline ? "" : returnLine(placement.platform);
  }
  file.text = fmt::format(
      "{};\n; Made by `sizelab data`, as {}: {} of data and {} of code.\n{}"
      "; Free for any use. SPDX-License-Identifier: 0BSD\n\n{}{}",
      draft.description, draft.method, counted(file.dataSize, "byte"), file.codeSize, usage,
      draft.source, ending);
  return file;
}

}  // namespace sizelab::data
