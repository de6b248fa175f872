#include <fmt/format.h>

#include <map>

#include "squeeze/synthesis.hpp"
#include "squeeze/workshop.hpp"

namespace sizelab::squeeze {
namespace {

/// When several sequences pass in place and fail once the bytes move, the rest will too.
constexpr int mostOffers = 10;

bool offer(Workshop& workshop, const Window& window, const Sequence& sequence, bool isEquivalent) {
  Rewrite rewrite(window.version());
  rewrite.replace({window.first(), window.count(), sequence});
  constexpr std::array reasons{"the show does not depend on it", "nothing uses what it changes",
                               "the results differ only where the show cannot tell",
                               "it gives the same results for the values that occur here"};
  return workshop.offer(rewrite,
                        {.reason = reasons[(sequence.empty() ? 0 : 2) + (isEquivalent ? 1 : 0)],
                         .isRoutine = isEquivalent && sequence.empty()});
}

/// Deletion and single instructions, grouped by what they do to the samples.
std::vector<std::vector<Sequence>> inexactCandidates(const Window& window) {
  constexpr size_t mostAlike = 3;
  std::vector<std::vector<Sequence>> groups;
  std::map<uint64_t, size_t> groupOf;
  const uint64_t exact = window.signatureOf(window.original());
  const auto add = [&](const Sequence& sequence) {
    const uint64_t signature = window.signatureOf(sequence);
    if (signature == exact || !window.isValid(sequence)) return;
    const auto [entry, isNew] = groupOf.emplace(signature, groups.size());
    if (isNew) groups.emplace_back();
    if (groups[entry->second].size() < mostAlike) groups[entry->second].push_back(sequence);
  };
  if (window.count() > 3) return groups;
  add({});
  for (const Instruction& instruction :
       poolFor(window, window.count() == 3 ? 1 : std::min(window.size() - 1, 3))) {
    add({instruction});
  }
  return groups;
}

/// True once an edit is accepted.
bool tryExact(Workshop& workshop, const Window& window) {
  int offers = 0;
  for (const Sequence& sequence : synthesise(window)) {
    if (workshop.shouldStop() || offers == mostOffers) break;
    if (!workshop.sieve.test({{{window.first(), window.count(), sequence}}}).passed) continue;
    ++offers;
    if (offer(workshop, window, sequence, true)) return true;
  }
  return false;
}

void tryInexact(Workshop& workshop, const Window& window) {
  int offers = 0;
  for (const std::vector<Sequence>& alike : inexactCandidates(window)) {
    for (const Sequence& sequence : alike) {
      if (workshop.shouldStop() || offers == mostOffers) return;
      if (!workshop.sieve.test({{{window.first(), window.count(), sequence}}}).passed) break;
      ++offers;
      if (offer(workshop, window, sequence, false)) return;
    }
  }
}

/// On the Spectrum, USR leaves the entry address in BC and its low byte in A.
void tryOrigin(Workshop& workshop, const Version& version, int item, uint16_t entry) {
  const uint16_t present = version.program().entry;
  Window window(version, item, 1);
  window.alterSamples([&](cpu::State& state) {
    for (const cpu::Register& reg : version.processor->registers()) {
      const auto half = reg.name == "B" ? highByte : lowByte;
      const bool holdsEntry = reg.name == "A" || reg.name == "B" || reg.name == "C";
      if (holdsEntry && reg.in(state) == half(present)) state.cells[reg.cell] = half(entry);
    }
  });
  const std::vector<Sequence> found = synthesise(window);
  for (const Sequence& sequence : std::span(found).first(std::min<size_t>(found.size(), 2))) {
    Rewrite rewrite(version);
    rewrite.replace({item, 1, sequence});
    if (!rewrite.shiftOrigin(entry - present)) return;
    if (workshop.offer(rewrite, {.reason = fmt::format(
                                     "starting at ${:04X} puts the value in a register", entry),
                                 .keepsOrigin = true}))
      return;
  }
}

}  // namespace

std::string keyFor(std::string_view kind, const Version& version, int first, int count) {
  std::string key(kind);
  for (const Item& item : std::span(version.items).subspan(first, count)) {
    key += fmt::format(" {}:{}:{}", version.lineOf(item), item.instruction.form->index,
                       item.address - item.placement->runAddress);
  }
  return key;
}

void addWindowIdeas(const Version& version, int count, std::vector<Idea>& ideas) {
  for (const int first : windowStarts(version, count)) {
    ideas.push_back(
        {keyFor("window", version, first, count), [&version, first, count](Workshop& workshop) {
           const Window window(version, first, count);
           workshop.sieve.aim(version, std::array{first});
           if (!tryExact(workshop, window)) tryInexact(workshop, window);
         }});
  }
}

void addOriginIdeas(const Version& version, std::vector<Idea>& ideas) {
  constexpr int64_t stepsAfterEntry = 16;
  if (version.program().platform != Platform::Spectrum) return;
  for (int item = 0; item < std::ssize(version.items); ++item) {
    const Instruction& instruction = version.items[item].instruction;
    const bool isEarly =
        version.usages[item].count == 1 && version.usages[item].firstStep < stepsAfterEntry;
    if (!version.isOpen(item) || !isEarly || instruction.form->flow != cpu::Flow::Next) continue;
    const uint16_t entry = version.program().entry;
    const uint8_t low = lowByte(instruction.value);
    const uint8_t high = instruction.form->operandSize == 2 ? highByte(instruction.value) : low;
    std::vector<uint16_t> entries;
    if (instruction.form->operandSize > 0)
      entries = {makeWord(low, highByte(entry)), makeWord(lowByte(entry), high)};
    if (instruction.form->operandSize == 2) entries.insert(entries.begin(), instruction.value);
    for (const uint16_t other : entries) {
      if (other == entry) continue;
      ideas.push_back({keyFor(fmt::format("origin {}", other), version, item, 1),
                       [&version, item, other](Workshop& workshop) {
                         tryOrigin(workshop, version, item, other);
                       }});
    }
  }
}

}  // namespace sizelab::squeeze
