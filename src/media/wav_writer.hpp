#pragma once

#include <memory>

#include "machine/machine.hpp"
#include "support/files.hpp"

struct sf_private_tag;

namespace sizelab::media {

/// The machine's samples as they are: 16 bits at `sampleRate`.
class WavWriter {
 public:
  WavWriter(const PendingFile& file, const MachineSpecs& specs);

  void add(const Frame& frame);
  void finish();

 private:
  const PendingFile& file_;
  std::unique_ptr<sf_private_tag, int (*)(sf_private_tag*)> sound_;
};

}  // namespace sizelab::media
