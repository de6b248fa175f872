#pragma once

#include <array>
#include <ostream>

#include "formats/dumps/dump.hpp"

namespace sizelab::dumps {

/// Writes the AY's registers as a `.psg` file: all of them at first, and then those that change.
class PsgWriter {
 public:
  explicit PsgWriter(std::ostream& file);

  /// `registers` are the first 14.
  void addFrame(ByteView registers, bool envelopeRestarted);

 private:
  std::ostream& file_;
  std::array<int, ayRegisterCount> previous_{};
};

}  // namespace sizelab::dumps
