#pragma once

#include <functional>
#include <random>
#include <vector>

#include "squeeze/rewrite.hpp"
#include "squeeze/sieve.hpp"
#include "squeeze/window.hpp"

namespace sizelab::squeeze {

struct Offer {
  std::string reason;
  /// The origin moves by this much too.
  int originShift = 0;
  /// Else it is also tried with the origin raised, so that what follows the edit stays in place.
  bool keepsOrigin = false;
};

/// What one thread gives to the ideas that it works on.
class Workshop {
 public:
  virtual ~Workshop() = default;

  /// Has a rewritten source assembled and examined. True if it was accepted.
  virtual bool offer(const Rewrite& rewrite, const Offer& terms) = 0;

  /// Time is up, the study is outdated, or this idea has had its share of long runs.
  virtual bool shouldStop() const = 0;

  Sieve sieve;
  std::mt19937 random;
  int64_t triedOnSamples = 0;
};

/// A small piece of the search.
struct Idea {
  /// The same for the same idea about the same lines in any study, so that it is not repeated.
  std::string key;
  std::function<void(Workshop&)> pursue;
};

/// Deleting and replacing instructions in windows of this many.
void addWindowIdeas(const Study& study, int count, std::vector<Idea>& ideas);

/// Random walks over stretches of a dozen instructions, of so many moves each.
void addAnnealingIdeas(const Study& study, int moves, std::vector<Idea>& ideas);

/// Inlining, reordering and factoring blocks, and renaming registers.
void addBlockIdeas(const Study& study, std::vector<Idea>& ideas);

/// Removing code that never ran and that nothing names.
void addDeadCodeIdeas(const Study& study, std::vector<Idea>& ideas);

/// Trimming and overlapping data.
void addDataIdeas(const Study& study, bool mayDropRun, std::vector<Idea>& ideas);

/// Tail calls, and opcodes that skip in the place of jumps.
void addFlowIdeas(const Study& study, std::vector<Idea>& ideas);

/// Moving the origin and buffers, so that addresses are cheap or double as constants.
void addPlacementIdeas(const Study& study, std::vector<Idea>& ideas);

/// Letting the loader do what code did, and a loop what the loader did.
void addLoadingIdeas(const Study& study, std::vector<Idea>& ideas);

/// A saving that only works together with a deletion elsewhere.
void addPairIdeas(const Study& study, std::vector<Idea>& ideas);

/// A saving that only works together with a change elsewhere. There are more of these than time.
void addChainIdeas(const Study& study, std::vector<Idea>& ideas);

/// Other instructions of the same size, or the same in another order, which may pack better.
void addRespellingIdeas(const Study& study, std::vector<Idea>& ideas);

/// `isExact` says that the sequence meets the window's goal in every case.
bool offerInPlaceOf(Workshop& workshop, const Window& window, const Sequence& sequence,
                    bool isExact);

/// For an exact sequence that was refused: others that keep the time better, even if less short.
bool offerRetimed(Workshop& workshop, const Window& window, const Sequence& sequence);

/// Names an idea by the lines that it concerns and what they hold.
std::string keyFor(std::string_view kind, const Study& study, int first, int count);

}  // namespace sizelab::squeeze
