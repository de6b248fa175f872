#pragma once

#include <span>
#include <string>

#include "cli/command.hpp"

/// What is generated from the commands' usage, so that it cannot fall behind them.
namespace sizelab::cli {

std::string bashCompletion(std::span<const Usage> usages);
std::string zshCompletion(std::span<const Usage> usages);
std::string fishCompletion(std::span<const Usage> usages);

/// In roff, for section 1.
std::string manPage(std::span<const Usage> usages);

}  // namespace sizelab::cli
