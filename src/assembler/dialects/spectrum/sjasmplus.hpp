#pragma once

#include <map>

#include "assembler/dialects/spectrum/z80_pass.hpp"

namespace sizelab::assembler {

class Sjasmplus final : public Z80Pass {
 public:
  explicit Sjasmplus(Job& ofJob);

 private:
  static constexpr Alphabet names{"_.?!#@"};

  struct Directive {
    void (*carryOut)(Sjasmplus&, Scanner&);
    Role role = Role::None;
    bool ownsLabel = false;
  };

  /// What OPT can change, push and pop.
  struct Switches {
    Z80Style style{.relaxed = true, .fakes = true};
    bool directivesInFirstColumn = false;
    bool substitutesWholeWords = false;
  };

  /// A structure, or one of its members.
  struct Field {
    enum class Kind : uint8_t { Structure, Number, Text, Space };

    Kind kind = Kind::Structure;
    std::string name;
    Bytes bytes;
    std::vector<Field> members;
    int size = 0;
  };

  // sjasmplus.cpp: statements, labels and options.
  static const Keywords<Directive>& directives();
  static const Directive* directiveNamed(std::string_view word);
  void statement(Scanner& scanner, bool inFirstColumn) override;
  Role roleOf(const Statement& statement) const override;
  void finish() override;
  std::string_view takeLabel(Scanner& scanner, bool inFirstColumn) const;
  void operation(Scanner& scanner);
  void repeatOperation(Scanner& scanner);
  void blameOperation(std::string_view word, Scanner& scanner);
  void placeLabel();
  Symbols::Entry* defineLabel(Value value, Symbols::Kind kind);
  std::string nameToDefine(std::string_view label);
  Symbols::Entry* lookUp(std::string_view name);
  bool isUsed(Scanner& scanner);
  void beginModule(Scanner& scanner);
  void endModule();
  void setOptions(Scanner& scanner);
  void setSyntax(std::string_view letters);

  // sjasmplus_values.cpp
  Value primary(Scanner& scanner) override;
  Value number(Scanner& scanner);
  Value dollars(Scanner& scanner);
  Value namedValue(Scanner& scanner);
  Value assembledMemory(Scanner& scanner);
  std::string string(Scanner& scanner) override;
  std::string temporaryLabel(int64_t label, int ahead);
  static std::optional<int> builtIn(std::string_view name);

  // sjasmplus_macros.cpp: defines, macros and repeats.
  bool expand(std::string_view text, std::string& expanded) override;
  void predefine(const std::string& name, const std::string& value) override;
  void substituteWithin(Scanner& scanner, std::string& expanded, bool usesDefines);
  bool substitute(std::string_view name, Scanner& after, std::string& expanded, bool usesDefines);
  void defineText(Scanner& scanner);
  void defineArray(Scanner& scanner);
  void undefine(Scanner& scanner);
  bool isDefined(Scanner& scanner) const;
  void defineMacro(Scanner& scanner);
  void callMacro(std::string_view name, const Macro& macro, Scanner& scanner);
  void repeat(Scanner& scanner);
  void repeatWhile(Scanner& scanner);

  // sjasmplus_structures.cpp
  void beginStructure(Scanner& scanner);
  void addMember(Scanner& scanner);
  Field member(std::string_view type, Scanner& scanner);
  const Field* structureNamed(std::string_view name);
  void useStructure(Field structure, Scanner& scanner);
  void initialiseFromLines(Field& structure, Scanner& scanner);
  void initialise(Field& field, Scanner& scanner);
  void defineMembers(const Field& structure, const std::string& prefix, Value start);
  void emitField(const Field& field);

  // sjasmplus_data.cpp: data and messages.
  std::string fileName(Scanner& scanner);
  void emitText(Scanner& scanner, int offset, bool marksEnds, bool endsInZero);
  void emitHexadecimal(Scanner& scanner);
  void emitGraphics(Scanner& scanner);
  void reserve(Scanner& scanner);
  int paddingToAlign(Scanner& scanner, int address);
  void align(Scanner& scanner);
  void includeBinary(Scanner& scanner, int headerSize);
  void display(Scanner& scanner);
  void check(Scanner& scanner);

  // sjasmplus_output.cpp: addresses, paging and saving.
  void setOrigin(Scanner& scanner);
  void displace(Scanner& scanner);
  void setDevice(Scanner& scanner);
  int slotIn(Scanner& scanner);
  void selectPage(int slot, int page);
  void mapPages(Scanner& scanner);
  int pageAt(int address) const;
  void saveBlock(Scanner& scanner);
  void saveSnapshot(Scanner& scanner);
  void saveTape(Scanner& scanner);
  void saveToDisk(Scanner& scanner);
  void dropBasicBlock();
  void beginRecording(bool isTape, Scanner& scanner);
  void endRecording();

  int labelOffset_ = 0;
  std::string module_;  ///< With a dot at its end, unless it is empty.
  std::string mainLabel_ = "_";
  std::map<int64_t, int> temporaryCounts_;
  Switches switches_;
  std::vector<Switches> pushedSwitches_;
  bool convertsToDos_ = false;

  std::map<std::string, std::string, std::less<>> defines_;
  std::map<std::string, std::vector<std::string>, std::less<>> arrays_;
  std::map<std::string, Macro, std::less<>> macros_;
  std::vector<std::pair<std::string_view, std::string>> arguments_;  ///< Of all running macros.
  std::vector<int> macroCalls_;                                      ///< Their numbers.
  int macroCallCount_ = 0;

  bool hasStructures_ = false;
  std::optional<Field> openStructure_;
  SourcePlace structurePlace_;

  Paging paging_;
  int slot_ = 3;
  bool is48K_ = false;
  bool isDisplacing_ = false;

  /// An open OUTPUT or TAPOUT.
  struct Recording {
    size_t firstPlacement = 0;
    size_t bytesBefore = 0;
    bool isTape = false;
    bool isTapeHeader = false;
  };
  std::optional<Recording> recording_;
  int fileSize_ = 0;
  bool nextTapeBlockIsBasic_ = false;
};

}  // namespace sizelab::assembler
