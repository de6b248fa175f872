/// Conditionals, and the blocks of macros, repeats and included files.

#include <fmt/format.h>

#include "assembler/limits.hpp"
#include "assembler/pass.hpp"

namespace sizelab::assembler {

void Pass::beginIf(const std::function<bool()>& test) {
  if (conditionals_.size() == limits::conditionals) {
    throw Refusal{
        {.message = fmt::format("conditionals may nest {} deep at most", limits::conditionals),
         .help = "look for one that is repeated and never ends"}};
  }
  conditionals_.push_back({reporter.operation});
  enterBranch(test);
}

void Pass::beginElse(const std::function<bool()>& test) {
  if (conditionals_.empty()) throw Mistake{{}, "this branch belongs to no conditional"};
  enterBranch(test);
}

void Pass::endIf() {
  if (conditionals_.empty()) throw Mistake{{}, "there is no conditional to end here"};
  conditionals_.pop_back();
}

bool Pass::holds(Scanner& scanner) {
  const Value value = expression(scanner);
  // Until its symbols are known, a condition is false to MADS. To the others they are 0.
  return value.number != 0 && (!value.isUnknown || job.syntax.dialect != Dialect::Mads);
}

void Pass::enterBranch(const std::function<bool()>& test) {
  if (conditionals_.back().isDecided || !test()) return skipBranch();
  conditionals_.back().isDecided = true;
}

void Pass::skipBranch() {
  for (int depth = 0; !rest_.empty(); rest_ = rest_.subspan(1)) {
    spend(1);
    const Role role = rest_.front().isSetting ? Role::None : roleOf(rest_.front());
    if (depth == 0 && (role == Role::Else || role == Role::EndIf)) return;
    depth += (role == Role::If) - (role == Role::EndIf);
  }
}

Block Pass::takeBlock(std::string_view closer) {
  int depth = 1;
  for (size_t index = 0; index < rest_.size(); ++index) {
    spend(1);
    const Role role = rest_[index].isSetting ? Role::None : roleOf(rest_[index]);
    depth += (role == Role::Open) - (role == Role::Close);
    if (depth == 0) return std::exchange(rest_, rest_.subspan(index + 1)).first(index);
  }
  rest_ = {};
  throw Mistake{{}, "this block never ends", fmt::format("end it with {}", closer)};
}

std::string Pass::takeStatement() {
  if (rest_.empty()) return {};
  const std::string_view text = std::exchange(rest_, rest_.subspan(1)).front().text;
  std::string expanded;
  if (!expand(text, expanded)) expanded = text;
  spendOn(expanded);
  return expanded;
}

Pass::Deeper::Deeper(Pass& pass) : depth_(pass.depth_, pass.depth_ + 1) {
  if (pass.depth_ <= limits::nesting) return;
  throw Refusal{{.message = fmt::format("macros, repeats and includes may nest {} deep at most",
                                        limits::nesting),
                 .help = "look for a macro that calls itself, or a file that includes itself"}};
}

[[gnu::always_inline]] inline void Pass::execute(const Statement& next, std::string& expanded) {
  reporter.enter(next);
  output.endPlacement();
  try {
    if (next.isSetting) return applySetting(next.text);
    text_ = expand(next.text, expanded) ? expanded : next.text;
    spendOn(text_);
    Scanner scanner(text_);
    statement(scanner, next.inFirstColumn);
  } catch (const Mistake& mistake) {
    noteMistake(mistake);
  } catch (const Refusal& refusal) {
    noteRefusal(refusal);
    throw;
  }
}

bool Pass::runBlock(Block block) {
  spend(block.empty());
  const Deeper deeper(*this);
  const Scoped rest(rest_, block);
  const Scoped text(text_, {});
  const Scoped label(pendingLabel, {});
  const Scoped outerStatement(reporter.statement, reporter.statement);
  const Scoped outerOperation(reporter.operation, reporter.operation);
  const size_t outerConditionals = conditionals_.size();
  std::string expanded;
  while (!rest_.empty() && exit_ == Exit::None) {
    execute(std::exchange(rest_, rest_.subspan(1)).front(), expanded);
  }
  output.endPlacement();
  if (exit_ != Exit::None || (blocksCloseConditionals && depth_ > 1)) {
    conditionals_.resize(std::min(outerConditionals, conditionals_.size()));
  }
  const bool isWhole = exit_ == Exit::None;
  if (exit_ == Exit::Innermost) exit_ = Exit::None;
  return isWhole;
}

void Pass::runMacro(std::string_view name, Block body) {
  reporter.calls.push_back({name, reporter.operation});
  runBlock(body);
  reporter.calls.pop_back();
  if (exit_ == Exit::Macro) exit_ = Exit::None;
}

void Pass::runFile(Block statements) {
  runBlock(statements);
  if (exit_ == Exit::File) exit_ = Exit::None;
}

void Pass::leave(Exit exit) {
  if ((exit == Exit::Macro && reporter.calls.empty()) || (exit == Exit::Innermost && depth_ == 1)) {
    throw Mistake{{}, "there is no macro to leave here"};
  }
  exit_ = exit;
}

void limitExpansion(std::string_view expanded) {
  if (expanded.size() <= limits::expandedLineLength) return;
  throw Mistake{.message = fmt::format("this statement expands to more than {} characters",
                                       limits::expandedLineLength)};
}

}  // namespace sizelab::assembler
