#include "squeeze/examiner.hpp"

#include <algorithm>
#include <chrono>

namespace sizelab::squeeze {
namespace {

constexpr double secondsChecked = 150;
constexpr double secondsCheckedElsewhere = 8;
constexpr Frames afterLastDiscovery{50};

[[noreturn]] void explainCrash(const launch::Loaded& loaded, const launch::Started& started,
                               size_t frames) {
  for (; frames > 0; --frames) {
    started.machine->runFrame(nothingWanted);
  }
  Diagnostics findings = launch::review(loaded, started);
  findings.push_back({.message = "this program crashes, so there is no show to keep",
                      .location = {loaded.path.string()}});
  throw InputError(findings);
}

}  // namespace

Examiner::Examiner(Version& original, const Settings& settings)
    : allowances_(settings.terms.allowances) {
  const show::Performer& performer = original.performer;
  show::Terms brief = settings.terms;
  brief.seconds = std::min(brief.seconds, secondsChecked);
  brief.secondsElsewhere = secondsCheckedElsewhere;
  brief.allowances.mostDelay = allowances_.mostDelay = Frames{25};
  reference_ = std::make_unique<show::Reference>(performer, brief);
  const show::Record& plain = reference_->plain();
  const launch::Started started = launch::start(performer.loaded, performer.options);
  if (plain.crashes) explainCrash(performer.loaded, started, plain.frames.size());

  // A show in parts needs following for as long as new code keeps starting, if there is time.
  const auto start = std::chrono::steady_clock::now();
  for (Frames length{200};; length.count *= 3) {
    length = std::min(std::max(length, plain.startUpEnd + afterLastDiscovery), plain.length);
    original.study(plain.startUp, plain.watched, length, nullptr);
    studyLength_ =
        std::min(original.lastDiscovery + afterLastDiscovery, Frames{length.count * 19 / 20 + 1});
    const bool allRan =
        std::ranges::none_of(original.usages, [](const Usage& usage) { return usage.count == 0; });
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    if (allRan || length == plain.length || spent.count() > settings.seconds / 100) break;
  }

  licence_ = {.processor = original.processor,
              .platform = original.program().platform,
              .substituteRom = started.substituteRom,
              .original = original.footprint,
              .romUse = plain.romUse,
              .block = original.program().block()};
  for (int item = 0; item < std::ssize(original.items); ++item) {
    if (original.usages[item].isGuard)
      licence_.guardedLines.push_back(original.lineOf(original.items[item]));
  }
}

bool Examiner::approves(Version& version, const Version& parent, Rigour rigour) const try {
  const show::Record& plain = reference_->plain();
  const auto agrees = [&](const show::Verdict& verdict) {
    return !verdict.difference && licence_.allows(verdict.romUse);
  };
  const Frames glance = std::min(plain.startUpEnd, studyLength_) + Frames{100};
  const std::array longer{plain.length, glance + Frames{1000}, glance};
  if (!agrees(show::judge(plain, version.performer, plain.startUp, glance, allowances_)) ||
      !version.study(plain.startUp, plain.watched, studyLength_, &licence_) ||
      !agrees(reference_->compareBriefly(version.performer, longer[static_cast<size_t>(rigour)]))) {
    return false;
  }
  version.edits.back().assumptions = licence_.assumptions(parent.footprint, version.footprint);
  return true;
} catch (const InputError&) {
  // The edit has made a program that cannot be loaded.
  return false;
}

}  // namespace sizelab::squeeze
