#include <fmt/format.h>

#include <cmath>

#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/program_options.hpp"
#include "cli/values.hpp"
#include "music/budget.hpp"
#include "music/capture.hpp"
#include "music/listing.hpp"
#include "recording/recording.hpp"
#include "report/music_report.hpp"
#include "support/text.hpp"

namespace sizelab::cli {
namespace {

class Music : public Command {
 public:
  Usage usage() override {
    Options options = program_.around(ownOptions());
    options.front().names = "DUMP";
    options.front().help = ".sap .sapr .psg .ym .vtx .vgm .vgz, or any PROGRAM to record";
    return {"music", "Turn a register dump into the smallest player and data", options,
            R"(Outputs:
  .asm          Source to include: call music_init once and music_play every frame
  .tap .xex     A program that plays alone (also .tzx .sna .z80 .szx)
  .wav          That program's sound: the lead-in and the loop

Examples:
  sizelab music tune.psg -o music.asm
  sizelab music tune.sap -o tune.xex --from 256 --frames 128 --channels 1,3
  sizelab music tune.sapr -o music.asm --method streams --order 0,1,0,3 --mask
  sizelab music tune.ym -o music.asm --budget 400 -o small.wav --exact-wav exact.wav)"};
  }

  void run(Console& console) override {
    if (settings_.hasMask && settings_.method.value_or(streams) != streams) {
      throw UsageError("--mask needs --method streams");
    }
    if (settings_.hasMask) settings_.method = streams;
    try {
      convert(console);
    } catch (const InputError& error) {
      Diagnostics diagnostics = error.diagnostics();
      for (Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.location.file.empty()) diagnostic.location.file = program_.path;
      }
      throw InputError(diagnostics);
    }
  }

 private:
  static constexpr music::Method streams = music::Method::Streams;

  Options ownOptions() {
    constexpr int most = dumps::mostFrames;
    return {
        outputsOption(targets_,
                      sourceExtensionsAnd({".xex", ".tap", ".tzx", ".sna", ".z80", ".szx", ".wav"}),
                      "One of the outputs below"),
        {"--from", "N", "Leave the first N frames out", setInteger(from_, 0, most)},
        {"--frames", "N", "Take this many frames", setInteger(frames_, 1, most)},
        {"--channels", "LIST", "Take only these: A,C on the AY; 1,3 on POKEY",
         [this](const std::string& text) { channels_ = commaSeparated(text); }},
        {"--song", "N", "Which song of a SAP type B file, from 1", setInteger(song_, 1, 256)},
        {"--loop", "FRAME", "Loop from the last frame to this one, in place of the loop found",
         setInteger(loopStart_, 0, most)},
        choiceOption("--method", settings_.method, music::methodNames, "; else the smallest"),
        {"--budget", "BYTES", "Give up the least audible detail until it fits",
         setInteger(budget_, 1, addressSpaceSize)},
        {"--exact-wav", "FILE", "The sound before anything was given up",
         setOutput(exactSound_, {".wav"})},
        {"--order", "LIST", "Play the loop's pieces, counted from 0, in this order",
         [this](const std::string& text) { setOrder(text); }},
        {"--piece", "FRAMES", "The length of a piece; default: about a quarter of the loop",
         setInteger(settings_.order.pieceFrames, 1, most)},
        {"--mask", "", "Add music_mute, a byte that silences channels (streams)",
         setFlag(settings_.hasMask)},
        {"--ram", "ADDRESS", "Where the player's buffers start: a multiple of 256",
         [this](const std::string& text) {
           settings_.ram = parseInteger(text, 0, addressSpaceSize - 1);
           if (lowByte(*settings_.ram) != 0) throw UsageError("it must be a multiple of 256");
         }},
        {"--max-ram", "BYTES", "How large they may be; default: 20480",
         setInteger(settings_.mostRam, 0, 0x6800)},
        {"--max-cycles", "N", "The longest that music_play may take; the usual aim is half a frame",
         [this](const std::string& text) {
           settings_.mostCycles = Cycles{parseInteger(text, 1, 1'000'000)};
         }},
        {"--zero-page", "ADDRESS", "Where a 6502 player's variables start; default: $80",
         setInteger(settings_.zeroPage, 0, 0xFF)},
        {"--zeroed", "", "Save bytes by taking those variables and AUDCTL to start as 0",
         setFlag(settings_.zeroed)},
    };
  }

  void setOrder(const std::string& text) {
    for (const std::string& piece : commaSeparated(text)) {
      settings_.order.pieces.push_back(static_cast<int>(parseInteger(piece, 0, 255)));
    }
    if (settings_.order.pieces.size() > 256) throw UsageError("an order has at most 256 pieces");
  }

  void convert(Console& console) {
    const dumps::Dump dump = chosenPart(read(console), console);
    report::MusicOutcome outcome{static_cast<int>(dump.frames.size()), from_, loopOf(dump)};
    outcome.tune = music::makeTune(dump, outcome.loop);
    if (!settings_.order.pieces.empty())
      outcome.tune = music::arrange(outcome.tune, settings_.order);
    if (outcome.tune.channels().empty()) throw InputError("the tune is silent");
    checkTarget(outcome.tune);
    noteRate(outcome.tune, console);

    const auto progress = console.trialProgress();
    outcome.conversion = music::convert(outcome.tune, settings_, progress);
    const music::Reduction exact{outcome.tune, outcome.conversion};
    if (budget_ && exact.conversion.total() > *budget_) {
      music::Reduction reduced = music::reduceTo(*budget_, exact.tune, settings_, progress);
      outcome.tune = std::move(reduced.tune);
      outcome.conversion = std::move(reduced.conversion);
      outcome.exactTotal = exact.conversion.total();
      outcome.changes = music::describeChanges(exact.tune, outcome.conversion.playback.frames);
    }
    console.result(report::musicText(outcome), report::musicJson(outcome));
    if (program_.limit && outcome.conversion.total() > *program_.limit) {
      throw InputError(
          fmt::format("the music is over the limit of {}", counted(*program_.limit, "byte")), {},
          "--budget gives up detail until it fits");
    }

    OutputSet outputs(inputs_);
    const std::string title = dump.title.empty() ? program_.path.filename().string() : dump.title;
    for (const Path& target : targets_) {
      write(target, outcome.tune, outcome.conversion,
            dump.author.empty() ? title : title + ", by " + dump.author, outputs);
    }
    if (!exactSound_.empty()) write(exactSound_, exact.tune, exact.conversion, title, outputs);
    outputs.commit();
    console.result("", {{"outputs", targets_}});
  }

  dumps::Dump read(Console& console) {
    const std::optional<int> end = frames_ ? std::optional(from_ + *frames_) : std::nullopt;
    if (dumps::hasDumpExtension(program_.path)) {
      inputs_ = program_.inputs({});
      dumps::MusicFile file = dumps::readMusic(readFile(program_.path), extensionOf(program_.path));
      if (const auto* sap = std::get_if<dumps::SapProgram>(&file)) {
        return music::capture(*sap, song_ ? std::optional(*song_ - 1) : std::nullopt, end);
      }
      if (song_) throw InputError("a dump is one song, so --song has nothing to choose");
      return std::get<dumps::Dump>(std::move(file));
    }
    const launch::Loaded loaded = program_.load(console);
    inputs_ = program_.inputs(loaded);
    const launch::Started started = launch::start(loaded, program_.launch);
    dumps::Dump dump = music::capture(*started.machine, end);
    const Diagnostics findings = launch::review(loaded, started);
    if (hasErrors(findings)) throw InputError(findings);
    console.report(findings);
    return dump;
  }

  dumps::Dump chosenPart(dumps::Dump dump, Console& console) const {
    music::cutFrames(dump, from_, frames_);
    std::vector<std::string> names(music::channelCount(dump.chip, dump.stereo));
    for (int channel = 0; channel < std::ssize(names); ++channel) {
      names[channel] = lowerCase(music::channelName(dump.chip, channel));
    }
    std::vector<bool> isChosen(names.size(), channels_.empty());
    for (const std::string& name : channels_) {
      isChosen[parseChoice(name, std::vector<std::string_view>(names.begin(), names.end()))] = true;
    }
    for (int channel = 0; channel < std::ssize(names); ++channel) {
      if (!isChosen[channel]) music::silence(dump.chip, channel, dump.frames);
    }
    for (const std::string& omission : dump.omissions) {
      console.report({{Severity::Warning, "left out: " + omission, {program_.path}}});
    }
    for (const std::string& note : music::retuneForSpectrum(dump)) {
      console.report({{Severity::Note, note, {program_.path}}});
    }
    return dump;
  }

  music::Loop loopOf(const dumps::Dump& dump) const {
    if (!loopStart_) return music::findLoop(dump);
    const int size = std::ssize(dump.frames);
    const int start = *loopStart_ - from_;
    if (start < 0 || start >= size) {
      throw InputError(fmt::format("the frames are {} to {}, so the loop cannot start at {}", from_,
                                   from_ + size - 1, *loopStart_));
    }
    return {0, start, size - start, music::Loop::Evidence::Stated};
  }

  void checkTarget(const music::Tune& tune) const {
    const launch::Options& options = program_.launch;
    const std::string_view chip = tune.chip == music::Chip::Ay ? "an AY" : "POKEY";
    if (const auto dialect = options.assembly.dialect;
        dialect && platformOf(*dialect) != tune.platform()) {
      throw InputError(fmt::format("the tune is for {}, and {} is for the other machine", chip,
                                   nameOf(*dialect)));
    }
    if (const auto model = options.model;
        model && (platformOf(*model) != tune.platform() || model == Model::Zx48)) {
      throw InputError(fmt::format("the tune is for {}, which the {} lacks", chip, nameOf(*model)));
    }
  }

  void noteRate(const music::Tune& tune, Console& console) const {
    const int screenRate = program_.launch.model == Model::AtariNtsc ? 60 : 50;
    if (std::abs(tune.framesPerSecond / screenRate - 1) < 0.03) return;
    console.report(
        {{Severity::Note,
          fmt::format("call music_play {:.4g} times a second; the machine shows {} frames",
                      tune.framesPerSecond, screenRate),
          {program_.path}}});
  }

  void write(const Path& target, const music::Tune& tune, const music::Conversion& conversion,
             const std::string& title, OutputSet& outputs) const {
    const std::string extension = extensionOf(target);
    if (namesSource(target)) {
      outputs.add(target).write(asBytes(music::includeFile(conversion, tune, settings_, title)));
      return;
    }
    const launch::Options options{.model = program_.launch.model, .roms = program_.launch.roms};
    const Model model = options.model.value_or(defaultModel(tune.platform()));
    const launch::Loaded loaded = launch::load(music::standAlone(conversion, tune, model), options);
    if (extension != ".wav") {
      outputs.add(target).write(launch::buildFile(loaded, extension, options));
      return;
    }
    const launch::Started started = launch::start(loaded, options);
    const MachineSpecs& specs = started.machine->specs();
    const Frames unpacked{conversion.playback.initCycles.count / specs.cyclesPerFrame.count};
    const Frames length{std::lround(tune.size() / tune.framesPerSecond * specs.framesPerSecond()) +
                        1};
    recording::record(*started.machine, {unpacked, unpacked + length}, {target}, outputs);
  }

  ProgramOptions program_;
  std::vector<Path> inputs_;
  std::vector<Path> targets_;
  Path exactSound_;
  int from_ = 0;
  std::optional<int> frames_;
  std::vector<std::string> channels_;
  std::optional<int> song_;
  std::optional<int> loopStart_;
  std::optional<int> budget_;
  music::Settings settings_;
};

}  // namespace

std::unique_ptr<Command> musicCommand() { return std::make_unique<Music>(); }

}  // namespace sizelab::cli
