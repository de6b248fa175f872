#include "formats/dumps/archives.hpp"

#include <lhasa.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <memory>

#include "support/diagnostic.hpp"

namespace sizelab::dumps {
namespace {

size_t takeFromView(void* buffer, size_t size, void* view) {
  ByteView& rest = *static_cast<ByteView*>(view);
  size = std::min(size, rest.size());
  std::copy_n(rest.data(), size, static_cast<uint8_t*>(buffer));
  rest = rest.subspan(size);
  return size;
}

/// An archive in memory, open at its first file.
class LhaArchive {
 public:
  explicit LhaArchive(ByteView file) : rest_(file) {
    const LHAFileHeader* header = lha_reader_next_file(reader_.get());
    if (header == nullptr) {
      throw InputError("the LHA archive's header is cut short or damaged");
    }
    size_ = header->length;
    refuseIfHuge(size_);
  }

  bool isIntact() { return lha_reader_check(reader_.get(), nullptr, nullptr) != 0; }

  Bytes contents() {
    Bytes bytes(size_);
    lha_reader_read(reader_.get(), bytes.data(), bytes.size());
    return bytes;
  }

 private:
  static constexpr LHAInputStreamType fromMemory{.read = [](void* view, void* buffer, size_t size) {
    return static_cast<int>(takeFromView(buffer, size, view));
  }};

  ByteView rest_;
  size_t size_ = 0;
  std::unique_ptr<LHAInputStream, decltype(&lha_input_stream_free)> stream_{
      lha_input_stream_new(&fromMemory, &rest_), lha_input_stream_free};
  std::unique_ptr<LHAReader, decltype(&lha_reader_free)> reader_{lha_reader_new(stream_.get()),
                                                                 lha_reader_free};
};

}  // namespace

bool isGzip(ByteView file) { return asText(file).starts_with("\x1F\x8B\x08"); }

Bytes unpackGzip(ByteView file) {
  constexpr int withGzipHeader = 16;
  z_stream stream{.next_in = const_cast<uint8_t*>(file.data()),
                  .avail_in = static_cast<uInt>(file.size())};
  inflateInit2(&stream, MAX_WBITS + withGzipHeader);
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);

  Bytes bytes;
  std::array<uint8_t, 0x4000> piece{};
  for (int status = Z_OK; status != Z_STREAM_END;) {
    stream.next_out = piece.data();
    stream.avail_out = piece.size();
    status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) {
      throw InputError(status == Z_BUF_ERROR ? "the file is cut short: it ends within its gzip data"
                                             : "the file's gzip data is damaged");
    }
    refuseIfHuge(stream.total_out);
    append(bytes, ByteView(piece).first(piece.size() - stream.avail_out));
  }
  return bytes;
}

bool isLha(ByteView file) {
  return file.size() > 6 && asText(file).substr(2, 3) == "-lh" && file[6] == '-';
}

Bytes unpackLha(ByteView file) {
  if (!LhaArchive(file).isIntact()) {
    throw InputError("the LHA archive is cut short or damaged: its checksum is wrong");
  }
  return LhaArchive(file).contents();
}

Bytes unpackLh5(ByteView packed, size_t size) {
  refuseIfHuge(size);
  std::string method = "-lh5-";
  const std::unique_ptr<LHADecoder, decltype(&lha_decoder_free)> decoder(
      lha_decoder_new(lha_decoder_for_name(method.data()), takeFromView, &packed, size),
      lha_decoder_free);
  Bytes bytes(size);
  if (lha_decoder_read(decoder.get(), bytes.data(), size) != size) {
    throw InputError("the file is cut short or damaged: its packed frames end too soon");
  }
  return bytes;
}

}  // namespace sizelab::dumps
