#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "codec/lz_matches.hpp"

namespace sizelab::codec {

inline constexpr float impossible = std::numeric_limits<float>::infinity();

/// Finds the cheapest tokens by dynamic programming. What a token costs depends on those before
/// it, so several ways to reach each byte are kept: the cheapest for each offset that can be
/// reused.
///
/// `Prices` has a `Memory` of what its coder has learnt, and these, with costs in bits:
///
///     Memory learn(const Memory&, History, Token, uint8_t firstByte)
///     float literal(const Memory&, History, uint8_t)
///     float offset(const Memory&, History, int offset)
///     float length(const Memory&, History, Token)
template <class Prices>
class LzParser {
 public:
  LzParser(ByteView data, const Prices& prices, TokenLimits limits, Effort effort)
      : data_(data),
        size_(static_cast<int>(data.size())),
        prices_(prices),
        limits_(limits),
        effort_(effort),
        ways_(size_ + 1),
        toBeat_(size_ + 1, impossible),
        matchEnds_(size_ + 1) {}

  /// No tokens if the limits leave no way, or there is no data.
  Tokens parse() {
    const std::vector<Tokens> matches = findMatches(data_, limits_.farthest, effort_.neighbours);
    ways_[0].emplace_back();
    for (int place = 0, inLongMatch = 0; place < size_; ++place) {
      leave(place, matches[place]);
      const int longest = matches[place].empty() ? 0 : matches[place].back().length;
      inLongMatch = longest >= longestSearched ? inLongMatch + 1 : 0;
      if (inLongMatch == margin) {
        place += std::min(longest, limits_.longest) - 2 * margin;
        inLongMatch = -2 * margin;
      }
    }
    return ways_[size_].empty() ? Tokens() : traceBack();
  }

 private:
  /// Shortening a longer match seldom pays, so those are tried whole.
  static constexpr int longestShortened = 24;
  /// So many places are tried at each end of a match that is too long to search.
  static constexpr int margin = 16;

  struct Way {
    float cost = 0;
    History history;
    int length = 0;  ///< Of the last step, which is one literal or a match.
    int from = 0;    ///< Which of the ways to that step's start.
    typename Prices::Memory memory{};

    Token step() const { return {length, history.literals > 0 ? 0 : history.offset}; }
  };

  bool mayBreakAt(int place) const {
    return !limits_.stopsOnPage || place == size_ || (size_ - place) % pageSize != 0;
  }

  void leave(int place, const Tokens& matches) {
    // New offsets forget the old one, so only the best way of each kind need try them.
    std::array<bool, 2> triedNew{};
    for (int index = 0; Way & way : ways_[place]) {
      if (place > 0) {
        const int start = place - way.length;
        way.memory =
            prices_.learn(way.memory, ways_[start][way.from].history, way.step(), data_[start]);
      }
      arrive(place, index, {1, 0}, prices_.literal(way.memory, way.history, data_[place]));
      if (mayBreakAt(place)) {
        const int offset = way.history.offset;
        if (offset != 0) tryMatch(place, index, {lengthAt(place, offset), offset}, 1);
        if (!std::exchange(triedNew[way.history.literals > 0], true)) tryNew(place, index, matches);
      }
      way.memory = {};
      ++index;
    }
  }

  void tryNew(int place, int index, const Tokens& matches) {
    int covered = 0;
    for (const Token& match : matches) {
      tryMatch(place, index, match, covered + 1);
      covered = std::max(covered, match.length);
    }
  }

  void tryMatch(int place, int index, Token match, int shortest) {
    const int whole = std::min(match.length, limits_.longest);
    if (whole < 1 || size_ - place < limits_.closing.length) return;
    const Way& way = ways_[place][index];
    const float offsetCost = prices_.offset(way.memory, way.history, match.offset);
    const auto tryLength = [&](int length) {
      if (!mayBreakAt(place + length) || !limits_.canCount(length)) return;
      if (way.cost + offsetCost >= toBeat_[place + length]) return;
      const Token token{length, match.offset};
      arrive(place, index, token, offsetCost + prices_.length(way.memory, way.history, token));
    };
    const int longest = std::min(whole, size_ - limits_.closing.length - place);
    for (int length = shortest; length < std::min(longest, longestShortened); ++length) {
      tryLength(length);
    }
    if (longest > longestShortened) tryLength(longest - 1);
    if (longest > 0) tryLength(longest);
    if (limits_.closing.mayBeMatch && place + whole == size_) tryLength(whole);
  }

  int lengthAt(int place, int offset) {
    int& end = matchEnds_[offset];
    end = std::max(end, place);
    while (end < size_ && data_[end] == data_[end - offset])
      ++end;
    return end - place;
  }

  /// Keeps the ways to each byte in order of cost.
  void arrive(int place, int index, Token step, float stepCost) {
    const Way& from = ways_[place][index];
    const float cost = from.cost + stepCost;
    const int end = place + step.length;
    if (cost >= toBeat_[end]) return;
    const History history = from.history.after(step);
    std::vector<Way>& ways = ways_[end];
    const auto rival = std::ranges::find_if(ways, [&](const Way& way) {
      return way.history.offset == history.offset && way.step().isMatch() == step.isMatch();
    });
    if (rival != ways.end()) {
      if (rival->cost <= cost) return;
      ways.erase(rival);
    } else if (std::ssize(ways) == effort_.ways) {
      ways.pop_back();
    }
    ways.insert(std::ranges::upper_bound(ways, cost, {}, &Way::cost),
                {cost, history, step.length, index, from.memory});
    if (std::ssize(ways) == effort_.ways) toBeat_[end] = ways.back().cost;
  }

  Tokens traceBack() const {
    Tokens tokens;
    for (int place = size_, index = 0; place > 0;) {
      const Way& way = ways_[place][index];
      if (way.step().isMatch() || tokens.empty() || tokens.back().isMatch()) {
        tokens.push_back(way.step());
      } else {
        ++tokens.back().length;
      }
      place -= way.length;
      index = way.from;
    }
    std::ranges::reverse(tokens);
    return tokens;
  }

  ByteView data_;
  int size_;
  const Prices& prices_;
  TokenLimits limits_;
  Effort effort_;
  std::vector<std::vector<Way>> ways_;
  std::vector<float> toBeat_;
  std::vector<int> matchEnds_;  ///< By offset.
};

}  // namespace sizelab::codec
