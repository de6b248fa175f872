#pragma once

#include <array>
#include <set>

#include "assembler/scanner.hpp"
#include "assembler/statements.hpp"

namespace sizelab::assembler {

/// Knows where in the source a pass is, and turns mistakes there into diagnostics.
class Reporter {
 public:
  struct Call {
    std::string_view macro;
    SourcePlace place;
  };

  explicit Reporter(const SourceMap& map) : map_(map) {}

  /// The statement being assembled, its part after the label, and the macro calls that led to it.
  const Statement* statement = nullptr;
  SourcePlace operation;
  std::vector<Call> calls;

  void enter(const Statement& next) {
    statement = &next;
    operation = next.place;
  }

  /// Where `text` stands if it is part of the statement as written, or else the operation.
  SourcePlace placeOf(std::string_view text) const;

  void error(const Mistake& mistake) { report(Severity::Error, mistake, placeOf(mistake.at)); }
  void errorAt(const SourcePlace& place, const Mistake& mistake) {
    report(Severity::Error, mistake, place);
  }
  void warn(const Mistake& mistake) { report(Severity::Warning, mistake, placeOf(mistake.at)); }
  void warnAt(const SourcePlace& place, const Mistake& mistake) {
    report(Severity::Warning, mistake, place);
  }
  void print(std::string_view text);
  /// An error that is shown however many came before it.
  void lastError(const Mistake& mistake);

  /// How many lines have errors.
  int errorCount() const { return static_cast<int>(faultyLines_.size()); }

  /// Whether an error here would be shown and is the first of its line, and so is worth the search
  /// for a cure.
  bool showsErrors() const;

  Diagnostics takeDiagnostics();

 private:
  void report(Severity severity, const Mistake& mistake, const SourcePlace& place);
  void record(Severity severity, const Mistake& mistake, const SourcePlace& place);

  const SourceMap& map_;
  Diagnostics diagnostics_;
  std::set<std::pair<int, int>> faultyLines_;
  std::array<size_t, 3> shown_{};
  bool omitsErrors_ = false;
};

}  // namespace sizelab::assembler
