#pragma once

#include <string>

#include "codec/sample.hpp"
#include "formats/dumps/dump.hpp"

/// Which bits of a sound chip's registers can be heard.
namespace sizelab::music {

using dumps::Chip;
using dumps::Registers;

namespace ay {
inline constexpr int channelCount = 3;
inline constexpr int noisePeriod = 6;
inline constexpr int mixer = 7;
inline constexpr int firstVolume = 8;
inline constexpr int envelopePeriod = 11;
inline constexpr uint8_t useEnvelope = 0x10;
}  // namespace ay

namespace pokey {
inline constexpr int channelCount = 4;
inline constexpr int audctl = 8;
inline constexpr uint8_t volumeOnly = 0x10;
// The bits of AUDCTL, some by channel.
inline constexpr uint8_t ninePoly = 0x80;
inline constexpr uint8_t slowClock = 0x01;
inline constexpr std::array<uint8_t, 4> fastClock{0x40, 0, 0x20, 0};
inline constexpr std::array<uint8_t, 4> joined{0x10, 0x10, 0x08, 0x08};
inline constexpr std::array<uint8_t, 4> highPass{0x04, 0x02, 0, 0};
/// The AUDCTL of a channel's own chip.
constexpr int controlOf(int channel) {
  return channel / channelCount * dumps::pokeyRegisterCount + audctl;
}
}  // namespace pokey

/// A frame as it is heard: for each register, the values that sound the same. Bit 7 of the AY's
/// shape says that it is not written.
using Sound = std::array<codec::Sample, Registers().size()>;

/// Channels count from 0, and a second POKEY's follow the first's.
int volumeRegister(Chip chip, int channel);
int pitchRegister(Chip chip, int channel);
uint8_t volumeBits(Chip chip);
std::string channelName(Chip chip, int channel);
std::string registerName(Chip chip, int reg);

/// Each frame on its own, except that the AY's envelope runs on unheard: its period and restarts
/// count wherever a channel listens before the next restart. After the last frame comes
/// `loopStart`.
std::vector<Sound> listen(Chip chip, std::span<const Registers> frames, int loopStart);

int channelCount(Chip chip, bool stereo);
bool isSilent(Chip chip, const Registers& registers);

}  // namespace sizelab::music
