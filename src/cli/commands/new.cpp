#include <fmt/format.h>

#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/values.hpp"
#include "embedded/atariStarter.hpp"
#include "embedded/spectrumStarter.hpp"
#include "program/target.hpp"
#include "support/output_set.hpp"
#include "support/text.hpp"

namespace sizelab::cli {
namespace {

class New : public Command {
 public:
  Usage usage() override {
    return {"new",
            "Write a small starter intro that runs",
            {{.names = "NAME",
              .help = "It goes in NAME.asm",
              .set = setPath(target_),
              .required = true},
             choiceOption("-m,--machine", model_, modelNames, "; default: zx128")},
            R"(The starters are 0BSD: what you make of them is yours.

Examples:
  sizelab new sparks
  sizelab new waves --machine atari-pal)"};
  }

  void run(Console& console) override {
    if (!target_.has_filename()) throw UsageError("NAME is for a file, not a folder");
    if (extensionOf(target_) != ".asm") target_ += ".asm";
    if (std::error_code ignored; exists(symlink_status(target_, ignored))) {
      throw InputError("this file exists already", target_, "choose another name");
    }
    const Model model = model_.value_or(Model::Zx128);
    const bool isAtari = platformOf(model) == Platform::Atari;
    OutputSet outputs({});
    outputs.add(target_).write(asBytes(
        fmt::format(fmt::runtime(isAtari ? embedded::atariStarter() : embedded::spectrumStarter()),
                    fmt::arg("machine", nameOf(model)))));
    outputs.commit();
    console.result(fmt::format("Wrote {}. Play it, then edit and save:\n  sizelab run {}\n",
                               target_.string(), shellWord(target_.string())),
                   {{"machine", nameOf(model)}, {"outputs", std::vector{target_}}});
  }

 private:
  Path target_;
  std::optional<Model> model_;
};

}  // namespace

std::unique_ptr<Command> newCommand() { return std::make_unique<New>(); }

}  // namespace sizelab::cli
