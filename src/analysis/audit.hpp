#pragma once

#include <array>
#include <string>
#include <vector>

#include "launch/launch.hpp"

namespace sizelab::analysis {

/// One thing that a program relies on, at the first instruction that does.
struct Finding {
  enum class Kind {
    EntryRegister,
    RomCall,
    RomResult,
    RomBytes,
    UnsetMemory,
    UndocumentedOpcode,
    SelfModification,
  };

  Kind kind = Kind::EntryRegister;
  std::string subject;  ///< Such as "B = $80" or "$5C78-$5C79".
  uint16_t address = 0;
  std::string instruction;
  Location location;
};

/// As JSON and rules name them, in the order of the enumeration.
inline constexpr std::array<std::string_view, 7> findingNames{
    "entry-registers",      "rom-calls",        "rom-results", "rom-bytes", "unset-memory",
    "undocumented-opcodes", "self-modification"};

struct Audit {
  std::vector<Finding> findings;  ///< By kind.
  /// Whole bytes, such as "B", "F" and "IXL", whose value at entry matters.
  std::vector<std::string> registers;
  std::vector<uint16_t> romCalls;
};

/// Runs the machine, which stands at the program's first instruction.
Audit audit(const Program& program, Emulator& machine, Frames length);

}  // namespace sizelab::analysis
