#include "codec/lz_matches.hpp"

#include <algorithm>
#include <utility>

namespace sizelab::codec {
namespace {

/// For each place, the last one before it at which the same two bytes stand, or -1.
std::vector<int> chainPairs(ByteView data) {
  std::vector<int> previous(data.size(), -1);
  std::vector<int> latest(addressSpaceSize, -1);
  for (int place = 0; place + 1 < std::ssize(data); ++place) {
    previous[place] = std::exchange(latest[wordAt(data, place)], place);
  }
  return previous;
}

/// Measures matches from the data's end to its start, comparing no two bytes twice.
class MatchRuler {
 public:
  explicit MatchRuler(ByteView data) : data_(data), known_(data.size()) {}

  int lengthAt(int place, int offset) {
    Stretch& known = known_[offset];
    int end = place;
    while (end != known.start && end < std::ssize(data_) && data_[end] == data_[end - offset])
      ++end;
    known = {place, end == known.start ? known.end : end};
    return known.end - place;
  }

 private:
  struct Stretch {
    int start = -1;
    int end = -1;
  };

  ByteView data_;
  std::vector<Stretch> known_;
};

}  // namespace

std::vector<Tokens> findMatches(ByteView data, int farthest, int neighbours) {
  const int depth = 16 * neighbours;
  const std::vector<int> previous = chainPairs(data);
  MatchRuler ruler(data);
  std::vector<Tokens> matches(data.size() + 1);
  std::vector<int> offsets;
  for (int place = static_cast<int>(data.size()) - 2; place > 0; --place) {
    const Token following = matches[place + 1].empty() ? Token() : matches[place + 1].back();
    if (following.length >= longestSearched && following.offset <= place &&
        data[place] == data[place - following.offset]) {
      matches[place].push_back({following.length + 1, following.offset});
      continue;
    }
    offsets.clear();
    for (int source = previous[place];
         source >= 0 && place - source <= farthest && std::ssize(offsets) < depth;
         source = previous[source]) {
      offsets.push_back(place - source);
    }
    // In a long run the chain never gets far, but the matches that follow the run reach back.
    const int searched = offsets.empty() ? 0 : offsets.back();
    for (const Token& later : matches[place + 1]) {
      if (later.offset > searched && later.offset <= place) offsets.push_back(later.offset);
    }
    int longest = 1;
    for (const int offset : offsets) {
      const int length = ruler.lengthAt(place, offset);
      if (length > (std::ssize(matches[place]) < neighbours ? 1 : longest)) {
        matches[place].push_back({length, offset});
        longest = std::max(longest, length);
      }
    }
  }
  return matches;
}

}  // namespace sizelab::codec
