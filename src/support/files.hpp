#pragma once

#include <filesystem>
#include <string>

#include "support/bytes.hpp"

namespace sizelab {

using Path = std::filesystem::path;

inline constexpr size_t largestInputFile = size_t{64} << 20;

/// Throws InputError if the file cannot be read or is larger than `largestInputFile`.
Bytes readFile(const Path& path);

/// In lower case, with its dot.
std::string extensionOf(const Path& path);

/// An output that appears whole or not at all. Write to `path()`, a new file beside the target,
/// then `commit()`. Without the commit the target stays as it was.
class PendingFile {
 public:
  explicit PendingFile(const Path& target);
  PendingFile(PendingFile&& other) noexcept;
  PendingFile& operator=(PendingFile&&) = delete;
  ~PendingFile();

  const Path& path() const { return temporary_; }
  const Path& target() const { return target_; }
  void write(ByteView contents) const;
  void commit();

  /// Throws the InputError that says why the target could not be written.
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  Path target_;
  Path temporary_;
};

void writeFile(const Path& path, ByteView contents);

}  // namespace sizelab
