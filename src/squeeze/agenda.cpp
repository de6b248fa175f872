#include "squeeze/agenda.hpp"

#include <algorithm>
#include <utility>

namespace sizelab::squeeze {
namespace {

enum Group : uint8_t { Quick, ShortWalks, NearChains, Walks, FarChains, LongWalks, GroupCount };

struct Round {
  Group group;
  bool repeats = false;
};

constexpr auto rounds = std::to_array<Round>({{Quick},
                                              {ShortWalks},
                                              {NearChains},
                                              {Quick, true},
                                              {Walks},
                                              {FarChains},
                                              {ShortWalks, true},
                                              {LongWalks},
                                              {NearChains, true},
                                              {Walks, true},
                                              {FarChains, true}});

}  // namespace

Agenda::Agenda(std::shared_ptr<const Study> study, const Settings& settings)
    : study_(std::move(study)), groups_(GroupCount) {
  std::vector<Idea>& quick = groups_[Quick];
  addDeadCodeIdeas(*study_, quick);
  addLoadingIdeas(*study_, quick);
  addBlockIdeas(*study_, quick);
  addFlowIdeas(*study_, quick);
  addWindowIdeas(*study_, 1, quick);
  addDataIdeas(*study_, settings.mayDropRun, quick);
  constexpr int longestWindow = 4;
  for (int count = 2; count <= longestWindow; ++count) {
    addWindowIdeas(*study_, count, quick);
  }
  addPlacementIdeas(*study_, quick);
  if (settings.packedSize) addRespellingIdeas(*study_, quick);

  addAnnealingIdeas(*study_, 4'000, groups_[ShortWalks]);
  addPairIdeas(*study_, groups_[ShortWalks]);
  addWindowIdeas(*study_, 5, groups_[ShortWalks]);
  addWindowIdeas(*study_, 6, groups_[ShortWalks]);
  addAnnealingIdeas(*study_, 25'000, groups_[Walks]);
  addAnnealingIdeas(*study_, static_cast<int>(std::clamp(settings.seconds, 60.0, 10'000.0) * 2500),
                    groups_[LongWalks]);

  std::vector<Idea>& chains = groups_[NearChains];
  addChainIdeas(*study_, chains);
  const auto far =
      chains.begin() + std::min<ptrdiff_t>(std::ssize(chains), 4L * study_->itemCount());
  groups_[FarChains].assign(std::move_iterator(far), std::move_iterator(chains.end()));
  chains.erase(far, chains.end());
}

const Idea* Agenda::next(History& history) {
  const double size = study_->version->size;
  for (; round_ < rounds.size(); ++round_, next_ = 0) {
    const std::vector<Idea>& group = groups_[rounds[round_].group];
    while (next_ < group.size()) {
      const Idea& idea = group[next_++];
      const auto [entry, isNew] = history.emplace(idea.key, size);
      if (isNew || (rounds[round_].repeats && std::exchange(entry->second, size) != size))
        return &idea;
    }
  }
  return nullptr;
}

}  // namespace sizelab::squeeze
