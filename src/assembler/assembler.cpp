#include "assembler/assembler.hpp"

#include <fmt/format.h>

#include "assembler/dialects/dialects.hpp"
#include "assembler/limits.hpp"
#include "assembler/survey.hpp"

namespace sizelab::assembler {
namespace {

/// How a source fared in one dialect.
struct Attempt {
  Assembly assembly;
  int errors = 0;
  bool wasRefused = false;
  bool hasBareComments = false;

  Dialect dialect() const { return assembly.program.source.dialect; }
};

std::unique_ptr<Pass> runUntilSettled(Job& job) {
  std::vector<Placement> room;
  for (;;) {
    std::unique_ptr<Pass> pass = job.syntax.makePass(job);
    room.clear();
    pass->output.placements = std::move(room);
    pass->run();
    if (pass->hasGivenUp || !job.symbols.needsAnotherPass()) return pass;
    const int passes = job.symbols.pass();
    room = std::move(pass->output.placements);
    if (passes < limits::passes && job.statementsDone < limits::statements) continue;
    const Symbols::Entry& restless = *job.symbols.unsettled();
    const std::string_view name = restless.name;
    pass->reporter.errorAt(
        restless.place,
        {.message = fmt::format("`{}` has not settled after {} passes",
                                name.substr(name.rfind(privateMark) + 1), passes),
         .help = "a size or a condition above it depends on it, and changes it in turn"});
    return pass;
  }
}

/// A rival of a dialect that has accepted the source stops at its first mistake.
Attempt assembleAs(Dialect dialect, SourceFile source, const Options& options, bool isRival) {
  constexpr std::array syntaxes{&sjasmplusSyntax, &pasmoSyntax, &madsSyntax, &xasmSyntax};
  Job job(std::move(source), *syntaxes[static_cast<size_t>(dialect)], options);
  job.stopsAtMistake = isRival;
  Attempt attempt;
  const std::unique_ptr<Pass> pass = runUntilSettled(job);
  attempt.wasRefused = pass->wasRefused;
  Program& program = attempt.assembly.program;
  program.platform = platformOf(dialect);
  if (pass->reporter.errorCount() == 0) pass->layOut(program);
  program.model = pass->settings.model;
  program.limit = pass->settings.limit;
  program.stereo = pass->settings.stereo;
  program.source.dialect = dialect;
  program.source.files = std::move(job.map.files);
  program.source.symbols = job.symbols.list();
  program.source.parts = std::move(pass->settings.parts);
  attempt.errors = pass->reporter.errorCount();
  attempt.hasBareComments = pass->hasBareComments;
  attempt.assembly.diagnostics = pass->reporter.takeDiagnostics();
  return attempt;
}

/// The line of the first byte in `one` that is not the same in `other`.
Location firstDifference(const Program& one, const Program& other) {
  const auto bytesOf = [](const Program& program, const Placement& placement) {
    const Segment& segment = program.segments[placement.segment];
    return ByteView(segment.bytes).subspan(placement.address - segment.address, placement.size);
  };
  // A different size moves every label, so it is a likelier cause than a different operand.
  for (const bool comparesBytes : {false, true}) {
    const auto [mine, theirs] = std::ranges::mismatch(
        one.source.placements, other.source.placements, [&](const auto& a, const auto& b) {
          return a.place.line == b.place.line && a.size == b.size && a.segment == b.segment &&
                 (!comparesBytes || std::ranges::equal(bytesOf(one, a), bytesOf(other, b)));
        });
    const bool hasMine = mine != one.source.placements.end();
    const bool hasTheirs = theirs != other.source.placements.end();
    if (hasMine && (!hasTheirs || mine->place.line <= theirs->place.line)) {
      return one.source.locate(mine->place);
    }
    if (hasTheirs) return other.source.locate(theirs->place);
  }
  return {one.source.files.front().path.string()};
}

Diagnostic ambiguity(const Program& one, const Program& other) {
  const std::string_view first = nameOf(one.source.dialect);
  const std::string_view second = nameOf(other.source.dialect);
  return {.message = fmt::format("{} and {} both accept this source, but give different bytes",
                                 first, second),
          .location = firstDifference(one, other),
          .help = fmt::format("say which you use: --dialect {0} or --dialect {1}, or add the line "
                              "`; sizelab: dialect {0}`",
                              first, second)};
}

Assembly assembleLikeliest(const SourceFile& source, const Options& options) {
  requireSourceText(source.text);
  std::optional<Attempt> best;
  for (const Dialect dialect : possibleDialects(source, options)) {
    if (options.platform && platformOf(dialect) != options.platform) {
      throw InputError(fmt::format("the {} dialect is not for this machine", nameOf(dialect)));
    }
    Attempt attempt = assembleAs(dialect, source, options, best && best->errors == 0);
    if (attempt.wasRefused && (!best || best->errors > 0)) return std::move(attempt.assembly);
    if (!best || attempt.errors < best->errors) {
      best = std::move(attempt);
      continue;
    }
    // What one dialect reads as part of an operand was hardly meant as the other's comment.
    if (attempt.errors > 0 || attempt.hasBareComments) continue;
    const Program& chosen = best->assembly.program;
    const Program& rival = attempt.assembly.program;
    if (chosen.segments == rival.segments) continue;
    best->assembly.diagnostics = {ambiguity(chosen, rival)};
    break;
  }
  return std::move(best->assembly);
}

}  // namespace

Assembly assemble(SourceFile source, const Options& options) {
  try {
    return assembleLikeliest(source, options);
  } catch (const InputError& error) {
    Assembly failed{.diagnostics = error.diagnostics()};
    failed.diagnostics.front().location.file = source.path.string();
    failed.program.source.files.push_back(std::move(source));
    return failed;
  }
}

}  // namespace sizelab::assembler
