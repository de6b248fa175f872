#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/files.hpp"

namespace sizelab::test {

/// A path within the checkout.
Path projectFile(const Path& relative);

/// A path within `../shared/data`, which is not part of the project: skip the test if it is absent.
Path sharedData(const Path& relative);

std::string readText(const Path& path);

/// The lines of a text file, which may be gzipped.
std::vector<std::string> readLines(const Path& path);

/// A new empty folder that is removed with all that it holds.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const Path& path() const { return path_; }
  Path operator/(const Path& name) const { return path_ / name; }
  Path write(const Path& name, ByteView contents) const;
  Path write(const Path& name, std::string_view text) const { return write(name, asBytes(text)); }
  /// Of what it holds directly, sorted.
  std::vector<std::string> names() const;

 private:
  Path path_;
};

}  // namespace sizelab::test
