#include "cli/parser.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <map>

namespace sizelab::cli {
namespace {

void addOption(CLI::App& app, const Option& option) {
  const auto setEach = [option](const CLI::results_t& values) {
    for (const std::string& value : values) {
      try {
        option.set(value);
      } catch (const UsageError& error) {
        throw CLI::ValidationError(option.names.substr(option.names.rfind(',') + 1), error.what());
      }
    }
    return true;
  };
  CLI::Option* added = option.valueName.empty() && !option.isPositional()
                           ? app.add_flag_callback(option.names, [option] { option.set(""); })
                           : app.add_option(option.names, setEach);
  added->description(option.help + (option.repeatable ? " (repeatable)" : ""));
  added->option_text(option.valueName.empty() ? " " : option.valueName);
  added->required(option.required)->group(option.group);
  if (option.repeatable) added->take_all()->allow_extra_args(option.isPositional());
}

/// A family's help lists its members, with the first example of each.
CLI::App* addCommand(CLI::App& app, const Usage& usage) {
  const auto [familyName, name] = usage.familyAndName();
  if (familyName.empty()) return app.add_subcommand(name, usage.summary)->group("Commands");
  const auto isFamily = [&wanted = familyName](const CLI::App* other) {
    return other->get_name() == wanted;
  };
  const bool isFirst = app.get_subcommands(isFamily).empty();
  CLI::App* family = isFirst ? app.add_subcommand(familyName) : app.get_subcommand(familyName);
  family->description(isFirst ? "Generate source to include: " + name
                              : family->get_description() + ", " + name);
  const size_t example = usage.details.find("  sizelab ");
  family->footer((isFirst ? "Examples:" : family->get_footer()) + '\n' +
                 usage.details.substr(example, usage.details.find('\n', example) - example));
  family->group("Commands")->require_subcommand(0, 1);
  return family->add_subcommand(name, usage.summary)->group("Commands");
}

/// Setting up every command's parser takes longer than a build, so a named one stands alone.
auto commandsInQuestion(std::span<const std::unique_ptr<Command>> commands, std::string_view word) {
  const auto named = std::ranges::find_if(
      commands, [&](const auto& command) { return command->usage().name == word; });
  return named == commands.end() ? commands : std::span(named, 1);
}

}  // namespace

Command* parse(std::span<const std::unique_ptr<Command>> commands, int argc, char** argv) {
  CLI::App app("A workbench for tiny intros on the ZX Spectrum and the Atari XL/XE.", "sizelab");
  app.set_help_flag("-h,--help", "Show this help");
  app.set_version_flag("--version", "sizelab " SIZELAB_VERSION, "Show the version");
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.footer("`sizelab COMMAND --help` shows a command's options, with examples.");
  app.require_subcommand(0, 1);

  std::map<const CLI::App*, Command*> byParser;
  for (const auto& command : commandsInQuestion(commands, argc > 1 ? argv[1] : "")) {
    const Usage usage = command->usage();
    CLI::App* parser = addCommand(app, usage);
    parser->footer(usage.details);
    for (const Option& option : usage.options) {
      addOption(*parser, option);
    }
    parser->add_flag("--json")->description(
        "Print one JSON object, and nothing else, on standard output");
    byParser[parser] = command.get();
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return nullptr;
  } catch (const CLI::ParseError& error) {
    const bool unknown = app.get_subcommands().empty() && argc > 1 && argv[1][0] != '-';
    throw UsageError(unknown ? fmt::format("`{}` is not a command", argv[1]) : error.what());
  }
  const CLI::App* chosen = &app;
  while (!chosen->get_subcommands().empty()) {
    chosen = chosen->get_subcommands().front();
  }
  if (!byParser.contains(chosen)) {
    fmt::print(stderr, "{}\n", app.help());
    throw UsageError("a command is required");
  }
  return byParser.at(chosen);
}

}  // namespace sizelab::cli
