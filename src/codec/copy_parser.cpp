#include "codec/copy_parser.hpp"

#include <limits>

namespace sizelab::codec {
namespace {

/// A shortest-path search from front to back. What a copy can use depends on the copies before it,
/// which fill the free values and set the starts, so each position is tried with the history of the
/// cheapest way there.
class CopyParser {
 public:
  explicit CopyParser(const CopyRules& rules)
      : rules_(rules), valueMask_((1U << rules.valueBits) - 1) {}

  std::optional<std::vector<Copy>> parse(const Section& section) {
    open(section);
    for (int position = begin_; position < end_; ++position) {
      if (!isWorthLeaving(position)) continue;
      retrace(position);
      if (rules_.reach == Reach::CopyStarts && starts_.size() > rules_.linkCosts.size()) return {};
      leave(position);
    }
    retrace(end_);
    std::vector<Copy> copies;
    for (size_t index = arrivals_[begin_].count + 1; index < starts_.size(); ++index) {
      copies.push_back(arrivals_[starts_[index]].copy);
    }
    return copies;
  }

 private:
  static constexpr int zeros = -1;
  static constexpr float unreached = std::numeric_limits<float>::infinity();

  struct Arrival {
    float cost = unreached;
    int from = 0;
    int source = zeros;
    int count = 0;  ///< Of the copies up to here.
    int chain = 0;
    Copy copy;
  };

  void open(const Section& section) {
    const int previousBegin = begin_;
    if (rules_.reach != Reach::CopyStarts) {
      samples_.emplace_back();
      values_.push_back(rules_.before);
      starts_ = {static_cast<int>(samples_.size())};
    }
    begin_ = farthest_ = std::ssize(samples_);
    previousSection_ = previousBegin == 0 ? 0 : begin_ - previousBegin;
    samples_.insert(samples_.end(), section.begin(), section.end());
    end_ = std::ssize(samples_);
    values_.resize(end_);
    arrivals_.resize(end_ + 1);
    arrivals_[begin_].cost = 0;
  }

  /// Not if a later position costs less, which rules out nearly all the inside of a long copy.
  bool isWorthLeaving(int position) const {
    constexpr float margin = 6;
    constexpr int nearby = 16;
    const float cost = arrivals_[position].cost;
    for (int later = farthest_; later > position && cost != unreached; --later) {
      if (arrivals_[later].cost <= cost + (later - position > nearby ? 2 : -margin)) return false;
    }
    return cost != unreached;
  }

  uint16_t valueAt(int source, int offset) const {
    return source == zeros ? 0 : values_[source + offset];
  }

  /// Makes `values_` and `starts_` those of the cheapest way to a position.
  void retrace(int position) {
    std::vector<int> ends;
    const auto isCurrent = [&](size_t count) {
      return count < starts_.size() && starts_[count] == position;
    };
    for (; !isCurrent(arrivals_[position].count); position = arrivals_[position].from) {
      ends.push_back(position);
    }
    starts_.resize(arrivals_[position].count + 1);
    for (; !ends.empty(); ends.pop_back()) {
      const Arrival& arrival = arrivals_[ends.back()];
      for (int offset = 0; offset < arrival.copy.length; ++offset) {
        values_[arrival.from + offset] =
            (valueAt(arrival.source, offset) + arrival.copy.delta) & valueMask_;
      }
      starts_.push_back(ends.back());
    }
  }

  void leave(int position) {
    longestByCost_.fill(0);
    for (firstBound_ = 0;
         position + firstBound_ + 1 < end_ && samples_[position + firstBound_].mask == 0;) {
      ++firstBound_;
    }
    const int count = std::ssize(starts_) - 1;
    Arrival step{.from = position, .count = count + 1};
    const auto offer = [&](int link, int source, int chain = 0) {
      step.copy.link = link;
      step.source = source;
      step.chain = chain;
      trySource(step);
    };
    if (rules_.reach == Reach::CopyStarts) {
      offer(0, zeros);
      for (int link = 1; link <= count; ++link) {
        offer(link, starts_[count - link], arrivals_[starts_[count - link + 1]].chain + 1);
      }
      return;
    }
    int link = 0;
    if (rules_.reach == Reach::OwnAndPrevious) {
      if (previousSection_ != 0) offer(link, position - previousSection_);
      ++link;
    }
    for (int source = position - 1; source >= begin_ - 1; --source) {
      offer(link++, source);
    }
  }

  float costWithoutLength(const Arrival& step, uint16_t delta) const {
    return rules_.linkCosts[step.copy.link] + rules_.chainCost * static_cast<float>(step.chain) +
           rules_.deltaCosts[zigzag(delta, rules_.valueBits)];
  }

  int classOf(float cost) const { return std::min<int>(cost, longestByCost_.size() - 1); }

  /// Rules out most sources by two values: the first that matters fixes the delta, and that must
  /// also suit the place where copies that cost no more come to an end.
  bool isHopeless(const Arrival& step) const {
    const int covered = longestByCost_[classOf(costWithoutLength(step, 0))];
    if (step.from + covered == end_) return true;
    const Sample& bound = samples_[step.from + firstBound_];
    if (covered <= firstBound_ || step.source + covered >= step.from ||
        bound.lowest != bound.highest) {
      return false;
    }
    const uint16_t source = valueAt(step.source, firstBound_);
    const uint16_t copied = valueAt(step.source, covered) + bound.nearestTo(source) - source;
    return ((samples_[step.from + covered].nearestTo(copied) ^ copied) & bound.mask) != 0;
  }

  /// Where the first sample leaves a choice of deltas, the sample that ends a copy suggests
  /// another.
  void trySource(Arrival& step) {
    if (isHopeless(step)) return;
    const Sample& first = samples_[step.from];
    const uint16_t firstValue = valueAt(step.source, 0);
    step.copy.delta = (first.nearestTo(firstValue) - firstValue) & valueMask_;
    const bool hasChoice = first.mask != valueMask_ || first.lowest != first.highest;
    for (int length = 0;;) {
      const int longer = tryCopy(step);
      if (!hasChoice || longer <= length || step.from + longer == end_) return;
      length = longer;
      const uint16_t missed = (valueAt(step.source, length) + step.copy.delta) & valueMask_;
      const uint16_t wanted = samples_[step.from + length].nearestTo(missed);
      step.copy.delta = (step.copy.delta + wanted - missed) & valueMask_;
    }
  }

  /// Returns how far the copy goes.
  int tryCopy(Arrival step) {
    const auto copied = [&](int offset) -> uint16_t {
      return (valueAt(step.source, offset) + step.copy.delta) & valueMask_;
    };
    const float cost = costWithoutLength(step, step.copy.delta);
    const int covered = longestByCost_[classOf(cost)];
    const int most = end_ - step.from;
    int length = 0;
    for (; length < most && samples_[step.from + length].accepts(copied(length)); ++length) {
      values_[step.from + length] = copied(length);
    }
    for (step.copy.length = covered + 1; step.copy.length <= length; ++step.copy.length) {
      const bool isLast = step.copy.length == most && rules_.lastLengthCost;
      step.cost = arrivals_[step.from].cost + cost +
                  (isLast ? *rules_.lastLengthCost : rules_.lengthCosts[step.copy.length - 1]);
      if (rules_.singlesLackLinks && step.copy.length == 1 && !isLast) {
        if (step.copy.link != 0) continue;
        step.cost -= rules_.linkCosts[0];
      }
      Arrival& known = arrivals_[step.from + step.copy.length];
      if (step.cost < known.cost) known = step;
    }
    for (size_t dearer = classOf(cost);
         dearer < longestByCost_.size() && longestByCost_[dearer] < length; ++dearer) {
      longestByCost_[dearer] = length;
    }
    farthest_ = std::max(farthest_, step.from + length);
    return length;
  }

  const CopyRules& rules_;
  const uint16_t valueMask_;

  // All sections so far, end to end.
  std::vector<Sample> samples_;
  std::vector<uint16_t> values_;
  std::vector<Arrival> arrivals_;
  std::vector<int> starts_{0};

  int begin_ = 0;
  int end_ = 0;
  int previousSection_ = 0;  ///< How far back it lies, or 0.
  int farthest_ = 0;
  int firstBound_ = 0;  ///< How far from the current position a value first matters.
  /// From the current position: the longest copy whose link and delta take at most so many bits.
  std::array<int, 80> longestByCost_{};
};

}  // namespace

std::optional<std::vector<std::vector<Copy>>> parseCopies(std::span<const Section> sections,
                                                          const CopyRules& rules) {
  CopyParser parser(rules);
  std::vector<std::vector<Copy>> parse;
  for (const Section& section : sections) {
    std::optional<std::vector<Copy>> copies = parser.parse(section);
    if (!copies) return std::nullopt;
    parse.push_back(std::move(*copies));
  }
  return parse;
}

}  // namespace sizelab::codec
