#include "assembler/dialects/dialects.hpp"
namespace sizelab::assembler {
static std::unique_ptr<Pass> none(Job&) { throw InputError("the 6502 dialects are not here yet"); }
constinit const Syntax madsSyntax{.dialect = Dialect::Mads, .makePass = none};
constinit const Syntax xasmSyntax{.dialect = Dialect::Xasm, .makePass = none};
bool is6502Word(std::string_view) { return false; }
}  // namespace sizelab::assembler
