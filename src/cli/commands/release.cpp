#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/program_options.hpp"
#include "cli/rules_option.hpp"
#include "cli/run_length.hpp"
#include "cli/values.hpp"
#include "recording/recording.hpp"
#include "release/sources.hpp"
#include "release/texts.hpp"

namespace sizelab::cli {
namespace {

/// Following each instruction takes ten times as long, and only rules that forbid something ask.
analysis::Audit play(const Program& program, Emulator& machine, Frames end,
                     const std::optional<release::Rules>& rules) {
  if (rules && !rules->forbidden.empty()) return analysis::audit(program, machine, end);
  machine.skip(end);
  return {};
}

class Release : public Command {
 public:
  Usage usage() override {
    Options own{{.names = "-o,--output",
                 .valueName = "FILE",
                 .help = "The .zip, which also names the files in it",
                 .set = setOutput(target_, {".zip"}),
                 .required = true},
                rules_.option()};
    for (size_t index = 0; const std::string_view name : release::creditNames) {
      own.push_back({fmt::format("--{}", name), "TEXT",
                     fmt::format("The {}, for the info text", name),
                     [this, index](const std::string& text) { credits_[index] = text; }});
      ++index;
    }
    std::ranges::copy(
        length_.before({
            {"--notes", "FILE", "Your own words, to end the info text", setPath(notes_)},
            {"--source", "", "Add the source and all that it includes", setFlag(withSource_)},
            {"--video", "", "Add a 1920x1080 MP4 of the run", setFlag(withVideo_)},
            {"--screenshot", "N", "The frame to show; default: 500",
             setInteger(screenshot_.count, 1, recording::longestRun.count)},
            {.names = "--add",
             .valueName = "FILE",
             .help = "Another file for the archive",
             .set = addPath(extras_),
             .repeatable = true},
        }),
        std::back_inserter(own));
    return {
        "release", "Make the archive that a party asks for", program_.around(own),
        R"(It holds the tape or XEX, an info text, file_id.diz and a screenshot. Nothing is written
if the program crashes in the run, is over its limit or breaks a rule.

Examples:
  sizelab release intro.asm -o intro.zip --author "Your Name" --source
  sizelab release intro.xex -o intro.zip --rules outline --video --seconds 90)"};
  }

  void run(Console& console) override {
    const launch::Loaded loaded = program_.load(console);
    if (withSource_ && loaded.program.source.files.empty()) {
      throw UsageError("--source needs a source, not a built file");
    }
    std::string& title = credits_.front();
    if (title.empty()) title = target_.stem();
    const launch::Started started = launch::start(loaded, program_.launch);
    const std::unique_ptr<Emulator> atStart = started.machine->copy();
    const Frames end = length_.end(atStart->specs());

    const auto rules = rules_.read(loaded.program.platform);
    enforce(rules, loaded, play(loaded.program, *started.machine, end, rules), console);
    if (rules) console.report(omissions(*rules, end, atStart->specs()));
    console.report(launch::review(loaded, started));
    if (!console.hasFailed()) write(loaded, *atStart, end, console);
  }

 private:
  Diagnostics omissions(const release::Rules& rules, Frames end, const MachineSpecs& specs) const {
    Diagnostics found;
    for (const size_t need : rules.needs) {
      if (!credits_[need].empty()) continue;
      const std::string_view name = release::creditNames[need];
      found.push_back({.message = fmt::format("{} needs the {} in the info text", rules.name, name),
                       .help = fmt::format("give --{}", name)});
    }
    const double seconds = std::round(static_cast<double>(end.count) / specs.framesPerSecond());
    if (withVideo_ && rules.seconds && seconds > *rules.seconds) {
      found.push_back({.message = fmt::format("{} allows {} seconds, and the video has {}",
                                              rules.name, *rules.seconds, seconds)});
    }
    return found;
  }

  std::string nameWith(std::string_view extension) const {
    return target_.stem().string().append(extension);
  }

  release::Member programFile(const launch::Loaded& loaded) const {
    if (loaded.medium != launch::Medium::Memory) {
      return {.name = nameWith(extensionOf(loaded.path)), .contents = loaded.image};
    }
    const char* extension = loaded.program.platform == Platform::Atari ? ".xex" : ".tap";
    return {.name = nameWith(extension),
            .contents = launch::buildFile(loaded, extension, program_.launch)};
  }

  std::vector<release::Member> programAndTexts(const launch::Loaded& loaded) const {
    std::vector members{programFile(loaded)};
    const std::string programName = members.front().name;
    release::PackedSource source;
    if (withSource_) source = release::packSource(loaded, program_.launch, programName);
    const release::Description description{
        credits_, loaded, programName, source.buildCommand,
        notes_.empty() ? "" : std::string(asText(readFile(notes_)))};
    const auto addText = [&](const std::string& name, const std::string& text) {
      members.push_back({.name = name, .contents = {text.begin(), text.end()}});
    };
    addText(nameWith(".txt"), release::infoText(description));
    addText("file_id.diz", release::fileIdDiz(description));
    members.insert(members.end(), source.members.begin(), source.members.end());
    for (const Path& extra : extras_) {
      members.push_back({.name = extra.filename(), .contents = readFile(extra)});
    }
    return members;
  }

  void write(const launch::Loaded& loaded, const Emulator& atStart, Frames end,
             Console& console) const {
    std::vector<Path> inputs = program_.inputs(loaded);
    inputs.insert(inputs.end(), extras_.begin(), extras_.end());
    if (!notes_.empty()) inputs.push_back(notes_);
    OutputSet outputs(inputs);
    const PendingFile& zip = outputs.add(target_);
    std::vector<release::Member> members = programAndTexts(loaded);

    std::deque<PendingFile> recordings;  // Never committed, so they leave nothing behind.
    const auto addRecording = [&](const char* extension, const recording::Plan& plan) {
      const PendingFile& file =
          recordings.emplace_back(Path(zip.path()).replace_extension(extension));
      OutputSet recorded({});
      recording::record(*atStart.copy(), plan, {file.path()}, recorded, [&](Frames done) {
        console.progress("frame", done.count, plan.end.count);
      });
      recorded.commit();
      members.push_back({nameWith(extension), file.path()});
    };
    try {
      addRecording(".png", {.end = screenshot_, .scale = 2});
      if (withVideo_) addRecording(".mp4", {.end = end, .jobs = program_.jobs});
    } catch (const InputError& error) {
      // The temporary files' names would mean nothing to the user.
      const Diagnostic& cause = error.diagnostics().front();
      throw InputError(cause.message, target_, cause.help);
    }
    release::writeZip(zip, members);
    outputs.commit();

    std::vector<std::string> names(members.size());
    std::ranges::transform(members, names.begin(), &release::Member::name);
    console.result(fmt::format("{}: {}\n", target_.string(), fmt::join(names, ", ")),
                   {{"outputs", std::vector{target_}}, {"files", names}});
  }

  ProgramOptions program_;
  RunLength length_{60};
  RulesOption rules_;
  Path target_;
  release::Credits credits_;
  Path notes_;
  std::vector<Path> extras_;
  Frames screenshot_{500};
  bool withSource_ = false;
  bool withVideo_ = false;
};

}  // namespace

std::unique_ptr<Command> releaseCommand() { return std::make_unique<Release>(); }

}  // namespace sizelab::cli
