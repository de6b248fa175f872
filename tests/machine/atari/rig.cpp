#include "rig.hpp"

namespace sizelab::atari {
namespace {

constexpr std::string_view prologue = R"(
hposp0 = $d000
hposm0 = $d004
p0pf = $d004
sizep0 = $d008
p0pl = $d00c
grafp0 = $d00d
grafm = $d011
colpm0 = $d012
colpf0 = $d016
colbk = $d01a
prior = $d01b
vdelay = $d01c
gractl = $d01d
hitclr = $d01e
consol = $d01f
audf1 = $d200
audc1 = $d201
audctl = $d208
stimer = $d209
random = $d20a
serout = $d20d
irqen = $d20e
skctl = $d20f
porta = $d300
portb = $d301
dmactl = $d400
chactl = $d401
dlist = $d402
hscrol = $d404
vscrol = $d405
pmbase = $d407
chbase = $d409
wsync = $d40a
vcount = $d40b
nmien = $d40e
nmist = $d40f

.macro beam
        lda #:1/2-2
        cmp:rne vcount
        cmp:req vcount
        sta wsync
        sta wsync
.if :1&1
        sta wsync
.endif
.endm

        org $2000
        mva #0 nmien
        sta dmactl
        sta irqen
        ldx #8
colours txa
        :4 asl @
        adc #$12
        sta colpm0,x
        dex
        bpl colours
)";

}  // namespace

Rig::Rig(const std::string& source, const launch::Options& options) {
  std::string text = std::string(prologue) + source + "\n jmp *\n";
  assembler::Assembly assembly = assembler::assemble({"rig.asm", text}, {.dialect = Dialect::Mads});
  if (hasErrors(assembly.diagnostics)) {
    throw std::invalid_argument(describe(assembly.diagnostics.front()));
  }
  machine_ = launch::start(launch::load(std::move(assembly.program), options), options).machine;
}

Frame Rig::run(int frames, Wanted wanted) {
  for (int count = 0; count < frames; ++count) {
    frame_ = machine_->runFrame(wanted);
  }
  return frame_;
}

Bytes Rig::results(int count) {
  run(4, nothingWanted);
  Bytes bytes;
  for (int offset = 0; offset < count; ++offset) {
    bytes.push_back(machine_->peek(0x80 + offset));
  }
  return bytes;
}

uint8_t Rig::colourAt(int line, int clock, int half) const {
  return frame_.pixels[(line - firstShownLine) * pictureWidth + 2 * (clock - pictured.from) + half];
}

Bytes Rig::coloursFrom(int line, int clock, int count, int stride) const {
  Bytes colours;
  for (int index = 0; index < count; ++index) {
    colours.push_back(colourAt(line, clock + index * stride));
  }
  return colours;
}

std::vector<int16_t> Rig::listen(int frames) {
  run(10);
  std::vector<int16_t> samples;
  for (int count = 0; count < frames; ++count) {
    const auto more = run(1).samples;
    samples.insert(samples.end(), more.begin(), more.end());
  }
  return samples;
}

}  // namespace sizelab::atari
