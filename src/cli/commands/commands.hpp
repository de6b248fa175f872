#pragma once

#include <array>
#include <memory>

#include "cli/command.hpp"

namespace sizelab::cli {

std::unique_ptr<Command> newCommand();
std::unique_ptr<Command> buildCommand();
std::unique_ptr<Command> runCommand();
std::unique_ptr<Command> renderCommand();
std::unique_ptr<Command> sizeCommand();
std::unique_ptr<Command> checkCommand();
std::unique_ptr<Command> traceCommand();
std::unique_ptr<Command> sameCommand();
std::unique_ptr<Command> squeezeCommand();
std::unique_ptr<Command> packCommand();
std::unique_ptr<Command> musicCommand();
std::unique_ptr<Command> dataRotatorCommand();
std::unique_ptr<Command> dataLogoCommand();
std::unique_ptr<Command> dataTableCommand();
std::unique_ptr<Command> releaseCommand();
std::unique_ptr<Command> rulesCommand();
std::unique_ptr<Command> romCommand();
std::unique_ptr<Command> completionCommand();
std::unique_ptr<Command> manCommand();

/// In the order of the help.
inline auto allCommands() {
  return std::array{newCommand(),      buildCommand(),      runCommand(),     renderCommand(),
                    sizeCommand(),     checkCommand(),      traceCommand(),   sameCommand(),
                    squeezeCommand(),  packCommand(),       musicCommand(),   dataRotatorCommand(),
                    dataLogoCommand(), dataTableCommand(),  releaseCommand(), rulesCommand(),
                    romCommand(),      completionCommand(), manCommand()};
}

}  // namespace sizelab::cli
