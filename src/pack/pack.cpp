#include "pack/pack.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <mutex>

#include "pack/trial.hpp"

namespace sizelab::pack {
namespace {

/// Enough to rank the schemes.
constexpr Parsing quickParsing{.effort = {.ways = 3, .neighbours = 3}};

struct Candidate {
  Recipe recipe;
  Parsing parsing;
};

/// Closer looks at a recipe. An adaptive stream's length varies by a few bytes with any change, so
/// it gets as many draws as a program of its size can wait for.
std::vector<Candidate> closerLooks(const Packed& packed) {
  if (packed.recipe.scheme.runs() != nullptr) return {{packed.recipe, {.effort = {64, 32}}}};
  constexpr std::array firstOdds{0x7C, 0x80, 0x78, 0x74, 0x84, 0x70};
  constexpr std::array reluctances{-0.5F, -0.25F, 0.0F, -0.625F, 0.25F};
  const int affordable = 100 * packed.program.size() / static_cast<int>(packed.image.bytes.size());
  std::vector<Candidate> looks;
  for (int draw = 0; draw < std::clamp(affordable, 4, 30); ++draw) {
    Candidate& look = looks.emplace_back(Candidate{
        packed.recipe, {.effort = {20, 16}, .reluctance = reluctances[draw % reluctances.size()]}});
    std::get<codec::AdaptiveFormat>(look.recipe.scheme.format).firstOdds =
        firstOdds[draw % firstOdds.size()];
  }
  return looks;
}

class Search {
 public:
  Search(std::vector<Payload> payloads, const Original& original, const Settings& settings)
      : payloads_(std::move(payloads)),
        original_(original),
        settings_(settings),
        platform_(payloads_.front().rest.platform) {}

  /// An attempt for each family.
  std::vector<Attempt> run() {
    const std::vector<Family> families = familiesFor(platform_);
    std::vector<Attempt> attempts(families.size());
    std::vector<std::vector<Packed>> rankings(families.size());
    tbb::parallel_for(size_t{0}, families.size(), [&](size_t index) {
      attempts[index] = survey(families[index], rankings[index]);
    });
    int smallest = addressSpaceSize * 2;
    for (const Attempt& attempt : attempts) {
      if (attempt.works()) smallest = std::min(smallest, attempt.size());
    }
    // A closer look gains about as much for every scheme, so it cannot make up for more than this.
    const int hopeful = smallest + 6 + smallest / 500;
    for (size_t index = 0; index < attempts.size(); ++index) {
      if (attempts[index].works()) refine(attempts[index], rankings[index], hopeful);
    }
    return attempts;
  }

 private:
  /// Ranks a family's schemes in the first layout that works.
  Attempt survey(const Family& family, std::vector<Packed>& ranking) {
    Attempt attempt{family.front().name()};
    for (const Layout& layout : layoutsFor(platform_)) {
      std::vector<Candidate> candidates;
      for (const Payload& payload : payloads_) {
        for (const Scheme& scheme : family) {
          candidates.push_back({{payload, scheme, layout, settings_.runVector}, quickParsing});
        }
      }
      ranking = buildAll(candidates, attempt.obstacle);
      if (ranking.empty()) continue;
      attempt = tryOut(ranking.front());
      if (attempt.works() || attempt.obstacle->kind == Obstacle::Kind::Time) break;
    }
    return attempt;
  }

  void refine(Attempt& attempt, const std::vector<Packed>& ranking, int hopeful) {
    constexpr size_t mostSchemes = 3;
    std::vector<Candidate> candidates;
    for (const Packed& packed : std::span(ranking).first(std::min(mostSchemes, ranking.size()))) {
      if (packed.program.size() > hopeful) break;
      std::ranges::move(closerLooks(packed), std::back_inserter(candidates));
    }
    std::optional<Obstacle> ignored;
    for (const Packed& packed : buildAll(candidates, ignored)) {
      if (packed.program.size() >= attempt.size()) break;
      if (Attempt tried = tryOut(packed); tried.works()) attempt = std::move(tried);
    }
  }

  /// The smallest first. Sets `obstacle` to that of the last that could not be built.
  std::vector<Packed> buildAll(const std::vector<Candidate>& candidates,
                               std::optional<Obstacle>& obstacle) {
    std::vector<Attempt> results(candidates.size());
    advance(0, static_cast<int>(candidates.size()));
    tbb::parallel_for(size_t{0}, candidates.size(), [&](size_t index) {
      try {
        results[index].packed =
            build(candidates[index].recipe, original_.demands(), candidates[index].parsing);
      } catch (const Obstacle& found) {
        results[index].obstacle = found;
      }
      advance(1, 0);
    });
    std::vector<Packed> built;
    for (Attempt& result : results) {
      if (result.packed) built.push_back(std::move(*result.packed));
      if (result.obstacle) obstacle = result.obstacle;
    }
    std::ranges::stable_sort(built, {}, [](const Packed& each) { return each.program.size(); });
    return built;
  }

  Attempt tryOut(const Packed& packed) const {
    Attempt attempt{packed.recipe.scheme.name(), packed};
    try {
      attempt.seconds = original_.unpack(packed, settings_.mostSeconds).seconds;
    } catch (const Obstacle& found) {
      attempt.obstacle = found;
    }
    return attempt;
  }

  void advance(int done, int added) {
    const std::scoped_lock lock(progressMutex_);
    settings_.progress(done_ += done, total_ += added);
  }

  std::vector<Payload> payloads_;
  const Original& original_;
  const Settings& settings_;
  Platform platform_;
  std::mutex progressMutex_;
  int done_ = 0;
  int total_ = 0;
};

std::optional<Attempt> bestOf(const std::vector<Attempt>& attempts) {
  std::optional<Attempt> best;
  for (const Attempt& attempt : attempts) {
    if (attempt.works() && (!best || attempt.size() < best->size())) best = attempt;
  }
  return best;
}

void requireRoom(const std::vector<Attempt>& attempts, const Path& file) {
  const auto hasKind = [](Obstacle::Kind kind) {
    return [=](const Attempt& each) { return each.obstacle && each.obstacle->kind == kind; };
  };
  const auto cramped = std::ranges::find_if(attempts, hasKind(Obstacle::Kind::Room));
  if (cramped == attempts.end() || std::ranges::any_of(attempts, hasKind(Obstacle::Kind::Time)))
    return;
  throw InputError(fmt::format("no depacker fits in memory: {}", cramped->obstacle->what()),
                   file.string(), "start the program higher, or leave its buffers out of the file");
}

}  // namespace

Outcome pack(const launch::Loaded& loaded, const launch::Options& options,
             const Settings& settings) {
  const std::string file = loaded.path.string();
  if (loaded.medium == launch::Medium::Snapshot || loaded.medium == launch::Medium::Disk) {
    throw InputError("a snapshot or a disk does not say which bytes are the program", file,
                     "pack its source, tape or XEX");
  }
  Outcome outcome{.before = loaded.program.size()};
  std::vector<Payload> payloads{payloadOf(loaded.program, Payload::Extent::Everything),
                                payloadOf(loaded.program, Payload::Extent::LargestGroup)};
  if (payloads.front().block == payloads.back().block) payloads.pop_back();
  if (payloads.front().block.bytes.empty()) {
    outcome.notes.push_back(
        {Severity::Note,
         "no segment can be packed",
         {file},
         "on the Atari, those that load at $0400-$BFFF after the last INIT can"});
    return outcome;
  }

  const launch::Options machine{.model = loaded.model, .roms = options.roms};
  Original original(loaded.program, payloads.front().entry, machine);
  // Each round that fails adds to the demands.
  constexpr int mostRounds = 4;
  for (int round = 0; round < mostRounds; ++round) {
    outcome.attempts = Search(payloads, original, settings).run();
    outcome.best = bestOf(outcome.attempts);
    if (!outcome.best) {
      requireRoom(outcome.attempts, loaded.path);
      return outcome;
    }
    if (!outcome.pays()) return outcome;
    const Arrival arrival = original.unpack(*outcome.best->packed, settings.mostSeconds);
    if (!original.tolerates(arrival)) continue;
    outcome.notes = original.caveats(arrival);
    for (Diagnostic& note : outcome.notes) {
      note.location.file = file;
    }
    return outcome;
  }
  throw InputError("no depacker fits in memory: wherever one ran, the program played otherwise",
                   file, "clear the memory that the program takes to be empty");
}

launch::Loaded reload(const launch::Loaded& loaded, Program program) {
  return {.path = loaded.path, .model = loaded.model, .program = std::move(program)};
}

}  // namespace sizelab::pack
