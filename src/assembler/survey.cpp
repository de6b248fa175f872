#include "assembler/survey.hpp"

#include "assembler/dialects/dialects.hpp"

namespace sizelab::assembler {
namespace {

/// What a glance at the main file tells, before its dialect is known.
struct Survey {
  Settings settings;
  int leadOfZ80 = 0;  ///< How many more of its statements look like Z80 than like 6502.

  explicit Survey(std::string text) {
    static constexpr Alphabet firstWords("_.@?!");
    static constexpr LineRules rules{.slashComments = true, .starComments = true};
    for (const Statement& statement : splitIntoStatements(text, 0, rules)) {
      if (statement.isSetting) {
        note(statement.text);
        continue;
      }
      Scanner scanner(statement.text);
      std::string_view word = scanner.word(firstWords);
      const bool hasColon = scanner.accept(':');
      if (!isZ80Word(word) && !is6502Word(word) && (statement.inFirstColumn || hasColon)) {
        word = scanner.word(firstWords);
      }
      leadOfZ80 += isZ80Word(word) - is6502Word(word);
    }
  }

  void note(std::string_view setting) {
    try {
      settings.parts.clear();
      settings.apply(setting);
    } catch (const Mistake&) {  // The pass reports it.
    }
  }
};

/// The start of a long file tells its processor, so the rest matters only for its settings.
Survey surveyOf(std::string_view text) {
  constexpr size_t glance = 4096;
  constexpr int clearLead = 16;
  constexpr std::string_view mark = "sizelab";
  size_t end = glance;
  for (size_t at = text.find(':', glance); at != std::string::npos; at = text.find(':', at + 1)) {
    if (sameLetters(text.substr(at - mark.size(), mark.size()), mark)) end = at;
  }
  for (end += glance;; end *= 4) {
    Survey survey{std::string(text.substr(0, end))};
    if (end >= text.size() || std::abs(survey.leadOfZ80) >= clearLead) return survey;
  }
}

}  // namespace

std::vector<Dialect> possibleDialects(const SourceFile& source, const Options& options) {
  using enum Dialect;
  if (options.dialect) return {*options.dialect};
  const Survey survey = surveyOf(source.text);
  if (survey.settings.dialect) return {*survey.settings.dialect};
  std::optional<Platform> platform = options.platform;
  if (!platform && survey.settings.model) platform = platformOf(*survey.settings.model);
  if (!platform && survey.leadOfZ80 != 0) {
    platform = survey.leadOfZ80 > 0 ? Platform::Spectrum : Platform::Atari;
  }
  if (!platform) return {Sjasmplus, Pasmo, Mads, Xasm};
  return platform == Platform::Spectrum ? std::vector{Sjasmplus, Pasmo} : std::vector{Mads, Xasm};
}

}  // namespace sizelab::assembler
