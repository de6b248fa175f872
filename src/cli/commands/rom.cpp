#include "atari/os.hpp"
#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/values.hpp"
#include "support/output_set.hpp"

namespace sizelab::cli {
namespace {

class Rom : public Command {
 public:
  Usage usage() override {
    return {"rom",
            "Export sizelab's Atari XL/XE OS, for other emulators",
            {{.names = "-o,--output",
              .valueName = "FILE",
              .help = "The 16K image",
              .set = setPath(target_),
              .required = true}},
            R"(Examples:
  sizelab rom -o sizelab-os.rom)"};
  }

  void run(Console& console) override {
    OutputSet outputs({});
    outputs.add(target_).write(atari_os::image());
    outputs.commit();
    console.result("", {{"size", atari_os::image().size()}, {"outputs", std::vector{target_}}});
  }

 private:
  Path target_;
};

}  // namespace

std::unique_ptr<Command> romCommand() { return std::make_unique<Rom>(); }

}  // namespace sizelab::cli
