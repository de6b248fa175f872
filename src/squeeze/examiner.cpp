#include "squeeze/examiner.hpp"

#include <algorithm>

namespace sizelab::squeeze {
namespace {

constexpr double secondsAudited = 120;
constexpr double secondsAuditedElsewhere = 15;
/// Tracing is slow, so a longer search can afford more of it.
constexpr double stepsTracedPerSecond = 200'000;
constexpr int64_t fewestStepsTraced = 2'000'000;
constexpr Frames longestShortTrace{150};
/// Each edit is run for this long beyond the start of the show, under the plain start-up.
constexpr Frames admission{600};

[[noreturn]] void explainCrash(const launch::Loaded& loaded, const launch::Started& started,
                               Frames length) {
  started.machine->skip(length);
  Diagnostics findings = launch::review(loaded, started);
  findings.push_back({.message = "this program crashes, so there is no show to keep",
                      .location = {loaded.path.string()}});
  throw InputError(findings);
}

}  // namespace

Examiner::Examiner(const std::shared_ptr<Version>& original, const Settings& settings)
    : allowances_(settings.terms.allowances) {
  const show::Performer& performer = original->performer;
  show::Terms brief = settings.terms;
  brief.seconds = std::min(brief.seconds, secondsAudited);
  brief.secondsElsewhere = secondsAuditedElsewhere;
  brief.allowances.mostDelay = allowances_.mostDelay = Frames{25};
  reference_ = std::make_unique<show::Reference>(performer, brief);
  const show::Record& plain = reference_->plain();
  const launch::Started started = launch::start(performer.loaded, performer.options);
  if (plain.crashes) explainCrash(performer.loaded, started, Frames{std::ssize(plain.frames)});

  staging_ = {reference_->liveliest().startUp, reference_->liveliest().watched};
  const auto steps = static_cast<int64_t>(std::min(settings.seconds, 300.0) * stepsTracedPerSecond);
  original_ =
      study(original, staging_, {plain.length, std::max(steps, fewestStepsTraced)}, nullptr);
  // An edited program may run a little faster, and must not get further than the original did.
  longTrace_ = {original_->length.count * 19 / 20 + 1};
  for (const Usage& usage : original_->usages) {
    if (usage.firstFrame < longestShortTrace)
      shortTrace_ = std::max(shortTrace_, std::min(usage.firstFrame + Frames{10}, longTrace_));
  }
  glance_ = std::min(plain.startUpEnd, original_->length) + Frames{100};
  admission_ = std::max(glance_, original_->lastDiscovery) + admission;
  original->footprint = *footprintOf(*original, staging_, shortTrace_, nullptr);

  licence_ = {.processor = original_->processor,
              .platform = original->program().platform,
              .substituteRom = started.substituteRom,
              .original = original_->footprint,
              .romUse = plain.romUse};
  for (int item = 0; item < original_->itemCount(); ++item) {
    if (original_->usages[item].isGuard) licence_.guardedLines.push_back(original_->lineOf(item));
  }
}

bool Examiner::agrees(const show::Verdict& verdict, Frames& spent) const {
  if (verdict.difference) spent += verdict.difference->frame;
  return !verdict.difference && licence_.allows(verdict.romUse);
}

bool Examiner::meetsOldObjections(const Version& version, Frames& spent) const {
  std::vector<Objection> old;
  for (const std::lock_guard lock(mutex_);
       const LineChange& change : version.edits.back().changes) {
    for (auto [entry, end] = objections_.equal_range(change.number); entry != end; ++entry) {
      old.push_back(entry->second);
    }
  }
  return std::ranges::none_of(old, [&](const Objection& objection) {
    spent += objection.cost;
    return objection.holdsFor(version);
  });
}

bool Examiner::admits(Version& version, Frames& spent) const try {
  const show::Record& lively = reference_->liveliest();
  const Frames length = [&] {
    const std::lock_guard lock(mutex_);
    return admission_;
  }();
  if (!agrees(show::judge(lively, version.performer, lively.startUp, glance_, allowances_), spent))
    return false;
  spent += glance_;
  if (!agrees(reference_->compareBriefly(version.performer, length, glance_), spent) ||
      !meetsOldObjections(version, spent)) {
    return false;
  }
  spent += admission;
  std::optional<Footprint> footprint = footprintOf(version, staging_, shortTrace_, &licence_);
  if (!footprint) return false;
  version.footprint = *std::move(footprint);
  version.edits.back().assumptions =
      licence_.assumptions(version.parent->footprint, version.footprint);
  return true;
} catch (const InputError&) {
  // The edit has made a program that cannot be loaded.
  return false;
}

/// What an edit comes to rely on is reported from the short trace, so it must show there.
bool Examiner::staysWithin(const Version& version,
                           const std::optional<Footprint>& footprint) const {
  if (!footprint) return false;
  const std::optional<Footprint> early = footprintOf(version, staging_, shortTrace_, nullptr);
  return std::ranges::all_of(footprint->reliance.registers, [&](const auto& entry) {
    return licence_.original.reliance.registers.contains(entry.first) ||
           (early && early->reliance.registers.contains(entry.first));
  });
}

std::optional<Objection> Examiner::audit(const VersionPtr& version,
                                         std::shared_ptr<const Study>& studied) const {
  const show::Record& plain = reference_->plain();
  const show::Verdict verdict =
      reference_->compareBriefly(version->performer, plain.length, plain.length);
  if (const std::optional<show::Difference> difference = verdict.difference) {
    return Objection{[this, difference](const Version& other) {
                       return reference_->shows(*difference, other.performer);
                     },
                     difference->frame, difference->startUp == plain.startUp};
  }
  if (!licence_.allows(verdict.romUse)) {
    return Objection{
        [this, &plain](const Version& other) {
          Frames spent;
          return !agrees(
              show::judge(plain, other.performer, plain.startUp, plain.length, allowances_), spent);
        },
        plain.length};
  }
  std::shared_ptr<const Study> made = study(version, staging_, {longTrace_}, &licence_);
  if (!made || !staysWithin(*version, made->footprint)) {
    constexpr int slownessOfTracing = 4;
    return Objection{[this](const Version& other) {
                       return !staysWithin(other,
                                           footprintOf(other, staging_, longTrace_, &licence_));
                     },
                     {longTrace_.count * slownessOfTracing}};
  }
  studied = std::move(made);
  return std::nullopt;
}

void Examiner::remember(const Edit& edit, const Objection& objection) {
  const std::lock_guard lock(mutex_);
  if (objection.isPlain) {
    admission_ = std::max(admission_, objection.cost + Frames{100});
  } else {
    objections_.emplace(edit.line, objection);
  }
}

}  // namespace sizelab::squeeze
