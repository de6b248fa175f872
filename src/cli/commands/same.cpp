#include <fmt/format.h>
#include <unistd.h>

#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/show_options.hpp"
#include "media/contact_sheet.hpp"
#include "media/png.hpp"
#include "report/show_report.hpp"
#include "support/output_set.hpp"

namespace sizelab::cli {
namespace {

class Same : public Command {
 public:
  Usage usage() override {
    return {"same", "Tell whether two programs give the same show, or where they part",
            first_.around(show_.after({
                {.names = "OTHER",
                 .help = "The program to compare with it",
                 .set = setPath(secondPath_),
                 .required = true},
                {"-o,--output", "FILE",
                 "The PNG of the first frame that differs; default: a temporary file",
                 [this](const std::string& text) {
                   picture_ = parseOutput(text, std::array<std::string_view, 1>{".png"});
                 }},
            })),
            R"(The exit status is 0 if the shows are the same, and 1 if not.

Examples:
  sizelab same intro.asm smaller.asm
  sizelab same release.tap intro.asm --exact --seconds 180 -o difference.png)"};
  }

  void run(Console& console) override {
    const show::Performer original{first_.load(console), first_.launch};
    ProgramOptions second = first_;
    second.path = secondPath_;
    const show::Performer other{second.load(console), second.launch};
    if (other.loaded.program.platform != original.loaded.program.platform) {
      throw InputError("these programs are for different machines", secondPath_.string());
    }
    const show::Reference reference(original, show_.terms(first_));
    const show::Verdict verdict = reference.compare(other);
    if (!verdict.difference) {
      return console.result(
          report::describeSameness(verdict, show_.seconds, reference.startUpCount()),
          {{"same", true},
           {"exact", verdict.exact},
           {"for_ever", verdict.forEver},
           {"offset", verdict.offset.count},
           {"start_ups", reference.startUpCount()}});
    }

    const show::Difference& difference = *verdict.difference;
    const auto evidence = show::investigate(difference, original, other);
    std::vector<Path> inputs = first_.inputs(original.loaded);
    std::ranges::copy(second.inputs(other.loaded), std::back_inserter(inputs));
    if (picture_.empty()) {
      picture_ =
          std::filesystem::temp_directory_path() / fmt::format("sizelab-same-{}.png", getpid());
    }
    writePicture(show::Performance(original, difference.startUp).machine().specs(), evidence,
                 inputs);
    Diagnostic error =
        report::describeDifference(difference, evidence, original.loaded, other.loaded);
    error.help = fmt::format("{} shows that frame of both", picture_.string());
    console.report({error});
    console.result("", {{"same", false},
                        {"frame", difference.frame.count},
                        {"line", error.location.line},
                        {"start_up", difference.startUp.description()},
                        {"picture", picture_}});
  }

 private:
  void writePicture(const MachineSpecs& specs, const std::array<show::Evidence, 2>& evidence,
                    const std::vector<Path>& inputs) const {
    media::ContactSheet sheet(specs, 2);
    for (const show::Evidence& side : evidence) {
      sheet.add(side.pixels);
    }
    OutputSet outputs(inputs);
    outputs.add(picture_).write(media::encodePng(sheet.picture()));
    outputs.commit();
  }

  ProgramOptions first_;
  ShowOptions show_;
  Path secondPath_;
  Path picture_;
};

}  // namespace

std::unique_ptr<Command> sameCommand() { return std::make_unique<Same>(); }

}  // namespace sizelab::cli
