#pragma once

#include <map>

#include "assembler/dialects/atari/atari_pass.hpp"

namespace sizelab::assembler {

class Mads final : public AtariPass {
 public:
  explicit Mads(Job& ofJob);

 private:
  static constexpr Alphabet names{"_@?."};

  struct Directive {
    void (*carryOut)(Mads&, Scanner&);
    Role role = Role::None;
    bool ownsLabel = false;
  };

  struct Macro {
    std::vector<std::string> parameters;
    Block body;
    char separator = ',';
    /// Each argument arrives as two: its addressing mode and its value.
    bool splitsModes = false;
  };

  struct Procedure {
    struct Parameter {
      std::string name;  ///< Of a variable, or of registers as in "xa".
      int size = 1;
    };

    std::vector<Parameter> parameters;
    bool takesRegisters = false;
  };

  /// What a .struct or an .enum defines, or a type such as .word.
  struct Type {
    struct Member {
      std::string name;
      int offset = 0;
      int size = 0;  ///< Of one element. It is 0 for a structure, whose members follow.
      int count = 1;
    };

    int size = 1;
    std::vector<Member> members;
    bool isEnumeration = false;
  };

  /// A label that takes subscripts: an .array, or a `dta` of structures.
  struct Table {
    std::vector<int> strides;
    std::vector<Type::Member> members;
  };

  struct Variable {
    std::string name;
    Type type;
    int count = 1;
    Value value;
    SourcePlace place;
  };

  /// A block that is open.
  struct Region {
    enum class Kind : uint8_t { Local, Routine, Structure, Enumeration, Array, Pages, Test, Loop };

    Kind kind;
    SourcePlace place;
    std::string name;  ///< In full.
    std::string outerScope;
    std::string outerPlainScope;
    int start = 0;         ///< Where it loads.
    int displacement = 0;  ///< Outside it.
    size_t usedScopes = 0;
    bool isDisplaced = false;
    int count =
        0;  ///< An enumeration's next value, a number of pages, or whether there is an #else.
    std::vector<Variable> variables;
    Type type;
  };

  // mads.cpp: statements, options and addresses.
  static const Keywords<Directive>& directives();
  void statement(Scanner& scanner, bool inFirstColumn) override;
  Role roleOf(const Statement& statement) const override;
  void finish() override;
  static std::string_view takeLabel(Scanner& scanner, bool inFirstColumn);
  void noteIfConstant();
  void emitConstant();
  void labelledOperation(Scanner& scanner);
  void operation(std::string_view word, Scanner& scanner) override;
  void directiveOrCall(std::string_view word, Scanner& scanner);
  bool assembleInstruction(std::string_view word, Scanner& scanner);
  void callSymbol(std::string_view word, Scanner& scanner);
  bool setOption(char letter, bool isOn) override;
  void origin(Scanner& scanner);
  void includeSource(Scanner& scanner);
  void skipTo(int64_t address);
  void align(Scanner& scanner);
  void defineSegment(Scanner& scanner);
  void switchSegment(std::string_view name);

  // mads_data.cpp: .by and its kin, and the buffer of .get.
  void emitDataOrZero(Scanner& scanner, char type);
  void emitSpaced(Scanner& scanner, char directive);
  Bytes spacedItem(std::string_view text, char directive);
  void emitBits(Scanner& scanner);
  void get(Scanner& scanner);
  void save(Scanner& scanner);

  // mads_symbols.cpp: labels, scopes and values.
  Value namedValue(Scanner& scanner) override;
  Value subscripted(Value address, const Table& table, Scanner& scanner);
  Value function(Scanner& scanner);
  Value lengthOf(std::string_view subject);
  Value property(std::string_view name, std::string_view which);
  void noteProperty(std::string_view name, std::string_view which, Value value);
  Symbols::Entry* lookUp(std::string_view name);
  bool isDefined(Scanner& scanner);
  bool definednessHolds(Scanner& scanner, bool isWanted);
  Symbols::Entry* placeLabel() {
    if (pendingLabel.empty()) return nullptr;
    return defineIn(scope_, std::exchange(pendingLabel, {}), here(), Symbols::Kind::Label);
  }
  Symbols::Entry* defineIn(const std::string& scope, std::string_view name, Value value,
                           Symbols::Kind kind);
  [[gnu::always_inline]] static bool startsAssignment(Scanner scanner) {
    const char first = scanner.peek();
    if (isAnyOf(first, '+', '-')) return isAnyOf(scanner.adjacent(1), '=', first);
    return first == '=' || ((scanner.accept("equ") || scanner.accept("set")) && !scanner.atEnd());
  }
  void warnIfShadowing(std::string_view name, const std::string& scope, Scanner assignment);
  bool assign(std::string_view name, const std::string& scope, Scanner& scanner);
  void defineOutsideMacro(Scanner& scanner);
  void use(Scanner& scanner);
  std::string_view blockName(Scanner& scanner);

  // mads_regions.cpp: .local, .proc, variables, and #if and #while.
  Region& open(Region::Kind kind, std::string_view name = {});
  void close(std::optional<Region::Kind> kind, Scanner& scanner);
  void beginScope(Region::Kind kind, Scanner& scanner);
  Procedure signature(Scanner& scanner);
  void callProcedure(Symbols::Entry& entry, const Procedure& procedure, Scanner& scanner);
  void passInRegisters(std::string_view argument, const std::string& registers);
  void declareVariables(Scanner& scanner, bool inZeroPage);
  void placeVariable(const Variable& variable, std::optional<int> address);
  void placeVariables(std::vector<Variable>& variables);
  void beginTest(Region::Kind kind, Scanner& scanner);
  void beginOtherwise();
  Value hiddenLabel(const std::string& name);

  // mads_types.cpp: .struct, .enum and .array.
  std::optional<Type> acceptType(Scanner& scanner);
  std::pair<Type, int> declaration(Scanner& scanner,
                                   const std::function<void(std::string_view)>& takeName);
  bool takesAsContent(Scanner& scanner);
  void addMembers(Scanner& scanner);
  void addEnumerators(Scanner& scanner);
  void data(Scanner& scanner);
  void emitStructures(const Type& type, Scanner& scanner);
  void beginArray(Scanner& scanner);
  void endArray();
  void growTable(Bytes& table, size_t size);
  void fillTable(Scanner& scanner, Bytes& table, std::span<const int> strides);
  int subscriptIn(Scanner& scanner);

  // mads_macros.cpp: macros, repeats and .define.
  bool expand(std::string_view text, std::string& expanded) override;
  bool substituteAll(std::string_view text, std::string& expanded);
  void substituteDefines(std::string& text);
  void defineMacro(Scanner& scanner);
  void callMacro(std::string_view name, const Macro& macro, Scanner& scanner);
  void repeatBlock(Scanner& scanner);
  void repeatLine(Scanner& scanner);
  static std::vector<std::string_view> arguments(Scanner& scanner, char separator = ',');
  static std::string_view unquoted(std::string_view argument);

  std::string scope_;       ///< Like "outer.inner.".
  std::string plainScope_;  ///< The same without the macros that are running.
  std::string mainLabel_;   ///< For `opt ?+`.
  bool hasLocalQuestionMarks_ = false;
  std::vector<std::string> usedScopes_;
  int anonymousCount_ = 0;
  int hiddenCount_ = 0;

  std::vector<Region> regions_;
  std::vector<Variable> variables_;
  int nextInZeroPage_ = 0x80;

  Bytes array_;
  Table arrayShape_;
  std::optional<size_t> arraySize_;
  Bytes arrayFiller_;
  Bytes buffer_;
  size_t tableEnd_ = 0;

  std::map<std::string, int> segmentAddresses_;
  std::string segment_;

  const Macro* macro_ = nullptr;
  std::vector<std::string> macroArguments_;
  std::optional<std::vector<std::string>> repeatArguments_;
  std::map<std::string, std::string> defines_;
};

}  // namespace sizelab::assembler
