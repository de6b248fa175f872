#include "pack/estimate.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace sizelab::pack {
namespace {

double bytesIn(const codec::Stream& stream) {
  return std::accumulate(stream.bits.begin(), stream.bits.end(), 0.0) / 8;
}

}  // namespace

double Estimator::sizeOf(const Program& program) const {
  const Payload& first = packed_.recipe.payload;
  const Payload payload = payloadOf(program, first.extent);
  Bytes image(packed_.image.bytes.begin(),
              packed_.image.bytes.end() - std::ssize(first.block.bytes));
  append(image, payload.block.bytes);
  const Scheme& scheme = packed_.recipe.scheme;
  const int breadth = scheme.adaptive() != nullptr ? 2 : 8;
  const std::optional<codec::Stream> stream =
      compress(image, scheme, packed_.closing, {.effort = {breadth, breadth}});
  if (!stream) return std::numeric_limits<double>::infinity();
  return packed_.program.size() + (payload.rest.size() - first.rest.size()) + bytesIn(*stream) -
         bytesIn(packed_.stream);
}

std::vector<float> bitsByAddress(const Packed& packed) {
  std::vector<float> bits(addressSpaceSize, 8);
  std::ranges::reverse_copy(packed.stream.bits, bits.begin() + packed.image.address);
  return bits;
}

}  // namespace sizelab::pack
