#include "support/hash.hpp"

#include <xxhash.h>
#ifdef __x86_64__
#include <xxh_x86dispatch.h>  // Makes XXH3 use the widest vectors that the processor has.
#endif

namespace sizelab {

uint64_t hashOfBytes(std::span<const std::byte> bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

}  // namespace sizelab
