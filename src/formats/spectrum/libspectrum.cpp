#include "formats/spectrum/libspectrum.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <string>

#include "support/size_limit.hpp"

namespace sizelab::spectrum {
namespace {

thread_local std::string lastComplaint;

libspectrum_error noteComplaint(libspectrum_error /*error*/, const char* format, va_list values) {
  std::array<char, 256> text{};
  std::vsnprintf(text.data(), text.size(), format, values);
  // The messages open with the names of the library's own functions.
  const std::string_view message = text.data();
  const size_t colon = message.rfind(": ");
  lastComplaint = message.substr(colon == std::string_view::npos ? 0 : colon + 2);
  return LIBSPECTRUM_ERROR_NONE;
}

}  // namespace

libspectrum_id_t libspectrumType(std::string_view extension) {
  if (extension == ".tap") return LIBSPECTRUM_ID_TAPE_TAP;
  if (extension == ".tzx") return LIBSPECTRUM_ID_TAPE_TZX;
  if (extension == ".sna") return LIBSPECTRUM_ID_SNAPSHOT_SNA;
  if (extension == ".z80") return LIBSPECTRUM_ID_SNAPSHOT_Z80;
  return extension == ".szx" ? LIBSPECTRUM_ID_SNAPSHOT_SZX : LIBSPECTRUM_ID_UNKNOWN;
}

void callLibspectrum(const std::function<libspectrum_error()>& call, std::string_view problem,
                     const Path& file) {
  [[maybe_unused]] static const libspectrum_error started = [] {
    void* handler = deferredSymbol(LIBSPECTRUM_FILE, "libspectrum_error_function");
    *static_cast<libspectrum_error_function_t*>(handler) = noteComplaint;
    return libspectrum_init();
  }();
  lastComplaint = "its contents make no sense";
  if (call() != LIBSPECTRUM_ERROR_NONE) {
    throw InputError(fmt::format("{}: {}", problem, lastComplaint), file.string());
  }
}

void refuseHugeOrPacked(ByteView file, const Path& name) {
  limitSize("a tape or a snapshot", file.size(), megabytes(1), name.string());
  const std::string_view text = asText(file);
  if (text.starts_with("PK\3\4") || text.starts_with("\x1F\x8B") || text.starts_with("BZh")) {
    throw InputError("this is a zip, gzip or bzip2 archive", name.string(), "unpack it first");
  }
}

Bytes writeWithLibspectrum(const std::function<libspectrum_error(uint8_t**, size_t*)>& write) {
  uint8_t* buffer = nullptr;
  size_t size = 0;
  callLibspectrum([&] { return write(&buffer, &size); }, "this format cannot hold the program");
  Bytes bytes(buffer, buffer + size);
  libspectrum_free(buffer);
  return bytes;
}

uint8_t* libspectrumCopy(ByteView bytes) {
  auto* copy = static_cast<uint8_t*>(libspectrum_malloc(bytes.size()));
  std::ranges::copy(bytes, copy);
  return copy;
}

}  // namespace sizelab::spectrum
