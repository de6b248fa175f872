#include "music/budget.hpp"

#include <fmt/format.h>

#include <cmath>

#include "music/voice.hpp"
#include "support/diagnostic.hpp"
#include "support/text.hpp"

namespace sizelab::music {
namespace {

/// How far one channel may stray. The coders use the freedom only where it saves bits.
struct Leeway {
  int volumeSteps = 0;
  double cents = 0;
  int noiseSteps = 0;
  bool isRough = false;   ///< Notes' first frames stray too, and POKEY's high-pass filter goes.
  double audibility = 0;  ///< For channels that are equally loud.
};

constexpr std::array<Leeway, 11> leeways{{{0, 0, 0, false, 0},
                                          {0, 6, 0, false, 1},
                                          {1, 6, 1, false, 2},
                                          {1, 15, 2, false, 3},
                                          {2, 15, 4, false, 5},
                                          {2, 30, 8, false, 7},
                                          {3, 40, 16, false, 10},
                                          {1, 15, 16, true, 12},
                                          {3, 30, 31, true, 15},
                                          {5, 45, 31, true, 20},
                                          {15, 45, 31, true, 30}}};
constexpr int droppedLevel = leeways.size();

void widen(codec::Sample& sample, int below, int above) {
  sample.lowest -= below;
  sample.highest += above;
}

void removeFilter(int channel, std::span<Registers> frames) {
  for (Registers& registers : frames) {
    registers[pokey::controlOf(channel)] &= ~pokey::highPass[channel % pokey::channelCount];
  }
}

class Reducer {
 public:
  Reducer(int budget, const Tune& tune, const Settings& settings, const Progress& progress)
      : budget_(budget),
        tune_(tune),
        settings_(settings),
        progress_(progress),
        channels_(tune.channels()) {
    std::ranges::stable_sort(channels_, std::greater(),
                             [&](int channel) { return loudness(tune, channel); });
  }

  Reduction reduce() {
    const std::vector<Levels> ladder = makeLadder();
    Levels levels = ladder.back();
    int frames = tune_.size();
    if (fits(levels, frames)) {
      levels = ladder[firstThatFits(std::ssize(ladder) - 1,
                                    [&](int rung) { return fits(ladder[rung], frames); })];
    } else {
      frames = shorten(levels);
    }
    // A big saving, such as a dropped channel, can make smaller ones needless.
    for (int& level : levels) {
      level = firstThatFits(level, [&](int milder) {
        level = milder;
        return fits(levels, frames);
      });
    }
    return std::move(*lastFit_);
  }

 private:
  /// For each channel, loudest first: an index of `leeways`, or `droppedLevel`.
  using Levels = std::vector<int>;

  /// Bisects the numbers up to `last`, which fits. The answer is the last one that was found to
  /// fit.
  template <class Test>
  static int firstThatFits(int last, Test test) {
    // More freedom can mislead the coders, so 0 may fit where 1 does not.
    if (last > 0 && test(0)) return 0;
    for (int first = 1; first < last;) {
      const int middle = (first + last) / 2;
      test(middle) ? last = middle : first = middle + 1;
    }
    return last;
  }

  /// Each rung takes the least audible step that is left. Channels are dropped last.
  std::vector<Levels> makeLadder() const {
    std::vector<std::pair<double, size_t>> steps;
    for (size_t index = 0; index < channels_.size(); ++index) {
      for (size_t level = 1; level < leeways.size(); ++level) {
        steps.emplace_back(leeways[level].audibility * loudness(tune_, channels_[index]), index);
      }
    }
    std::ranges::sort(steps);
    for (size_t index = channels_.size() - 1; index > 0; --index) {
      steps.emplace_back(0, index);
    }
    std::vector<Levels> ladder{Levels(channels_.size())};
    for (const auto& [audibility, index] : steps) {
      ladder.push_back(ladder.back());
      ++ladder.back()[index];
    }
    return ladder;
  }

  /// Halves of a loop usually end on a bar.
  int shorten(const Levels& levels) {
    for (int frames = tune_.loopStart + tune_.loopFrames() / 2;
         frames > 0 && settings_.order.pieces.empty(); frames /= 2) {
      if (fits(levels, frames)) return frames;
    }
    throw InputError(fmt::format("nothing of the tune fits in {}; the smallest form found takes {}",
                                 counted(budget_, "byte"), smallest_));
  }

  bool fits(const Levels& levels, int frames) {
    constexpr int usualTrials = 16;
    if (progress_) progress_(std::min(trials_++, usualTrials), usualTrials);
    Tune tune = loosened(levels, frames);
    if (tune.channels().empty()) return false;
    Conversion conversion = convert(tune, settings_);
    smallest_ = std::min(smallest_, conversion.total());
    if (conversion.total() > budget_) return false;
    lastFit_ = Reduction{std::move(tune), std::move(conversion)};
    return true;
  }

  Tune loosened(const Levels& levels, int frameCount) const {
    std::vector<Registers> frames(tune_.frames.begin(), tune_.frames.begin() + frameCount);
    for (size_t index = 0; index < levels.size(); ++index) {
      if (levels[index] == droppedLevel) {
        silence(tune_.chip, channels_[index], frames);
      } else if (tune_.chip == Chip::Pokey && leeways[levels[index]].isRough) {
        removeFilter(channels_[index], frames);
      }
    }
    Tune tune = makeTune(tune_.chip, tune_.framesPerSecond, std::move(frames),
                         frameCount > tune_.loopStart ? tune_.loopStart : 0);
    for (size_t index = 0; index < levels.size(); ++index) {
      for (int frame = 0; levels[index] != droppedLevel && frame < frameCount; ++frame) {
        loosen(tune, frame, channels_[index], leeways[levels[index]]);
      }
    }
    // The channels share the noise.
    for (Sound& sound : tune.sounds) {
      codec::Sample& noise = sound[ay::noisePeriod];
      const int steps = leeways[std::ranges::min(levels)].noiseSteps;
      if (tune.chip == Chip::Ay && noise.mask != 0) {
        widen(noise, std::min<int>(steps, noise.lowest), std::min(steps, 0x1F - noise.highest));
      }
    }
    return tune;
  }

  static void loosen(Tune& tune, int frame, int channel, const Leeway& leeway) {
    const auto voiceAt = [&](int call) {
      return call < 0 ? Voice{} : voiceOf(tune.chip, tune.frames[tune.frameAt(call)], channel);
    };
    const Voice voice = voiceAt(frame);
    const Voice next = voiceAt(frame + 1);
    const Voice before = voiceAt(frame - 1);
    Sound& sound = tune.sounds[frame];
    if (voice.volume == 0) return;

    // Every rise in volume stays a rise.
    const bool rises = voice.volume > before.volume;
    if (!voice.usesEnvelope && (!rises || leeway.isRough)) {
      const int floor = rises ? voice.volume : 1;
      const int ceiling = next.volume > voice.volume ? voice.volume : 15;
      widen(sound[volumeRegister(tune.chip, channel)],
            std::min(leeway.volumeSteps, voice.volume - floor),
            std::min(leeway.volumeSteps, ceiling - voice.volume));
    }
    // POKEY's buzzing tones change completely from one period to the next.
    const bool isPure = tune.chip == Chip::Ay || voice.timbre == 0xA0;
    const bool isStep =
        startsNote(before, voice) || (voice.period != next.period && startsNote(voice, next));
    codec::Sample& fine = sound[voice.fineRegister];
    if (voice.period > 0 && isPure && (!isStep || leeway.isRough) && fine.lowest == fine.highest) {
      const auto slack = static_cast<int>(voice.period * (1 - std::exp2(-leeway.cents / 1200)));
      widen(fine, std::min<int>(slack, fine.lowest), std::min(slack, 0xFF - fine.highest));
    }
  }

  const int budget_;
  const Tune& tune_;
  const Settings& settings_;
  const Progress& progress_;
  std::vector<int> channels_;
  std::optional<Reduction> lastFit_;
  int smallest_ = addressSpaceSize;
  int trials_ = 0;
};

/// How often, and by how much at most, something differs.
struct Deviation {
  int frames = 0;
  double most = 0;

  void add(double amount) {
    frames += amount > 0 ? 1 : 0;
    most = std::max(most, amount);
  }

  void describe(std::vector<std::string>& lines, const std::string& what,
                std::string_view unit) const {
    if (frames == 0) return;
    lines.push_back(fmt::format("{} differs in {}, by at most {}", what, counted(frames, "frame"),
                                counted(static_cast<int>(std::ceil(most)), unit)));
  }
};

}  // namespace

Reduction reduceTo(int budget, const Tune& tune, const Settings& settings,
                   const Progress& progress) {
  return Reducer(budget, tune, settings, progress).reduce();
}

std::vector<std::string> describeChanges(const Tune& original, std::span<const Registers> played) {
  std::vector<std::string> lines;
  if (std::ssize(played) < original.size()) {
    lines.push_back(
        fmt::format("only the first {} of {} frames are kept", played.size(), original.size()));
  }
  const Tune result = makeTune(original.chip, 0, {played.begin(), played.end()}, 0);
  for (const int channel : original.channels()) {
    const std::string name = "channel " + channelName(original.chip, channel);
    if (loudness(result, channel) == 0) {
      lines.push_back(name + " is left out");
      continue;
    }
    Deviation volume;
    Deviation pitch;
    bool lostFilter = false;
    for (size_t frame = 0; frame < played.size(); ++frame) {
      const Voice wanted = voiceOf(original.chip, original.frames[frame], channel);
      const Voice got = voiceOf(original.chip, played[frame], channel);
      lostFilter = lostFilter || (wanted.isFiltered && !got.isFiltered);
      volume.add(std::abs(wanted.volume - got.volume));
      if (wanted.period > 0 && got.period > 0) pitch.add(centsBetween(wanted.period, got.period));
    }
    if (lostFilter) lines.push_back(name + " has lost its high-pass filter");
    volume.describe(lines, name + "'s volume", "step");
    pitch.describe(lines, name + "'s pitch", "cent");
  }
  Deviation noise;
  for (size_t frame = 0; original.chip == Chip::Ay && frame < played.size(); ++frame) {
    const codec::Sample& got = result.sounds[frame][ay::noisePeriod];
    noise.add(std::abs((original.frames[frame][ay::noisePeriod] & got.mask) - got.lowest));
  }
  noise.describe(lines, "the noise's period", "step");
  return lines;
}

}  // namespace sizelab::music
