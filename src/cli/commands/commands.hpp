#pragma once

#include <array>
#include <memory>

#include "cli/command.hpp"

namespace sizelab::cli {

std::unique_ptr<Command> buildCommand();
std::unique_ptr<Command> runCommand();
std::unique_ptr<Command> renderCommand();
std::unique_ptr<Command> sizeCommand();
std::unique_ptr<Command> sameCommand();
std::unique_ptr<Command> squeezeCommand();
std::unique_ptr<Command> packCommand();
std::unique_ptr<Command> musicCommand();
std::unique_ptr<Command> dataRotatorCommand();
std::unique_ptr<Command> dataLogoCommand();
std::unique_ptr<Command> dataTableCommand();
std::unique_ptr<Command> romCommand();

/// In the order of the help.
inline auto allCommands() {
  return std::array{buildCommand(),       runCommand(),      renderCommand(),    sizeCommand(),
                    sameCommand(),        squeezeCommand(),  packCommand(),      musicCommand(),
                    dataRotatorCommand(), dataLogoCommand(), dataTableCommand(), romCommand()};
}

}  // namespace sizelab::cli
