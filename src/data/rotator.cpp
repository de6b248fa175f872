#include "data/rotator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "codec/source_template.hpp"
#include "embedded/rotator6502.hpp"
#include "embedded/rotatorZ80.hpp"
#include "support/text.hpp"

namespace sizelab::data {
namespace {

/// A page holds reaches plus this, so that adding two carries unless the row is empty.
constexpr int reachOffset = 0x80;
constexpr int farOutside = -longestReach - 1;

/// One side's reaches, from the bottom row up, which is the order of unpacking.
using Edge = std::vector<std::optional<int>>;
using Route = std::vector<int>;

/// Right edges, then left edges backwards; the second half is left out if it repeats the first.
std::vector<Edge> pagesOf(const std::vector<Outline>& outlines) {
  const size_t frames = outlines.size();
  std::vector<Edge> pages(2 * frames);
  for (size_t frame = 0; frame < frames; ++frame) {
    for (auto row = outlines[frame].rbegin(); row != outlines[frame].rend(); ++row) {
      pages[frame].push_back(*row ? std::optional((*row)->right) : std::nullopt);
      pages[2 * frames - 1 - frame].push_back(*row ? std::optional((*row)->left) : std::nullopt);
    }
  }
  const auto middle = pages.begin() + std::ssize(outlines);
  if (std::equal(pages.begin(), middle, middle)) pages.resize(frames);
  return pages;
}

bool isPointSymmetric(const std::vector<Edge>& pages) {
  return std::equal(pages.begin(), pages.end(), pages.rbegin(), [](const Edge& a, const Edge& b) {
    return std::equal(a.begin(), a.end(), b.rbegin());
  });
}

struct Scheme {
  bool flips = false;  ///< Only half the pages are stored: the others are those upside down.
  bool jumps = false;  ///< Nibble 0 takes the next reach from a list of bytes.
  bool parks = false;  ///< Empty rows jump far outside, rather than steer there.
  int bias = 0;        ///< A delta is its nibble minus this.
  int start = 0;       ///< The reach before a page's first row.

  int leastDelta() const { return (jumps ? 1 : 0) - bias; }
  int mostDelta() const { return 15 - bias; }
};

/// Empty rows may hold anything that leaves them no width, so they go as low as deltas allow.
Route routeAlong(const Edge& edge, const Scheme& scheme) {
  Route route(edge.size());
  int needed = farOutside;
  for (size_t row = edge.size(); row-- > 0;) {
    needed = scheme.parks ? farOutside : std::max(farOutside, needed - scheme.mostDelta());
    route[row] = needed = edge[row].value_or(needed);
  }
  int previous = scheme.start;
  for (size_t row = 0; row < edge.size() && !scheme.parks; ++row) {
    if (!edge[row])
      route[row] = std::clamp(previous + scheme.leastDelta(), route[row], longestReach);
    previous = route[row];
  }
  return route;
}

bool keepsEmptyRowsEmpty(const std::vector<Edge>& pages, const std::vector<Route>& routes,
                         bool flips) {
  for (size_t page = 0; page < routes.size(); ++page) {
    const Route& other = flips ? routes[page] : routes[routes.size() - 1 - page];
    for (size_t row = 0; row < other.size(); ++row) {
      const int width = routes[page][row] + other[flips ? other.size() - 1 - row : row];
      if (!pages[page][row] && width > 0) return false;
    }
  }
  return true;
}

struct Coding {
  Scheme scheme;
  Bytes deltas;  ///< Two to a byte, the low nibble first.
  Bytes jumps;
};

std::optional<Coding> encode(const std::vector<Edge>& pages, const Scheme& scheme) {
  std::vector<Route> routes(scheme.flips ? (pages.size() + 1) / 2 : pages.size());
  Coding coding{scheme};
  for (size_t page = 0; page < routes.size(); ++page) {
    routes[page] = routeAlong(pages[page], scheme);
    for (size_t row = 0; row < routes[page].size(); ++row) {
      const int delta = routes[page][row] - (row == 0 ? scheme.start : routes[page][row - 1]);
      if (row % 2 == 0) coding.deltas.push_back(0);
      if (delta >= scheme.leastDelta() && delta <= scheme.mostDelta()) {
        coding.deltas.back() |= (delta + scheme.bias) << (row % 2 * 4);
      } else if (scheme.jumps) {
        coding.jumps.push_back(routes[page][row] + reachOffset);
      } else {
        return std::nullopt;
      }
    }
  }
  if (!keepsEmptyRowsEmpty(pages, routes, scheme.flips)) return std::nullopt;
  return coding;
}

/// Tries every bias, and every page's first reach as the start.
std::optional<Coding> fewestJumps(const std::vector<Edge>& pages, Scheme scheme) {
  std::set<int> starts{farOutside, 0};
  for (const Edge& edge : pages) {
    const auto first = std::ranges::find_if(edge, &std::optional<int>::has_value);
    if (first != edge.end()) starts.insert(first->value_or(0));
  }
  std::optional<Coding> best;
  for (scheme.bias = 0; scheme.bias < 16; ++scheme.bias) {
    for (const int start : starts) {
      scheme.start = start;
      std::optional<Coding> coding = encode(pages, scheme);
      if (coding && (!best || coding->jumps.size() < best->jumps.size())) best = std::move(coding);
    }
  }
  return best;
}

Draft draftOf(Coding coding, const std::vector<Outline>& outlines, int pages,
              const Placement& placement) {
  const Scheme& scheme = coding.scheme;
  const bool isAtari = placement.platform == Platform::Atari;
  const int rows = static_cast<int>(outlines.front().size());
  const bool isFar = coding.deltas.size() > 0xFF;
  if (isAtari && !isFar) std::ranges::reverse(coding.deltas);
  const codec::Fields fields{{{"name", placement.name},
                              {"ram", codec::hexWord(placement.ram)},
                              {"frames", std::to_string(outlines.size())},
                              {"rows", std::to_string(rows)},
                              {"pages", std::to_string(pages)},
                              {"stored_pages", std::to_string(coding.deltas.size() * 2 / rows)},
                              {"bytes", std::to_string(coding.deltas.size())},
                              {"bias", std::to_string(scheme.bias)},
                              {"bias_less_one", std::to_string(lowByte(scheme.bias - 1))},
                              {"start", std::to_string(scheme.start + reachOffset)},
                              {"page_sum", codec::hexByte(2 * highByte(placement.ram) + pages - 1)},
                              {"deltas", codec::dataLines(placement.platform, coding.deltas)},
                              {"jumps", codec::dataLines(placement.platform, coding.jumps)}},
                             {{"far", isFar}, {"flips", scheme.flips}, {"jumps", scheme.jumps}}};
  const std::string description = fmt::format(
      R"(; A turning polygon: {1} of {2} rows, a byte for each edge of each row.
;   right edge = centre + [{0}_edges + 256*frame + row] - 128
;   left edge  = centre - [{0}_edges + 256*({3}-frame) + row] + 128
; Adding the two bytes gives the row's width with the carry set. Any other row is empty.
)",
      placement.name, counted(std::ssize(outlines), "frame"), rows, pages - 1);
  const std::string method =
      fmt::format("4-bit deltas{}{}{}", pages == std::ssize(outlines) ? ", mirrored" : "",
                  scheme.flips ? ", point-symmetric" : "",
                  scheme.jumps ? ", with " + counted(std::ssize(coding.jumps), "jump") : "");
  const std::string stack = scheme.flips ? fmt::format(", {} bytes of stack", rows) : "";
  return {
      method, description,
      codec::expand(isAtari ? embedded::rotator6502() : embedded::rotatorZ80(), fields),
      0x100 * (pages - 1) + rows,
      isAtari ? "A, X, Y" + stack : std::string("AF, BC, DE, HL") + (scheme.jumps ? ", IX" : "")};
}

}  // namespace

IncludeFile packRotator(const std::vector<Outline>& outlines, const Placement& placement) {
  const std::vector<Edge> pages = pagesOf(outlines);
  std::vector<Draft> drafts;
  for (const bool flips : {false, true}) {
    if (flips && !isPointSymmetric(pages)) continue;
    for (const Scheme& scheme : {Scheme{flips}, Scheme{flips, true}, Scheme{flips, true, true}}) {
      if (const std::optional<Coding> coding = fewestJumps(pages, scheme)) {
        drafts.push_back(draftOf(*coding, outlines, std::ssize(pages), placement));
      }
    }
  }
  const auto size = [&](const Draft& draft) { return sizeOf(draft, placement); };
  IncludeFile file = finish(*std::ranges::min_element(drafts, {}, size), placement);
  if (readOutlines(file.unpacked, std::ssize(outlines), std::ssize(outlines.front())) != outlines) {
    throw std::logic_error("the rotator's unpacker gave other edges");
  }
  return file;
}

std::vector<Outline> readOutlines(ByteView pages, int frames, int rows) {
  const size_t lastPage = pages.size() - rows;
  std::vector<Outline> outlines(frames);
  for (size_t frame = 0; frame < outlines.size(); ++frame) {
    for (int row = 0; row < rows; ++row) {
      const Reach reach{pages[lastPage - 0x100 * frame + row] - reachOffset,
                        pages[0x100 * frame + row] - reachOffset};
      outlines[frame].push_back(reach.left + reach.right > 0 ? std::optional(reach) : std::nullopt);
    }
  }
  return outlines;
}

}  // namespace sizelab::data
