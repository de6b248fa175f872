#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cpu/processor.hpp"
#include "program/target.hpp"

namespace sizelab::squeeze {

/// Pairs of words in lower case that change places, such as two registers' names.
using Renaming = std::vector<std::pair<std::string, std::string>>;

std::string renamed(std::string_view statement, const Renaming& swaps);

/// The swaps that can shorten instructions by themselves: away from the Z80's prefixed registers,
/// and between the 6502's index registers, of which only X reaches page zero in two bytes.
std::vector<Renaming> shorteningSwaps(Platform platform);

/// For each swap of two like registers, what each form becomes, by `Form::index`, or null.
using FormSwap = std::vector<const cpu::Form*>;
const std::vector<FormSwap>& formSwaps(Platform platform, const cpu::Processor& processor);

}  // namespace sizelab::squeeze
