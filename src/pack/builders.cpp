#include "pack/builders.hpp"

#include <fmt/format.h>

namespace sizelab::pack {

void compressImage(Packed& packed, Parsing parsing) {
  std::optional<codec::Stream> stream =
      compress(packed.image.bytes, packed.recipe.scheme, packed.closing, parsing);
  if (!stream) throw Obstacle("its lengths cannot count this program's literals");
  packed.stream = std::move(*stream);
}

codec::Fields commonFields(const Packed& packed) {
  const Scheme& scheme = packed.recipe.scheme;
  codec::Fields fields{.texts = {{"first", codec::hexWord(packed.image.address)},
                                 {"last", codec::hexWord(packed.image.end() - 1)},
                                 {"state", codec::hexWord(packed.stream.state)}},
                       .flags = {{"long", scheme.longLengths}, {"quick", scheme.quick}}};
  if (const codec::AdaptiveFormat* format = scheme.adaptive()) {
    fields.texts["patience"] = fmt::to_string(format->patience);
    fields.texts["first_odds"] = codec::hexByte(format->firstOdds);
    fields.flags["recalls_kind"] = format->recallsKind;
    fields.flags["splits_lengths"] = format->splitsLengths;
  }
  return fields;
}

int overlappedStart(const Packed& packed, int depackerSize, int streamSize) {
  // The 6502 goes on shifting a byte where it lies, hence one to spare.
  const int streamEnd = packed.image.end() - packed.stream.lead - 1;
  return std::min<int>(packed.image.address, streamEnd - streamSize) - depackerSize;
}

void throwNoRoom(const Packed& packed, int size, std::string_view what) {
  const Segment& block = packed.recipe.payload.block;
  throw Obstacle(fmt::format("the program takes ${:04X}-${:04X}, and leaves no {} bytes free {}",
                             block.address, block.end() - 1, size, what),
                 Obstacle::Kind::Room);
}

}  // namespace sizelab::pack
