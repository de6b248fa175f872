#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "launch/memory_map.hpp"
#include "squeeze/workshop.hpp"
#include "support/text.hpp"

namespace sizelab::squeeze {
namespace {

/// A store that runs once, to an address that it names.
struct Setting {
  int item = 0;
  uint16_t address = 0;
  uint8_t value = 0;
};

/// The display's shadows and the DLI vector, which do no harm while the file is still loading.
bool mayBeLoaded(uint16_t address) {
  constexpr std::array<std::pair<int, int>, 5> shadows{
      {{0x200, 0x201}, {0x22F, 0x231}, {0x26F, 0x26F}, {0x2C0, 0x2C8}, {0x2F3, 0x2F4}}};
  return launch::isFreeRam(Platform::Atari, address) ||
         std::ranges::any_of(shadows, [&](const auto& range) {
           return address >= range.first && address <= range.second;
         });
}

std::vector<Setting> settingsOf(const Study& study) {
  std::map<uint16_t, Setting> byAddress;
  for (int item = 0; item < study.itemCount(); ++item) {
    if (!study.isOpen(item) || study.usages[item].count != 1) continue;
    const Sample& sample = study.usages[item].samples.front();
    const cpu::Accesses& accesses = sample.episode[sample.index].accesses;
    if (accesses.size() != 1 || accesses[0].kind != cpu::Access::Kind::Write) continue;
    const auto [kind, value, address] = accesses[0];
    if (address == study.items[item].instruction.value && !study.holdsCode[address])
      byAddress.emplace(address, Setting{item, address, value});
  }
  std::vector<Setting> settings;
  settings.reserve(byAddress.size());
  for (const auto& [address, setting] : byAddress) {
    settings.push_back(setting);
  }
  return settings;
}

/// The stores go, and with each the load before it unless something else uses that.
void removeStores(Rewrite& rewrite, const Study& study, std::span<const Setting> settings) {
  std::vector<bool> goes(study.items.size());
  for (const Setting& setting : settings) {
    goes[setting.item] = true;
    int load = setting.item;
    while (study.continuesBlock(load) && std::ranges::count(settings, load, &Setting::item) > 0)
      --load;
    const cpu::Form& form = *study.items[load].instruction.form;
    if (form.operand == cpu::Form::Operand::Byte && study.isOpen(load) &&
        (study.processor->effectsOf(form).writes & study.usages[setting.item].liveAfter) == 0)
      goes[load] = true;
  }
  for (int first = 0; first < study.itemCount(); ++first) {
    int end = first;
    while (end < study.itemCount() && goes[end])
      ++end;
    if (end > first) rewrite.replace({first, end - first, {}});
    first = end;
  }
}

/// With the names of the labels whose addresses they are, so that they follow those.
std::string valuesOf(const Study& study, std::span<const Setting> settings) {
  const bool isAtari = study.program().platform == Platform::Atari;
  std::vector<std::string> values;
  for (size_t index = 0; index < settings.size(); ++index) {
    const Symbol* label =
        isAtari && index + 1 < settings.size()
            ? labelAt(study.program(), makeWord(settings[index].value, settings[index + 1].value))
            : nullptr;
    values.push_back(label != nullptr ? fmt::format("a({})", label->name)
                                      : fmt::format("${:02x}", settings[index].value));
    if (label != nullptr) ++index;
  }
  return fmt::format("{}", fmt::join(values, ","));
}

/// Somewhere on the last line that is assembled.
int lastOffsetOf(const Draft& draft) {
  int offset = 0;
  for (const Draft::Line& line : draft.lines()) {
    const std::string text = lowerCase(draft.textOf(line));
    const size_t start = text.find_first_not_of(" \t");
    if (start > 0 && text.substr(start, text.find_first_of(" \t;\r\n\x9B", start) - start) == "end")
      break;
    offset = line.offset;
  }
  return offset;
}

void leaveToLoader(Workshop& workshop, const Study& study, std::span<const Setting> settings) {
  Rewrite rewrite(study);
  removeStores(rewrite, study, settings);
  const Speller speller(study, std::span(study.items).subspan(settings.front().item, 1));
  const std::string indent = rewrite.indentOf(study.placeOf(settings.front().item));
  rewrite.insertAfterLine(lastOffsetOf(study.draft()),
                          fmt::format("{0}org {1}{2}{0}dta {3}", indent,
                                      speller.nameOfAddress(settings.front().address),
                                      study.draft().lineEnding(), valuesOf(study, settings)));
  workshop.offer(rewrite, {.reason = "a segment of the file can set these bytes"});
}

/// A variable that an equate names becomes a byte at the end of the program, with its first value.
void loadWithProgram(Workshop& workshop, const Study& study, const Setting& setting) {
  const SourceMap& source = study.program().source;
  const auto symbol = std::ranges::find_if(source.symbols, [&](const Symbol& each) {
    return !each.isLabel && each.place.file == 0 && each.value == setting.address;
  });
  const Segment& segment = study.program().segments[study.items[setting.item].placement->segment];
  const Placement* last = source.placementAt(segment.end() - 1);
  if (symbol == source.symbols.end() || last == nullptr || !isEditable(*last, study.program()))
    return;

  Rewrite rewrite(study);
  removeStores(rewrite, study, {&setting, 1});
  const Draft::Line& definition = study.draft().lineAt(symbol->place.offset);
  rewrite.splice({definition.offset, definition.length});
  rewrite.insertAfterLine(last->place.offset, fmt::format("{} {} {}", symbol->name,
                                                          dataDirective(study.program().platform),
                                                          valuesOf(study, {&setting, 1})));
  workshop.offer(rewrite, {.reason = "the variable can be loaded with its first value"});
}

/// A loop at the start makes a long run of one value, for which the file then has a gap.
void fillInstead(Workshop& workshop, const Study& study, std::span<const Placement> run) {
  const Program& program = study.program();
  const int entry = study.itemAt(program.entry);
  if (entry < 0 || !study.items[entry].editable) return;
  const bool isAtari = program.platform == Platform::Atari;
  const int size = run.back().address + run.back().size - run.front().address;
  const std::string name = freshLabel(study.draft(), "filled");
  const std::string ending(study.draft().lineEnding());

  Rewrite rewrite(study);
  const std::string gap = isAtari ? fmt::format("{}{} equ *{}{}org *+{}", ending, name, ending,
                                                rewrite.indentOf(run.front().place), size)
                                  : ending + name;
  for (const Placement& placement : run) {
    rewrite.replace(placement.place,
                    &placement == &run.front() ? std::vector{gap} : std::vector<std::string>{});
  }
  const uint8_t value = bytesOf(run.front(), program).front();
  std::vector<std::string> loop{fmt::format("ld hl,{}", name), fmt::format("ld b,{}", size),
                                fmt::format("ld (hl),${:02x}", value), "inc hl", "djnz $-3"};
  if (isAtari) {
    loop = {fmt::format("ldx #{}", size), fmt::format("lda #${:02x}", value),
            fmt::format("sta {}-1,x", name), "dex", "bne *-4"};
  }
  loop.emplace_back(rewrite.textOf(study.placeOf(entry)));
  rewrite.replace(study.placeOf(entry), loop);
  workshop.offer(rewrite, {.reason = fmt::format("a loop is shorter than {} equal bytes", size)});
}

void addFillIdeas(const Study& study, std::vector<Idea>& ideas) {
  constexpr int shortestRun = 12;
  const Program& program = study.program();
  const std::span<const Placement> all = program.source.placements;
  for (size_t first = 0; first < all.size(); ++first) {
    const auto extendsRun = [&](const Placement& each, int size) {
      const ByteView bytes = bytesOf(each, program);
      return each.kind != Placement::Kind::Instruction && each.size > 0 && size + each.size < 256 &&
             each.address == all[first].address + size && each.address == each.runAddress &&
             std::ranges::count(bytes, bytesOf(all[first], program).front()) == each.size &&
             (size == 0 || labelAt(program, each.address) == nullptr) && isEditable(each, program);
    };
    int size = 0;
    size_t end = first;
    while (end < all.size() && extendsRun(all[end], size)) {
      size += all[end++].size;
    }
    if (size < shortestRun) continue;
    const std::span<const Placement> run = all.subspan(first, end - first);
    first = end - 1;
    // The Spectrum loads one block, so only a gap at its end saves anything.
    if (program.platform == Platform::Spectrum && end != all.size()) continue;
    ideas.push_back({fmt::format("fill {}", study.version->lineOf(run.front())),
                     [&study, run](Workshop& workshop) { fillInstead(workshop, study, run); }});
  }
}

}  // namespace

void addLoadingIdeas(const Study& study, std::vector<Idea>& ideas) {
  const std::vector<Setting> settings = settingsOf(study);
  for (const Setting& setting : settings) {
    if (!launch::isFreeRam(study.program().platform, setting.address)) continue;
    ideas.push_back(
        {keyFor("variable", study, setting.item, 1),
         [&study, setting](Workshop& workshop) { loadWithProgram(workshop, study, setting); }});
  }
  const bool hasSegments =
      study.program().platform == Platform::Atari && study.program().hasHeaders;
  for (auto first = settings.begin(); hasSegments && first != settings.end();) {
    auto end = first;
    while (end != settings.end() && mayBeLoaded(end->address) &&
           end->address == first->address + (end - first))
      ++end;
    if (end - first > 1) {
      ideas.push_back({keyFor("segment", study, first->item, 1),
                       [&study, group = std::vector(first, end)](Workshop& workshop) {
                         leaveToLoader(workshop, study, group);
                       }});
    }
    first = std::max(end, first + 1);
  }
  if (study.program().platform == Platform::Spectrum || hasSegments) addFillIdeas(study, ideas);
}

}  // namespace sizelab::squeeze
