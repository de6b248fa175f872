#include "machine/spectrum/spectrum.hpp"

#include "cpu/z80/core.hpp"
#include "machine/spectrum/paging.hpp"

namespace sizelab::spectrum {
namespace {

constexpr int framesPerFlash = 16;

MachineSpecs specsOf(Model model) {
  const Timing& timing = timingOf(model);
  return {.model = model,
          .clockHertz = timing.clockHertz,
          .cyclesPerFrame = {timing.cyclesPerFrame()},
          .cyclesPerLine = {timing.cyclesPerLine},
          .width = pictureWidth,
          .height = pictureHeight,
          .palette = palette(),
          .soundChip = model == Model::Zx48 ? SoundChip::None : SoundChip::Ay};
}

/// EAR and MIC share one pin of the ULA, and MIC moves it far less.
int speakerLevelOf(uint8_t portFE) {
  constexpr std::array levels{0, 900, 9100, 10000};
  return levels[portFE >> 3 & 3];
}

/// A part of the frame that the processor can run through without being looked at.
struct Stretch {
  int32_t end;
  bool contended;
};

Stretch stretchAt(const Timing& timing, int32_t time) {
  constexpr int32_t longestOverrun = 64;
  const int32_t paperStart = timing.firstPixel - longestOverrun;
  const int32_t paperEnd = timing.firstPixel + paperLines * timing.cyclesPerLine;
  if (time < timing.interruptLength) return {time + 1, false};
  if (time < paperStart) return {paperStart, false};
  return time < paperEnd ? Stretch{paperEnd, true} : Stretch{timing.cyclesPerFrame(), false};
}

std::vector<RomAccess> listUsers(const RomUsers& users) {
  std::vector<RomAccess> accesses;
  for (uint16_t address = 0; const uint16_t from : users) {
    if (from != 0) accesses.push_back({address, from});
    ++address;
  }
  return accesses;
}

}  // namespace

Spectrum::Workspace::Contents* Spectrum::Workspace::operator->() {
  if (!contents_) contents_ = std::make_unique_for_overwrite<Contents>();
  return contents_.get();
}

Spectrum::Spectrum(const Snapshot& state, std::shared_ptr<const Bytes> rom)
    : specs_(specsOf(state.model)),
      rom_(std::move(rom)),
      state_(state),
      ay_(state.ayRegisters),
      speakerLevel_(speakerLevelOf(state.portFE)),
      synth_(specs_.clockHertz) {
  state_.cycle %= timingOf(state.model).cyclesPerFrame();
}

std::unique_ptr<Machine> Spectrum::clone() const { return std::make_unique<Spectrum>(*this); }

Bus Spectrum::makeBus(bool logsVideo) {
  return {{state_, *rom_, keyboard_, romReaders_, workspace_->log}, logsVideo};
}

Frame Spectrum::runFrame(Wanted wanted) {
  Frame frame;
  Display& display = workspace_->display;
  if (wanted.picture) display.beginFrame(state_, frame_.count / framesPerFlash % 2 != 0);
  const Processed processed = runProcessor(wanted.picture, nullptr);
  if (wanted.picture) frame.pixels = display.draw(processed.video);
  frame.writes = workspace_->log.ay;
  frame.soundRegisters = std::span(state_.ayRegisters).first(Ay::soundRegisterCount);
  if (wanted.sound) {
    frame.samples = makeSound(wanted.muted);
  } else {
    ay_.skipFrame(frame.writes);
    synth_.skipFrame(specs_.cyclesPerFrame);
    speakerLevel_ = speakerLevelOf(state_.portFE);
  }
  return frame;
}

bool Spectrum::runFrameUntil(const JumpTest& stops) { return runProcessor(false, stops).stopped; }

Spectrum::Processed Spectrum::runProcessor(bool logsVideo, const JumpTest& stops) {
  const Timing& timing = timingOf(state_.model);
  const int32_t end = timing.cyclesPerFrame();
  z80::Core<Bus> core(state_.registers, makeBus(logsVideo));
  Bus& bus = core.bus();
  int32_t time = state_.cycle;
  bool stopped = false;
  while (time < end && !stopped) {
    bus.watchAllJumps(stops || tapeDeck_.blocksLeft() > 0);
    if (time < timing.interruptLength) time = core.interrupt(time);
    const Stretch stretch = stretchAt(timing, time);
    bus.setContending(stretch.contended);
    time = core.run(time, stretch.end);
    if (!bus.watchedJump) continue;
    const Jump jump = *std::exchange(bus.watchedJump, std::nullopt);
    noteJump(jump);
    if (TapeDeck::isListening(jump) && tapeDeck_.blocksLeft() > 0) {
      tapeDeck_.play(core.registers(), bus, time);
      time = std::max(time, end);
    }
    stopped = stops && stops(jump, core.registers());
  }
  state_.registers = core.registers();
  state_.cycle = time % end;
  if (time >= end) ++frame_;
  return {bus.videoEvents(), stopped};
}

void Spectrum::noteJump(Jump jump) {
  if (jump.from < bankSize || jump.to >= bankSize || Layout(state_).banks[0] != Layout::rom) return;
  if (romCallers_[jump.to] == 0) romCallers_[jump.to] = jump.from;
}

std::span<const int16_t> Spectrum::makeSound(uint8_t muted) {
  constexpr uint8_t beeper = 1 << 3;
  for (const SpeakerEdge& edge : workspace_->log.speaker) {
    const int level = (muted & beeper) != 0 ? 0 : speakerLevelOf(edge.portFE);
    synth_.addStep(edge.cycle, level - std::exchange(speakerLevel_, level));
  }
  ay_.playFrame(workspace_->log.ay, specs_.cyclesPerFrame, muted, synth_);
  const std::span samples(workspace_->samples);
  return samples.first(synth_.endFrame(specs_.cyclesPerFrame, samples));
}

uint8_t Spectrum::peek(uint16_t address) const {
  const Layout layout(state_);
  const int bank = layout.banks[address / bankSize];
  return bank == Layout::rom ? (*rom_)[layout.romPage * bankSize + address]
                             : state_.ram[bank][address % bankSize];
}

void Spectrum::poke(uint16_t address, uint8_t value) {
  const int bank = Layout(state_).banks[address / bankSize];
  if (bank != Layout::rom) state_.ram[bank][address % bankSize] = value;
}

std::span<const uint8_t> Spectrum::screenMemory() const {
  return std::span(state_.ram[Layout(state_).screenBank]).first(screenSize);
}

RomUse Spectrum::romUse() const { return {listUsers(romCallers_), listUsers(romReaders_)}; }

}  // namespace sizelab::spectrum
