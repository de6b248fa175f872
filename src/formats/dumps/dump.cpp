#include "formats/dumps/dump.hpp"

#include <fmt/format.h>

#include "support/diagnostic.hpp"

namespace sizelab::dumps {

void limitFrames(size_t count) {
  if (count > mostFrames) {
    throw InputError(fmt::format("the tune has more than {} frames", mostFrames));
  }
}

void Dump::addFrame(const Registers& registers) {
  limitFrames(frames.size() + 1);
  frames.push_back(registers);
}

void AyRecorder::write(int reg, uint8_t value) {
  if (reg < ayRegisterCount) {
    registers_[reg] = reg == envelopeShape ? value & 0x0F : value;
  }
}

void AyRecorder::endFrames(Dump& dump, int count) {
  for (int frame = 0; frame < count; ++frame) {
    dump.addFrame(registers_);
    registers_[envelopeShape] = shapeNotWritten;
  }
}

}  // namespace sizelab::dumps
