#pragma once

#include <ostream>

#include "support/bytes.hpp"

namespace sizelab::dumps {

/// Writes POKEY's registers as a SAP file of type R.
class SaprWriter {
 public:
  struct Tags {
    bool ntsc = false;
    bool stereo = false;
  };

  SaprWriter(std::ostream& file, Tags tags);

  /// AUDF1 to AUDCTL: 9 bytes, or 18 in stereo.
  void addFrame(ByteView registers) { file_ << asText(registers); }

 private:
  std::ostream& file_;
};

}  // namespace sizelab::dumps
