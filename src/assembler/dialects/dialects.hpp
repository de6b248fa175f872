#pragma once

#include "assembler/pass.hpp"

namespace sizelab::assembler {

extern const Syntax sjasmplusSyntax;
extern const Syntax pasmoSyntax;
extern const Syntax madsSyntax;
extern const Syntax xasmSyntax;

template <class DialectPass>
std::unique_ptr<Pass> newPass(Job& job) {
  return std::make_unique<DialectPass>(job);
}

/// Whether a word is a mnemonic or a common directive of that processor's dialects.
bool isZ80Word(std::string_view word);
bool is6502Word(std::string_view word);

}  // namespace sizelab::assembler
