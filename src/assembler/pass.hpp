#pragma once

#include <functional>
#include <memory>

#include "assembler/assembler.hpp"
#include "assembler/keywords.hpp"
#include "assembler/output.hpp"
#include "assembler/scoped.hpp"
#include "assembler/sources.hpp"
#include "assembler/symbols.hpp"

namespace sizelab::assembler {

class Pass;
struct Job;

/// What the engine has to know of a dialect before a pass starts.
struct Syntax {
  Dialect dialect;
  LineRules lines;
  Arithmetic arithmetic;
  bool caseSensitive = true;
  std::unique_ptr<Pass> (*makePass)(Job&);
};

/// The assembly of one source in one dialect: what lasts from pass to pass.
struct Job {
  Job(SourceFile source, const Syntax& dialectSyntax, const Options& givenOptions)
      : syntax(dialectSyntax),
        options(givenOptions),
        map{.dialect = syntax.dialect},
        sources(map.files, options.includeFolders, syntax.lines),
        symbols(syntax.caseSensitive) {
    map.files.push_back(std::move(source));
  }

  const Syntax& syntax;
  const Options& options;
  SourceMap map;
  Sources sources;
  Symbols symbols;
  /// The bytes of statements that no symbol or address can change, which need be read only once.
  struct Constant {
    Output::Kind kind;
    uint32_t offset;  ///< In `constantBytes`.
    int size;
  };
  std::vector<Constant> constants;
  Bytes constantBytes;

  int64_t statementsDone = 0;
  bool stopsAtMistake = false;
};

/// What a statement means to the blocks around it, which counts even where it is skipped.
enum class Role : uint8_t { None, If, Else, EndIf, Open, Close };

/// One run through the source. This is the engine: it walks statements, conditionals, repeats,
/// macros and includes. A dialect derives from it and says what each statement means.
class Pass : public Evaluator {
 public:
  explicit Pass(Job& ofJob);

  Job& job;
  Symbols& symbols;
  Settings settings;
  Reporter reporter;
  Output output;

  /// One more level of nesting, for as long as it lives.
  class Deeper {
   public:
    explicit Deeper(Pass& pass);

   private:
    Scoped<int> depth_;
  };

  void run();

  /// Whether it ended at a mistake, so that no more passes are wanted.
  bool hasGivenUp = false;
  /// Whether that mistake was passing a limit.
  bool wasRefused = false;
  /// Whether text after a statement was taken for a comment although nothing marked it as one.
  bool hasBareComments = false;

  /// Called on the last pass only, to make segments of the output.
  virtual void layOut(Program& program) = 0;

  /// Reports an error, and returns false, if a known value is out of range.
  bool checkRange(const Value& value, int64_t least, int64_t most, std::string_view what,
                  std::string_view text) {
    const bool fits = value.number >= least && value.number <= most;
    if (!fits && !value.isUnknown) reportRange(value, least, most, what, text);
    return fits;
  }

  /// The next expression. If it is out of range, that is reported and the result is `least`.
  int numberIn(Scanner& scanner, int64_t least, int64_t most, std::string_view what);
  int addressIn(Scanner& scanner) { return numberIn(scanner, 0, 0xFFFF, "an address"); }
  int countIn(Scanner& scanner) { return numberIn(scanner, 0, INT32_MAX, "a count"); }

  /// The distance for a two-byte relative jump at the current address.
  int distanceTo(const Value& target, std::string_view text, std::string_view mnemonic,
                 std::string_view cure);

 protected:
  virtual void statement(Scanner& scanner, bool inFirstColumn) = 0;
  virtual Role roleOf(const Statement& statement) const = 0;

  /// Writes the text with macro arguments and the like put in. False if there are none.
  virtual bool expand(std::string_view /*text*/, std::string& /*expanded*/) { return false; }

  /// Takes a -D option. Most dialects make it a symbol.
  virtual void predefine(const std::string& name, const std::string& value);
  virtual void finish() {}

  /// Notes that the statement's label ends here.
  void markOperation(Scanner& scanner) {
    scanner.peek();
    if (scanner.position() != text_.data()) skipLabel({text_.data(), scanner.position()});
  }

  /// For what this dialect accepts although it looks like a slip in another: an error if the
  /// dialect is a guess, and else a warning.
  void doubt(const SourcePlace& place, std::string message);

  // Symbols, by their full names.
  Symbols::Entry* define(std::string_view name, Value value, Symbols::Kind kind);
  Value here() const { return {.number = output.address(), .isAddress = true}; }
  /// `entry` is null for a name that was not found.
  Value valueOf(Symbols::Entry* entry, std::string_view written);

  // Conditionals. A branch is taken if its test holds and no earlier one did.
  void beginIf(const std::function<bool()>& test);
  void beginElse(const std::function<bool()>& test);
  void endIf();
  bool holds(Scanner& scanner);

  /// Takes the statements up to the one that closes the current statement's block.
  Block takeBlock(std::string_view closer);
  /// Takes the next statement's text, expanded. Empty at the end of the block.
  std::string takeStatement();

  enum class Exit : uint8_t { None, Innermost, Macro, File, Source };

  /// These return false if the block was left early.
  bool runBlock(Block block);
  void runMacro(std::string_view name, Block body);
  void runFile(Block statements);
  void leave(Exit exit);

  /// Counts work towards the limit on statements.
  void spend(int64_t statements) {
    job.statementsDone += statements;
    if (job.statementsDone > mostStatements_) refuseToGoOn();
  }

  /// One statement, and one more for every 32 characters.
  void spendOn(std::string_view text) { spend(static_cast<int64_t>(1 + text.size() / 32)); }

  /// Offers the symbols as spellings, if the error will be shown and the search is not too long.
  void suggestSymbols(Speller& speller);

  bool isAsWritten() const { return text_.data() == reporter.statement->text.data(); }
  int currentFile() const { return reporter.statement->place.file; }

  /// The current statement's label. A block that the statement runs leaves it as it was.
  std::string_view pendingLabel;

  /// Whether the end of a macro or repeat also ends the conditionals in it.
  bool blocksCloseConditionals = false;

 private:
  struct Conditional {
    SourcePlace place;
    bool isDecided = false;
  };

  void divisionByZero(std::string_view divisor) override;
  [[noreturn]] static void refuseToGoOn();
  void reportTaken(std::string_view name, const SourcePlace& place);
  Value valueOfMissing(std::string_view written);
  void reportRange(const Value& value, int64_t least, int64_t most, std::string_view what,
                   std::string_view text);
  void runToEnd();
  void noteRefusal(const Refusal& refusal);
  void noteMistake(Mistake mistake);
  void execute(const Statement& next, std::string& expanded);
  void skipLabel(std::string_view label);
  void applySetting(std::string_view text);
  void enterBranch(const std::function<bool()>& test);
  void skipBranch();

  Block rest_;             ///< What is still to come of the innermost block.
  std::string_view text_;  ///< The current statement, expanded.
  std::vector<Conditional> conditionals_;
  Exit exit_ = Exit::None;
  int depth_ = 0;
  int mistakes_ = 0;
  size_t spellingsTried_ = 0;
  const int64_t mostStatements_;
  std::optional<std::pair<SourcePlace, std::string>> firstUnknown_;
};

/// For what a dialect has and sizelab does not.
[[noreturn]] void unsupported(std::string_view feature);

/// Throws a Mistake if a statement has grown too long to be meant.
void limitExpansion(std::string_view expanded);

}  // namespace sizelab::assembler
