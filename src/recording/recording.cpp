#include "recording/recording.hpp"

#include <algorithm>
#include <array>

#include "recording/recorder.hpp"
#include "support/diagnostic.hpp"

namespace sizelab::recording {
namespace {

struct OutputKind {
  std::string_view extension;
  std::unique_ptr<Recorder> (*start)(const Job&);
  bool needsFrames = true;
};

constexpr std::array outputKinds{
    OutputKind{".png", recordPng},           OutputKind{".gif", recordGif},
    OutputKind{".mp4", recordMp4},           OutputKind{".wav", recordWav},
    OutputKind{".psg", recordPsg},           OutputKind{".sapr", recordSapr},
    OutputKind{".scr", recordScreen, false}, OutputKind{".mem", recordMemory, false},
    OutputKind{".sum", recordHashes},
};

const OutputKind& kindOf(const Path& target, const Plan& plan) {
  const auto* kind = std::ranges::find(outputKinds, extensionOf(target), &OutputKind::extension);
  if (kind == outputKinds.end()) throw InputError("no kind of output has this extension", target);
  if (kind->needsFrames && plan.end <= plan.from) {
    throw InputError("the run has no frames to record", target);
  }
  return *kind;
}

Wanted wantedBy(const std::vector<std::unique_ptr<Recorder>>& recorders) {
  Wanted wanted = nothingWanted;
  for (const auto& recorder : recorders) {
    const Wanted more = recorder->wanted();
    wanted = {.picture = wanted.picture || more.picture, .sound = wanted.sound || more.sound};
  }
  return wanted;
}

}  // namespace

std::vector<std::string_view> extensions() {
  std::vector<std::string_view> all(outputKinds.size());
  std::ranges::transform(outputKinds, all.begin(), &OutputKind::extension);
  return all;
}

void record(Machine& machine, const Plan& plan, const std::vector<Path>& targets,
            OutputSet& outputs, const Progress& progress) {
  const auto runFrame = [&](Wanted wanted) { return machine.runFrame(wanted); };
  record({machine, machine.specs(), runFrame}, plan, targets, outputs, progress);
}

void record(const Source& source, const Plan& plan, const std::vector<Path>& targets,
            OutputSet& outputs, const Progress& progress) {
  constexpr int framesPerReport = 16;
  std::vector<std::unique_ptr<Recorder>> recorders;
  recorders.reserve(targets.size());
  for (const Path& target : targets) {
    recorders.push_back(
        kindOf(target, plan).start({source.machine, source.specs, plan, outputs.add(target)}));
  }
  // Sound depends on the sound before it, through oscillators' phases and filters.
  const Wanted leadIn{.picture = false, .sound = wantedBy(recorders).sound};
  for (Frames done; done < plan.end; ++done) {
    stopIfInterrupted();
    if (progress && done.count % framesPerReport == 0) progress(done);
    if (done < plan.from) {
      source.runFrame(leadIn);
      continue;
    }
    const Frame frame = source.runFrame(wantedBy(recorders));
    for (const auto& recorder : recorders) {
      recorder->add(frame);
    }
  }
  for (const auto& recorder : recorders) {
    recorder->finish();
  }
}

}  // namespace sizelab::recording
