#include "atari/os.hpp"

#include "atari_os_labels.hpp"
#include "embedded/atariOsImage.hpp"

namespace sizelab::atari_os {

ByteView image() { return asBytes(embedded::atariOsImage()); }

std::span<const uint16_t> entryPoints() { return labels::entryPoints; }

std::span<const Range> stockData() { return labels::stockData; }

}  // namespace sizelab::atari_os
