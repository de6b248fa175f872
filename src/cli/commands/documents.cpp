#include "cli/documents.hpp"

#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/values.hpp"

namespace sizelab::cli {
namespace {

void printDocument(std::string (*generate)(std::span<const Usage>), Console& console) {
  const auto commands = allCommands();
  std::vector<Usage> usages;
  usages.reserve(commands.size());
  for (const auto& command : commands) {
    usages.push_back(command->usage());
  }
  const std::string text = generate(usages);
  console.result(text, {{"text", text}});
}

class Completion : public Command {
 public:
  Usage usage() override {
    return {
        "completion",
        "Print the script that lets a shell complete commands and options",
        {{.names = "SHELL",
          .help = "bash, zsh or fish",
          .set = [this](const std::string& text) { shell_ = parseChoice(text, shells); },
          .required = true,
          .choices = {shells.begin(), shells.end()}}},
        R"(An installed sizelab has it for bash and fish. Otherwise put a line in the shell's start-up file.

Examples:
  sizelab completion fish | source
  source <(sizelab completion bash)
  source <(sizelab completion zsh))"};
  }

  void run(Console& console) override {
    printDocument(std::array{bashCompletion, zshCompletion, fishCompletion}[shell_], console);
  }

 private:
  static constexpr std::array<std::string_view, 3> shells{"bash", "zsh", "fish"};

  size_t shell_ = 0;
};

class Man : public Command {
 public:
  Usage usage() override {
    return {"man", "Print the man page", {}, "Examples:\n  sizelab man > sizelab.1"};
  }

  void run(Console& console) override { printDocument(manPage, console); }
};

}  // namespace

std::unique_ptr<Command> completionCommand() { return std::make_unique<Completion>(); }
std::unique_ptr<Command> manCommand() { return std::make_unique<Man>(); }

}  // namespace sizelab::cli
