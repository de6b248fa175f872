#include "support/files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <cstring>
#include <fstream>
#include <utility>

#include "support/diagnostic.hpp"
#include "support/text.hpp"

namespace sizelab {
namespace {

[[noreturn]] void failTo(std::string_view action, const Path& path, std::string_view cause) {
  throw InputError(fmt::format("cannot {} this file: {}", action, cause), path.string());
}

}  // namespace

Bytes readFile(const Path& path) {
  std::error_code error;
  const size_t size = std::filesystem::file_size(path, error);
  if (error) failTo("read", path, error.message());
  if (size > largestInputFile) {
    failTo("read", path, fmt::format("it is over the limit of {} MB", largestInputFile >> 20));
  }
  Bytes bytes(size);
  std::ifstream file(path, std::ios::binary);
  if (!file.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size))) {
    failTo("read", path, std::strerror(errno));
  }
  return bytes;
}

std::string extensionOf(const Path& path) { return lowerCase(path.extension().string()); }

PendingFile::PendingFile(const Path& target) : target_(target) {
  namespace fs = std::filesystem;
  std::error_code error;
  // Renaming over a link or a device would replace it.
  if (fs::is_symlink(target, error)) target_ = fs::weakly_canonical(target, error);
  if (fs::exists(target_, error) && !fs::is_regular_file(target_, error)) {
    failTo("write", target, "it exists and is not an ordinary file");
  }
  if (error == std::errc::filename_too_long) fail(error.message());
  if (target_.has_parent_path()) fs::create_directories(target_.parent_path(), error);
  static std::atomic<int> serial;
  temporary_ = target_.parent_path() /
               fmt::format(".sizelab-{}-{}{}", getpid(), serial++, target.extension().string());
  write({});
}

PendingFile::PendingFile(PendingFile&& other) noexcept
    : target_(std::move(other.target_)), temporary_(std::exchange(other.temporary_, {})) {}

PendingFile::~PendingFile() {
  std::error_code ignored;
  if (!temporary_.empty()) std::filesystem::remove(temporary_, ignored);
}

void PendingFile::write(ByteView contents) const {
  std::ofstream file(temporary_, std::ios::binary);
  file << asText(contents);
  file.close();
  if (!file) fail(std::strerror(errno));
}

void PendingFile::commit() {
  std::error_code error;
  if (const auto old = std::filesystem::status(target_, error); exists(old)) {
    std::filesystem::permissions(temporary_, old.permissions(), error);
  }
  std::filesystem::rename(temporary_, target_, error);
  if (error) fail(error.message());
  temporary_.clear();
}

void PendingFile::fail(std::string_view cause) const { failTo("write", target_, cause); }

void writeFile(const Path& path, ByteView contents) {
  PendingFile file(path);
  file.write(contents);
  file.commit();
}

}  // namespace sizelab
