#pragma once

#include <string>
#include <string_view>

namespace sizelab::assembler {

/// Text from a web page or a word processor has characters that only look like ASCII. If the
/// statement has one outside its strings, this names it. Otherwise the result is empty.
std::string describeStrayCharacter(std::string_view statement);

}  // namespace sizelab::assembler
