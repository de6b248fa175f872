#include "formats/dumps/psg_writer.hpp"

#include <string>

namespace sizelab::dumps {

PsgWriter::PsgWriter(std::ostream& file) : file_(file) {
  std::string header = "PSG\x1A";
  header.resize(16);
  file_ << header;
  // The shape counts as 0, as after a reset, so that no restart is made up.
  previous_.fill(-1);
  previous_[envelopeShape] = 0;
}

void PsgWriter::addFrame(ByteView registers, bool envelopeRestarted) {
  file_.put('\xFF');
  for (size_t index = 0; index < previous_.size(); ++index) {
    const uint8_t value = registers[index];
    if (value != previous_[index] || (index == envelopeShape && envelopeRestarted)) {
      file_.put(static_cast<char>(index)).put(static_cast<char>(value));
    }
    previous_[index] = value;
  }
}

}  // namespace sizelab::dumps
