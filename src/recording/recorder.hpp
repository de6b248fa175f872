#pragma once

#include <memory>

#include "recording/recording.hpp"

namespace sizelab::recording {

/// Fills one output. It sees the frames from `Plan::from` on.
class Recorder {
 public:
  virtual ~Recorder() = default;

  /// What it needs of the next frame.
  virtual Wanted wanted() const { return nothingWanted; }
  virtual void add(const Frame& /*frame*/) {}
  virtual void finish() = 0;
};

/// What a recorder is made from. All of it outlives the recorder.
struct Job {
  const Machine& machine;
  const MachineSpecs& specs;  ///< Of the frames, which may show more than that machine.
  const Plan& plan;
  const PendingFile& file;
};

/// Where a recording's frames come from.
struct Source {
  const Machine& machine;
  const MachineSpecs& specs;
  std::function<Frame(Wanted)> runFrame;
};

void record(const Source& source, const Plan& plan, const std::vector<Path>& targets,
            OutputSet& outputs, const Progress& progress);

// Each of these throws InputError if the job cannot be done.

std::unique_ptr<Recorder> recordPng(const Job& job);
std::unique_ptr<Recorder> recordGif(const Job& job);
std::unique_ptr<Recorder> recordMp4(const Job& job);
std::unique_ptr<Recorder> recordWav(const Job& job);

std::unique_ptr<Recorder> recordPsg(const Job& job);
std::unique_ptr<Recorder> recordSapr(const Job& job);
std::unique_ptr<Recorder> recordScreen(const Job& job);
std::unique_ptr<Recorder> recordMemory(const Job& job);
std::unique_ptr<Recorder> recordHashes(const Job& job);

}  // namespace sizelab::recording
