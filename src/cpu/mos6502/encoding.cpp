#include "cpu/mos6502/encoding.hpp"

#include <vector>

#include "cpu/mos6502/table.hpp"

namespace sizelab::mos6502 {
namespace {

constexpr size_t mnemonicCount = static_cast<size_t>(Mnemonic::Jam) + 1;
constexpr size_t modeCount = static_cast<size_t>(Mode::Indirect) + 1;

constexpr auto chosenEncodings = [] {
  std::array<std::array<std::optional<Encoding>, modeCount>, mnemonicCount> chosen{};
  for (int opcode = 0; opcode < 256; ++opcode) {
    const Instruction instruction = decode(opcode);
    auto& modes = chosen[static_cast<size_t>(instruction.mnemonic)];
    auto& encoding = modes[static_cast<size_t>(instruction.mode)];
    if (encoding && instruction.status != Status::Documented) continue;
    encoding = Encoding{instruction, static_cast<uint8_t>(opcode)};
  }
  return chosen;
}();

std::vector<Encoding> listEncodings() {
  std::vector<Encoding> all;
  for (const auto& modes : chosenEncodings) {
    for (const auto& encoding : modes) {
      if (encoding) all.push_back(*encoding);
    }
  }
  return all;
}

}  // namespace

std::span<const Encoding> encodings() {
  static const std::vector<Encoding> all = listEncodings();
  return all;
}

const std::optional<Encoding>& encode(Mnemonic mnemonic, Mode mode) {
  return chosenEncodings[static_cast<size_t>(mnemonic)][static_cast<size_t>(mode)];
}

}  // namespace sizelab::mos6502
