#pragma once

#include <string>
#include <variant>
#include <vector>

#include "codec/lz_adaptive.hpp"
#include "codec/lz_runs.hpp"

namespace sizelab::pack {

/// A format, and the choices in its depacker that do not depend on where things lie.
struct Scheme {
  std::variant<codec::RunFormat, codec::AdaptiveFormat> format;
  /// Lengths take two bytes of registers, not one.
  bool longLengths = false;
  /// The adaptive depacker multiplies by shifting, not by adding again and again.
  bool quick = false;

  const codec::RunFormat* runs() const { return std::get_if<codec::RunFormat>(&format); }
  const codec::AdaptiveFormat* adaptive() const {
    return std::get_if<codec::AdaptiveFormat>(&format);
  }

  /// Of its family, such as "gamma-reuse".
  std::string name() const;
  /// What sets it apart within its family, such as "long lengths".
  std::string tuning() const;
};

using Family = std::vector<Scheme>;

std::vector<Family> familiesFor(Platform platform);

struct Parsing {
  codec::Effort effort;
  float reluctance = 0;  ///< See `codec::parseAdaptive`.
};

/// Every depacker works downwards, so the stream starts with the image's last byte. Nothing if the
/// scheme cannot express the image.
std::optional<codec::Stream> compress(ByteView image, const Scheme& scheme, codec::Closing closing,
                                      Parsing parsing);

}  // namespace sizelab::pack
