#include "machine/spectrum/spectrum.hpp"

#include <tuple>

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

using Core = z80::Core<Bus>;

bool takeInterrupt(Core& core, int32_t& time, Tracer* tracer) {
  const z80::Registers before = core.registers();
  const int32_t start = std::exchange(time, core.interrupt(time));
  if (time == start) return false;
  if (tracer != nullptr) tracer->interrupt(z80::stateOf(before));
  return true;
}

/// With a tracer, only one instruction runs. False if the tracer stops the run before it.
bool runStretch(Core& core, int32_t& time, int32_t end, Tracer* tracer) {
  const bool traces = tracer != nullptr && !core.registers().halted;
  if (traces && !tracer->instruction(z80::stateOf(core.registers()), {time})) return false;
  time = core.run(time, traces ? time + 1 : end);
  return true;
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
  for (int bank = 0; bank < std::ssize(state.ram); ++bank) {
    if (state.ram[bank] != Bank{}) usedBanks_ |= 1 << bank;
  }
}

Frame Spectrum::runFrame(Wanted wanted) {
  Frame frame;
  Display& display = workspace_->display;
  if (wanted.picture) display.beginFrame(state_, frame_.count / framesPerFlash % 2 != 0);
  const std::span<Change> changes = runProcessor({.logsScreens = wanted.picture}).changes;
  if (wanted.picture) frame.pixels = display.draw(changes);
  frame.writes = workspace_->log.ay;
  frame.soundRegisters = std::span(state_.ayRegisters).first(Ay::soundRegisterCount);
  if (wanted.sound) {
    frame.samples = makeSound(changes, wanted.muted);
  } else {
    skipSound();
    synth_.skipFrame(specs_.cyclesPerFrame);
  }
  frame.changes = watchedAmong(changes);
  return frame;
}

Stint Spectrum::runFor(Cycles length, Tracer* tracer) {
  const auto until =
      static_cast<int32_t>(std::min(cycleInFrame() + length, specs_.cyclesPerFrame).count);
  const Processed processed = runProcessor({.until = until, .tracer = tracer});
  skipSound();
  return {watchedAmong(processed.changes), processed.endedFrame};
}

bool Spectrum::runFrameUntil(const JumpTest& stops) {
  return runProcessor({.stops = &stops}).stopped;
}

Spectrum::Processed Spectrum::runProcessor(const Errand& errand) {
  const Timing& timing = timingOf(state_.model);
  const int32_t end = timing.cyclesPerFrame();
  Bus::LoggedSizes logged = watchedSizes_;
  for (const uint16_t screen : {changed::normalScreen, changed::shadowScreen}) {
    uint16_t& size = logged[screen / bankSize];
    if (errand.logsScreens) size = std::max<uint16_t>(size, screenSize);
  }
  Core core(state_.registers,
            {{state_, *rom_, keyboard_, romReaders_, noise_, usedBanks_, workspace_->log}, logged});
  Bus& bus = core.bus();
  int32_t time = state_.cycle;
  bool stopped = false;
  while (time < std::min(end, errand.until) && !stopped) {
    bus.watchAllJumps(errand.stops != nullptr || tapeDeck_.blocksLeft() > 0);
    const Stretch stretch = stretchAt(timing, time);
    bus.setContending(stretch.contended);
    if (time < timing.interruptLength && takeInterrupt(core, time, errand.tracer)) continue;
    stopped = !runStretch(core, time, std::min(stretch.end, errand.until), errand.tracer);
    if (!bus.watchedJump) continue;
    const Jump jump = *std::exchange(bus.watchedJump, std::nullopt);
    noteJump(jump);
    if (TapeDeck::isListening(jump) && tapeDeck_.blocksLeft() > 0) {
      tapeDeck_.play(core.registers(), bus, time);
      time = std::max(time, end);
    }
    stopped = errand.stops != nullptr && (*errand.stops)(jump, core.registers());
  }
  state_.registers = core.registers();
  state_.cycle = time % end;
  if (time >= end) ++frame_;
  return {bus.changes(), stopped, time >= end};
}

void Spectrum::noteJump(Jump jump) {
  if (jump.from < bankSize || jump.to >= bankSize || Layout(state_).banks[0] != Layout::rom) return;
  if (romCallers_[jump.to] == 0) romCallers_[jump.to] = jump.from;
}

std::span<const Change> Spectrum::watchedAmong(std::span<Change> changes) const {
  if (!watched_) return {};
  const auto dropped = std::ranges::remove_if(changes, [&](const Change& change) {
    return change.kind == Change::Kind::Memory && !(*watched_)[highByte(change.address)];
  });
  return changes.first(changes.size() - dropped.size());
}

void Spectrum::skipSound() {
  ay_.skipFrame(workspace_->log.ay);
  speakerLevel_ = speakerLevelOf(state_.portFE);
}

std::span<const int16_t> Spectrum::makeSound(std::span<const Change> changes, uint8_t muted) {
  constexpr uint8_t beeper = 1 << 3;
  for (const Change& change : changes) {
    if (change.kind != Change::Kind::Level || change.address != changed::portFE) continue;
    const int level = (muted & beeper) != 0 ? 0 : speakerLevelOf(change.value);
    synth_.addStep(change.cycle, level - std::exchange(speakerLevel_, level));
  }
  ay_.playFrame(workspace_->log.ay, specs_.cyclesPerFrame, muted, synth_);
  const std::span samples(workspace_->samples);
  return samples.first(synth_.endFrame(specs_.cyclesPerFrame, samples));
}

uint8_t Spectrum::peek(uint16_t address) const {
  // A traced run asks for every instruction, and most lie here, where only the +3 can page.
  if (address / bankSize == 2 && state_.port1FFD == 0) return state_.ram[2][address % bankSize];
  const Layout layout(state_);
  const int bank = layout.banks[address / bankSize];
  return bank == Layout::rom ? (*rom_)[layout.romPage * bankSize + address]
                             : state_.ram[bank][address % bankSize];
}

void Spectrum::poke(uint16_t address, uint8_t value) {
  const int bank = Layout(state_).banks[address / bankSize];
  if (bank == Layout::rom) return;
  state_.ram[bank][address % bankSize] = value;
  usedBanks_ |= 1 << bank;
}

Region Spectrum::regionOf(uint16_t address) const {
  return address < bankSize && Layout(state_).banks[0] == Layout::rom ? Region::Rom : Region::Ram;
}

void Spectrum::assign(const Emulator& other) {
  const auto& source = dynamic_cast<const Spectrum&>(other);
  const auto latches = [](auto& state) {
    return std::tie(state.registers, state.cycle, state.portFE, state.port7FFD, state.port1FFD,
                    state.aySelected, state.ayRegisters);
  };
  latches(state_) = latches(source.state_);
  // A bank that neither has used holds zeros in both.
  for (int bank = 0; bank < std::ssize(state_.ram); ++bank) {
    if (((usedBanks_ | source.usedBanks_) >> bank & 1) != 0)
      state_.ram[bank] = source.state_.ram[bank];
  }
  usedBanks_ = source.usedBanks_;
  frame_ = source.frame_;
  keyboard_ = source.keyboard_;
  if (tapeDeck_.blocksLeft() + source.tapeDeck_.blocksLeft() > 0) tapeDeck_ = source.tapeDeck_;
  ay_ = source.ay_;
  speakerLevel_ = source.speakerLevel_;
  synth_ = source.synth_;
  noise_ = source.noise_;
  watched_ = source.watched_;
  watchedSizes_ = source.watchedSizes_;
}

bool Spectrum::isInStateOf(const Emulator& other) const {
  const auto& earlier = dynamic_cast<const Spectrum&>(other);
  return (frame_ - earlier.frame_).count % (2 * framesPerFlash) == 0 &&
         noise_.reads() == earlier.noise_.reads() &&
         tapeDeck_.blocksLeft() == earlier.tapeDeck_.blocksLeft() && state_ == earlier.state_;
}

void Spectrum::watch(const Pages& pages) {
  constexpr int pagesPerBank = bankSize / 256;
  watched_ = pages;
  watchedSizes_ = {};
  for (int page = 0; page < std::ssize(pages); ++page) {
    if (pages[page]) watchedSizes_[page / pagesPerBank] = (page % pagesPerBank + 1) * 256;
  }
}

Pages Spectrum::shownPages() const {
  const Pages screen = (1 << screenSize / 256) - 1;
  return screen << highByte(changed::normalScreen) | screen << highByte(changed::shadowScreen);
}

std::span<const uint8_t> Spectrum::screenMemory() const {
  return std::span(state_.ram[Layout(state_).screenBank]).first(screenSize);
}

RomUse Spectrum::romUse() const { return {listUsers(romCallers_), listUsers(romReaders_)}; }

}  // namespace sizelab::spectrum
