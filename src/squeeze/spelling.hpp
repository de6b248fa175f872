#pragma once

#include <span>
#include <string>
#include <vector>

#include "squeeze/study.hpp"

namespace sizelab::squeeze {

/// The parts of an operand list, split at the commas outside brackets and quotes.
std::vector<std::string_view> splitOperands(std::string_view text);

/// What follows a statement's first word.
std::string_view operandsOf(std::string_view statement);

/// One that the source does not have yet: the stem and a number.
std::string freshLabel(const Draft& draft, std::string_view stem);

/// The one for bytes that all of a platform's assemblers know.
std::string_view dataDirective(Platform platform);

/// Writes instructions as the author of some neighbouring items would have, with their names for
/// values, so that the new code moves with the labels as the old did.
class Speller {
 public:
  Speller(const Study& study, std::span<const Item> neighbours);

  std::string spell(const Instruction& instruction) const;
  std::string spell(const cpu::Form& form, std::string_view operand) const;
  /// By an equate, if the source has one.
  std::string nameOfAddress(uint16_t address) const;

 private:
  struct NamedValue {
    int value;
    std::string text;
    bool isWide;
  };

  std::string nameFor(const Instruction& instruction) const;
  std::string spell(const Instruction& instruction, std::string_view operand) const;

  const Study& study_;
  std::string_view model_;  ///< A statement whose case and spacing are followed.
  std::vector<std::pair<Instruction, std::string_view>> statements_;
  std::vector<NamedValue> names_;
};

}  // namespace sizelab::squeeze
