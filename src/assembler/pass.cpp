#include "assembler/pass.hpp"

#include <fmt/format.h>

#include "assembler/limits.hpp"
#include "assembler/strays.hpp"

namespace sizelab::assembler {

Pass::Pass(Job& ofJob)
    : Evaluator(ofJob.syntax.arithmetic),
      job(ofJob),
      symbols(ofJob.symbols),
      reporter(ofJob.map),
      output(reporter, settings),
      mostStatements_(ofJob.statementsDone + limits::statementsPerPass) {}

void Pass::run() {
  try {
    runToEnd();
  } catch (const Refusal& refusal) {
    noteRefusal(refusal);
  }
}

/// The innermost statement that it passes through gets the blame.
void Pass::noteRefusal(const Refusal& refusal) {
  if (!std::exchange(wasRefused, true)) reporter.lastError(refusal.mistake);
  hasGivenUp = true;
}

void Pass::runToEnd() {
  symbols.beginPass();
  for (const auto& [name, value] : job.options.defines) {
    try {
      predefine(name, value.empty() ? "1" : value);
    } catch (const Mistake& mistake) {
      reporter.error({.message = fmt::format("-D {}={}: {}", name, value, mistake.message)});
    }
  }
  const Block statements = job.sources.statementsOf(0);
  output.placements.reserve(statements.size());
  runFile(statements);
  for (const Conditional& open : conditionals_) {
    if (exit_ == Exit::None)
      reporter.errorAt(open.place, {.message = "this conditional never ends"});
  }
  if (hasGivenUp) return;
  finish();
  if (firstUnknown_ && reporter.errorCount() == 0) {
    const auto& [place, name] = *firstUnknown_;
    reporter.errorAt(place, {.message = fmt::format("the value of `{}` depends on itself", name)});
  }
}

void Pass::predefine(const std::string& name, const std::string& value) {
  const bool isCHexadecimal = sameLetters(value.substr(0, 2), "0x");
  define(name, evaluate(isCHexadecimal ? "$" + value.substr(2) : value), Symbols::Kind::Constant);
}

void Pass::noteMistake(Mistake mistake) {
  constexpr int costOfThrowing = 20;
  job.statementsDone += costOfThrowing;
  if (std::string stray = describeStrayCharacter(reporter.statement->text); !stray.empty()) {
    mistake.help = std::move(stray);
  }
  reporter.error(mistake);
  hasGivenUp = hasGivenUp || mistake.isFinal || job.stopsAtMistake;
  if (++mistakes_ == limits::mistakes || hasGivenUp) exit_ = Exit::Source;
}

void Pass::doubt(const SourcePlace& place, std::string message) {
  if (job.options.dialect || settings.dialect)
    return reporter.warnAt(place, {{}, std::move(message)});
  reporter.errorAt(place,
                   {{},
                    std::move(message),
                    fmt::format("if that is meant, say --dialect {}", nameOf(job.syntax.dialect))});
}

void Pass::applySetting(std::string_view text) {
  spend(1 + std::ssize(settings.parts) / 8);
  settings.apply(text);
  if (!settings.model || platformOf(*settings.model) == platformOf(job.syntax.dialect)) return;
  const Model model = *std::exchange(settings.model, std::nullopt);
  throw Mistake{text, fmt::format("the machine {} cannot run a program in the {} dialect",
                                  nameOf(model), nameOf(job.syntax.dialect))};
}

void Pass::skipLabel(std::string_view label) {
  const std::string_view written = reporter.statement->text;
  if (!written.starts_with(label)) return;
  reporter.operation = reporter.placeOf(written.substr(label.size()));
}

void Pass::refuseToGoOn() {
  throw Refusal{{.message = fmt::format("the source expands to more than {} statements",
                                        limits::statementsPerPass),
                 .help = "look for a loop that never ends, or a repeat count that is too large"}};
}

void Pass::reportRange(const Value& value, int64_t least, int64_t most, std::string_view what,
                       std::string_view text) {
  const std::string number = fmt::to_string(value.number);
  const bool isPlain = text.empty() || trimmed(text) == number;
  const std::string subject = isPlain ? "this" : fmt::format("`{}`", excerpt(text));
  reporter.error({trimmed(text),
                  fmt::format("{} is {}..{}, but {} is {}", what, least, most, subject, number)});
}

int Pass::numberIn(Scanner& scanner, int64_t least, int64_t most, std::string_view what) {
  const char* start = scanner.position();
  const Value value = expression(scanner);
  return checkRange(value, least, most, what, scanner.since(start)) ? value.number : least;
}

int Pass::distanceTo(const Value& target, std::string_view text, std::string_view mnemonic,
                     std::string_view cure) {
  const int distance = static_cast<int16_t>(target.number - (output.address() + 2));
  if (!target.isUnknown && (distance < -128 || distance > 127)) {
    reporter.error(
        {.message = fmt::format("{} reaches -128..127 bytes, but `{}` is {} bytes {}", mnemonic,
                                excerpt(text), std::abs(distance), distance < 0 ? "back" : "ahead"),
         .help = std::string(cure)});
  }
  return distance;
}

void Pass::divisionByZero(std::string_view divisor) {
  reporter.error({divisor, "this divides by zero"});
}

Symbols::Entry* Pass::define(std::string_view name, Value value, Symbols::Kind kind) {
  spend(std::ssize(name) / 32);
  const SourcePlace place =
      reporter.statement != nullptr ? reporter.statement->place : reporter.operation;
  Symbols::Entry* entry = symbols.define(name, value, kind, place);
  if (entry == nullptr) reportTaken(name, place);
  return entry;
}

void Pass::reportTaken(std::string_view name, const SourcePlace& place) {
  const SourcePlace& first = symbols.find(name)->place;
  std::string where = first.line == 0 ? "with -D" : fmt::format("on line {}", first.line);
  if (first.file != place.file && first.line != 0) {
    where += fmt::format(" of {}", job.map.files[first.file].path.filename().string());
  }
  const std::string_view shown = name.substr(name.rfind(privateMark) + 1);
  reporter.errorAt(place, {.message = fmt::format("`{}` is already defined, {}", shown, where)});
}

Value Pass::valueOf(Symbols::Entry* entry, std::string_view written) {
  if (isIgnoring()) return {};
  if (entry == nullptr) return valueOfMissing(written);
  if (entry->kind == Symbols::Kind::Macro) {
    throw Mistake{written, fmt::format("`{}` is a macro and has no value", written)};
  }
  const Value value = symbols.read(*entry);
  if (value.isUnknown && !firstUnknown_) firstUnknown_.emplace(reporter.placeOf(written), written);
  return value;
}

Value Pass::valueOfMissing(std::string_view written) {
  // In the first pass most such names are simply further down.
  if (symbols.pass() == 1) {
    symbols.askForAnotherPass();
  } else {
    Speller speller(written);
    suggestSymbols(speller);
    reporter.error({written, fmt::format("`{}` is not defined", excerpt(written)), speller.help()});
  }
  return {.isUnknown = true, .isForward = true};
}

void Pass::suggestSymbols(Speller& speller) {
  if (!reporter.showsErrors() || spellingsTried_ > limits::spellings) return;
  spellingsTried_ += symbols.size();
  job.statementsDone += static_cast<int64_t>(symbols.size());
  symbols.suggest(speller);
}

void unsupported(std::string_view feature) {
  throw Mistake{.message = fmt::format("{} is not supported", feature), .isFinal = true};
}

}  // namespace sizelab::assembler
