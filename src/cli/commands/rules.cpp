#include "release/rules.hpp"

#include <fmt/format.h>

#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/values.hpp"

namespace sizelab::cli {
namespace {

class ShowRules : public Command {
 public:
  Usage usage() override {
    return {"rules",
            "List the parties whose rules are shipped, or print one's to edit",
            {{.names = "PARTY",
              .help = fmt::format("{}", fmt::join(names_, ", ")),
              .set =
                  [this](const std::string& text) {
                    chosen_ = parseChoice(
                        text, std::vector<std::string_view>(names_.begin(), names_.end()));
                  },
              .choices = names_}},
            R"(A rules file may say these, for both machines or under [spectrum] or [atari]:
  name = "My party"
  origin = "where the rules were read"
  sizes = [128, 256]               The classes; an entry must fit one
  free_header_up_to = 64           Up to this class, an XEX's first 6 bytes are free
  seconds = 180                    The longest show, and so the longest video
  machines = ["zx128"]
  forbid = ["rom-calls"]           Or entry-registers, rom-results, rom-bytes, unset-memory,
                                   undocumented-opcodes, self-modification
  keep_free = [[0x0700, 0x1FFF]]   Nothing may load here
  starts_at_first_byte = true
  needs = ["author", "contact"]    What the info text must say; or title, party, compo
  reminders = ["bring a tape"]

Examples:
  sizelab rules
  sizelab rules forever > my-party.toml)"};
  }

  void run(Console& console) override {
    if (chosen_) {
      const std::string_view text = release::shippedRules()[*chosen_].text;
      return console.result(text, {{"toml", text}});
    }
    std::string text;
    for (const std::string& name : names_) {
      text += fmt::format("{:15}{}\n", name, release::readRules(name, Platform::Spectrum).origin);
    }
    console.result(text, {{"parties", names_}});
  }

 private:
  std::vector<std::string> names_ = release::shippedRuleNames();
  std::optional<size_t> chosen_;
};

}  // namespace

std::unique_ptr<Command> rulesCommand() { return std::make_unique<ShowRules>(); }

}  // namespace sizelab::cli
