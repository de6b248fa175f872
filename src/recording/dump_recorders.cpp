// The outputs that other programs read.

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>

#include "formats/dumps/psg_writer.hpp"
#include "formats/dumps/sapr_writer.hpp"
#include "recording/recorder.hpp"
#include "support/diagnostic.hpp"
#include "support/hash.hpp"

namespace sizelab::recording {
namespace {

class DumpRecorder : public Recorder {
 public:
  explicit DumpRecorder(const Job& job) : machine(job.machine), file_(job.file) {
    stream.open(job.file.path(), std::ios::binary);
  }

  void add(const Frame& frame) final {
    writeFrame(frame);
    check();
  }

  void finish() final {
    writeEnd();
    stream.close();
    check();
  }

 protected:
  virtual void writeFrame(const Frame& /*frame*/) {}
  virtual void writeEnd() {}

  const Machine& machine;
  std::ofstream stream;

 private:
  void check() const {
    if (!stream) file_.fail(std::strerror(errno));
  }

  const PendingFile& file_;
};

class PsgRecorder : public DumpRecorder {
 public:
  using DumpRecorder::DumpRecorder;

 private:
  void writeFrame(const Frame& frame) override {
    const auto restarts = std::ranges::count(frame.writes, dumps::envelopeShape, &SoundWrite::reg);
    writer_.addFrame(frame.soundRegisters, restarts > 0);
  }

  dumps::PsgWriter writer_{stream};
};

class SaprRecorder : public DumpRecorder {
 public:
  using DumpRecorder::DumpRecorder;

 private:
  void writeFrame(const Frame& frame) override { writer_.addFrame(frame.soundRegisters); }

  dumps::SaprWriter writer_{stream,
                            {.ntsc = machine.specs().model == Model::AtariNtsc,
                             .stereo = machine.specs().soundChannels == 2}};
};

class ScreenRecorder : public DumpRecorder {
 public:
  using DumpRecorder::DumpRecorder;

 private:
  void writeEnd() override { stream << asText(machine.screenMemory()); }
};

class MemoryRecorder : public DumpRecorder {
 public:
  using DumpRecorder::DumpRecorder;

 private:
  void writeEnd() override {
    for (int address = 0; address < addressSpaceSize; ++address) {
      stream.put(static_cast<char>(machine.peek(address)));
    }
  }
};

class HashRecorder : public DumpRecorder {
 public:
  using DumpRecorder::DumpRecorder;

  Wanted wanted() const override { return {}; }

 private:
  void writeFrame(const Frame& frame) override {
    std::array<char, 16 + 1 + 16 + 1> line{};
    fmt::format_to(line.data(), FMT_COMPILE("{:016x} {:016x}\n"), hashOf(frame.pixels),
                   hashOf(frame.samples));
    stream.write(line.data(), line.size());
  }
};

[[noreturn]] void refuse(const Job& job, std::string_view part, std::string help) {
  throw InputError(fmt::format("this output holds {}, which the {} does not have", part,
                               nameOf(job.machine.specs().model)),
                   job.file.target(), std::move(help));
}

void requireChip(const Job& job, SoundChip chip, std::string_view part) {
  const SoundChip fitted = job.machine.specs().soundChip;
  if (fitted == SoundChip::None)
    refuse(job, part, "write a .wav for the beeper; the zx128 has an AY");
  if (fitted != chip) refuse(job, part, "the AY's go in a .psg and POKEY's in a .sapr");
}

}  // namespace

std::unique_ptr<Recorder> recordPsg(const Job& job) {
  requireChip(job, SoundChip::Ay, "an AY's registers");
  return std::make_unique<PsgRecorder>(job);
}

std::unique_ptr<Recorder> recordSapr(const Job& job) {
  requireChip(job, SoundChip::Pokey, "POKEY's registers");
  return std::make_unique<SaprRecorder>(job);
}

std::unique_ptr<Recorder> recordScreen(const Job& job) {
  if (job.machine.screenMemory().empty()) {
    refuse(job, "a Spectrum screen", "write a .png for the picture or a .mem for the memory");
  }
  return std::make_unique<ScreenRecorder>(job);
}

std::unique_ptr<Recorder> recordMemory(const Job& job) {
  return std::make_unique<MemoryRecorder>(job);
}

std::unique_ptr<Recorder> recordHashes(const Job& job) {
  return std::make_unique<HashRecorder>(job);
}

}  // namespace sizelab::recording
