#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "cli/documents.hpp"
#include "cli/values.hpp"
#include "support/text.hpp"

namespace sizelab::cli {
namespace {

bool takesFiles(const Option& option) {
  if (option.isPositional()) return option.choices.empty();
  return option.valueName.starts_with("FILE") || option.valueName == "DIR";
}

std::string choicesOf(const Option& option) {
  return shellWord(fmt::format("{}", fmt::join(option.choices, " ")));
}

/// The shell code that says what may stand for an option's value.
std::string bashOffer(const Option& option) {
  return fmt::format("offer={} files={}", choicesOf(option), takesFiles(option) ? "1" : "");
}

/// The cases of `case "EARLIER WORDS |CURRENT"`.
std::string bashCases(const Usage& usage) {
  std::string cases;
  std::vector<std::string> flags{"--help", "--json"};
  for (const Option& option : usage.options) {
    if (option.isPositional()) continue;
    for (const std::string& name : commaSeparated(option.names)) {
      flags.push_back(name);
      if (option.valueName.empty()) continue;
      cases += fmt::format("    '{} '*'{} |'*) {} ;;\n", usage.name, name, bashOffer(option));
    }
  }
  cases += fmt::format("    '{} '*'|-'*) offer='{}' ;;\n", usage.name, fmt::join(flags, " "));
  const auto positional = std::ranges::find_if(usage.options, &Option::isPositional);
  if (positional == usage.options.end()) return cases;
  return cases + fmt::format("    '{} '*) {} ;;\n", usage.name, bashOffer(*positional));
}

std::string fishOption(const Option& option) {
  std::string text;
  for (const std::string& name : commaSeparated(option.names)) {
    if (name.starts_with("--")) text += " -l " + name.substr(2);
    if (name.size() == 2 && name[0] == '-') text += " -s " + name.substr(1);
  }
  if (!option.valueName.empty()) text += " -r";
  if (!option.isPositional()) text += " -d " + shellWord(option.help);
  text += fmt::format("{} -a {}\n", takesFiles(option) ? "" : " -f", choicesOf(option));
  return text;
}

}  // namespace

std::string bashCompletion(std::span<const Usage> usages) {
  std::map<std::string, std::string> members{{"", "--help --version"}};
  std::string cases;
  for (const Usage& usage : usages) {
    const auto [family, name] = usage.familyAndName();
    if (!members.contains(family)) members[""] += ' ' + family;
    members[family] += ' ' + name;
    cases += bashCases(usage);
  }
  for (const auto& [family, names] : members) {
    cases += fmt::format("    '{} |'*) offer='{}' ;;\n", family, names);
  }
  return fmt::format(R"(_sizelab() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} offer='' files=''
  case "${{COMP_WORDS[*]:1:$((COMP_CWORD - 1))}} |$word" in
{}  esac
  COMPREPLY=($(compgen -W "$offer" -- "$word"))
  local IFS=$'\n'
  if [[ -n $files ]]; then COMPREPLY+=($(compgen -f -- "$word")); fi
}}
complete -o filenames -F _sizelab sizelab
)",
                     cases);
}

std::string zshCompletion(std::span<const Usage> usages) {
  return "autoload -Uz bashcompinit && bashcompinit\n" + bashCompletion(usages);
}

std::string fishCompletion(std::span<const Usage> usages) {
  std::string text;
  for (const Usage& usage : usages) {
    constexpr std::string_view first = "complete -c sizelab -n __fish_use_subcommand";
    const auto after = [](const std::string& word) {
      return fmt::format("complete -c sizelab -n '__fish_seen_subcommand_from {}'", word);
    };
    const auto [family, command] = usage.familyAndName();
    if (!family.empty()) text += fmt::format("{} -f -a {}\n", first, family);
    text += fmt::format("{} -f -a {} -d {}\n", family.empty() ? std::string(first) : after(family),
                        command, shellWord(usage.summary));
    const std::string start = after(command);
    text += fmt::format("{0} -l help\n{0} -l json\n", start);
    for (const Option& option : usage.options) {
      if (option.isPositional() && option.choices.empty()) continue;
      text += start + fishOption(option);
    }
  }
  return text;
}

}  // namespace sizelab::cli
