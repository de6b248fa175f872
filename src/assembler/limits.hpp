#pragma once

#include <cstddef>

/// Far above real use, and low enough to refuse a runaway source within a second.
namespace sizelab::assembler::limits {

inline constexpr size_t sourceBytes = size_t{16} << 20;
inline constexpr size_t includedBytes = size_t{32} << 20;
inline constexpr size_t fileNames = 20'000;  ///< That are looked for.
inline constexpr size_t expandedLineLength = size_t{16} << 10;
inline constexpr size_t outputBytes = size_t{4} << 20;
inline constexpr size_t symbols = 200'000;
inline constexpr size_t nameBytes = size_t{16} << 20;
inline constexpr size_t spellings = 100'000;  ///< That a pass compares with unknown names.
inline constexpr size_t conditionals = 4096;
inline constexpr size_t messages = 20;  ///< Of each severity.

inline constexpr int statementsPerPass = 500'000;
inline constexpr int statements = 2'000'000;
inline constexpr size_t statementsRead = 1'000'000;  ///< In all files, whether run or not.
inline constexpr int passes = 100;
inline constexpr int nesting = 256;  ///< Of macros, repeats and includes, and of brackets.
inline constexpr int mistakes = 1000;

}  // namespace sizelab::assembler::limits
