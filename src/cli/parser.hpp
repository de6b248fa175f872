#pragma once

#include <memory>
#include <span>

#include "cli/command.hpp"

namespace sizelab::cli {

/// The command that was named, with its options set; or null, after printing the help or the
/// version that was asked for. Throws UsageError.
Command* parse(std::span<const std::unique_ptr<Command>> commands, int argc, char** argv);

}  // namespace sizelab::cli
