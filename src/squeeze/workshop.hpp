#pragma once

#include <functional>
#include <random>
#include <vector>

#include "squeeze/rewrite.hpp"
#include "squeeze/sieve.hpp"

namespace sizelab::squeeze {

struct Offer {
  std::string reason;
  /// Else it is also tried with the origin raised, so that what follows the edit stays in place.
  bool keepsOrigin = false;
  /// It is unlikely to fail late, so the search may leave the long run to the final confirmation.
  bool isRoutine = false;
};

/// What one thread gives to the ideas that it works on.
class Workshop {
 public:
  virtual ~Workshop() = default;

  /// Has a rewritten source assembled and examined. True if it was accepted, which outdates the
  /// version that it came from.
  virtual bool offer(const Rewrite& rewrite, const Offer& terms) = 0;

  /// Time is up, or a better version has been found.
  virtual bool shouldStop() const = 0;

  Sieve sieve;
  std::mt19937 random;
};

/// A small piece of the search.
struct Idea {
  /// The same for the same idea about the same lines in any version, so that it is not repeated.
  std::string key;
  std::function<void(Workshop&)> pursue;
};

/// Deleting and replacing instructions in windows of this many.
void addWindowIdeas(const Version& version, int count, std::vector<Idea>& ideas);

/// Inlining, reordering and factoring blocks, and renaming registers.
void addBlockIdeas(const Version& version, std::vector<Idea>& ideas);

/// Removing code that never ran and that nothing names.
void addDeadCodeIdeas(const Version& version, std::vector<Idea>& ideas);

/// Trimming and overlapping data.
void addDataIdeas(const Version& version, bool mayDropRun, std::vector<Idea>& ideas);

/// Moving the origin so that an entry register holds a constant that the program needs.
void addOriginIdeas(const Version& version, std::vector<Idea>& ideas);

/// A saving that only works together with a change elsewhere. There are more of these than time.
void addChainIdeas(const Version& version, std::vector<Idea>& ideas);

/// Other instructions of the same size, or the same in another order, which may pack better.
void addRespellingIdeas(const Version& version, std::vector<Idea>& ideas);

/// Names an idea by the lines that it concerns and what they hold.
std::string keyFor(std::string_view kind, const Version& version, int first, int count);

}  // namespace sizelab::squeeze
