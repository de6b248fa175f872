#pragma once

#include "codec/source_template.hpp"
#include "pack/depacker.hpp"

/// Each machine's half of `build`, and what the two share.
namespace sizelab::pack {

Packed buildForSpectrum(const Recipe& recipe, const Demands& demands, Parsing parsing);
Packed buildForAtari(const Recipe& recipe, const Demands& demands, Parsing parsing);

/// Sets the stream, from the image.
void compressImage(Packed& packed, Parsing parsing);

/// The fields that both processors' templates have.
codec::Fields commonFields(const Packed& packed);

/// Where a depacker and so long a stream after it must start to be `Overlapped`.
int overlappedStart(const Packed& packed, int depackerSize, int streamSize);

[[noreturn]] void throwNoRoom(const Packed& packed, int size, std::string_view what);

}  // namespace sizelab::pack
