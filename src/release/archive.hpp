#pragma once

#include <string>
#include <vector>

#include "support/files.hpp"

namespace sizelab::release {

struct Member {
  std::string name;
  Path file;  ///< Where its contents are, unless they follow.
  Bytes contents;
};

/// Throws InputError if two members share a name, or if a file cannot be read or written.
void writeZip(const PendingFile& zip, const std::vector<Member>& members);

}  // namespace sizelab::release
