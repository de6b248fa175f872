#pragma once

#include "launch/launch.hpp"
#include "release/archive.hpp"

namespace sizelab::release {

struct PackedSource {
  /// All that the assembler read, under `source/`, in the folders that lie between them.
  std::vector<Member> members;
  /// Builds `output` from them, in the unpacked archive.
  std::string buildCommand;
};

PackedSource packSource(const launch::Loaded& loaded, const launch::Options& options,
                        const std::string& output);

}  // namespace sizelab::release
