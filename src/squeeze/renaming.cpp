#include "squeeze/renaming.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "support/text.hpp"

namespace sizelab::squeeze {
namespace {

std::vector<Renaming> likeRegisterSwaps(Platform platform) {
  if (platform == Platform::Atari) return shorteningSwaps(platform);
  std::vector<Renaming> swaps;
  const std::string halves = "bcdehl";
  for (size_t one = 0; one < halves.size(); ++one) {
    for (size_t other = one + 1; other < halves.size(); ++other) {
      swaps.push_back({{{halves[one]}, {halves[other]}}});
      if (one % 2 != 0 || other % 2 != 0) continue;
      swaps.push_back({{{halves[one]}, {halves[other]}},
                       {{halves[one + 1]}, {halves[other + 1]}},
                       {halves.substr(one, 2), halves.substr(other, 2)}});
    }
  }
  return swaps;
}

std::vector<FormSwap> findFormSwaps(Platform platform, const cpu::Processor& processor) {
  std::map<std::string, const cpu::Form*> byText;
  for (const cpu::Form& form : processor.forms()) {
    if (form.usable) byText.emplace(processor.disassemble(form.code, 0), &form);
  }
  std::vector<FormSwap> all;
  for (const Renaming& swaps : likeRegisterSwaps(platform)) {
    FormSwap& swap = all.emplace_back(processor.forms().size());
    for (const auto& [text, form] : byText) {
      // In a jump, C is a condition.
      const auto found = byText.find(form->flow == cpu::Flow::Next ? renamed(text, swaps) : text);
      if (found != byText.end()) swap[form->index] = found->second;
    }
  }
  return all;
}

}  // namespace

std::string renamed(std::string_view statement, const Renaming& swaps) {
  std::string result;
  while (!statement.empty()) {
    const auto isInWord = [](unsigned char each) {
      return std::isalnum(each) != 0 ||
             std::string_view("_$#.").find(each) != std::string_view::npos;
    };
    const size_t length =
        std::max<size_t>(1, std::ranges::find_if_not(statement, isInWord) - statement.begin());
    const std::string_view word = statement.substr(0, length);
    std::string replacement(word);
    for (const auto& [one, other] : swaps) {
      if (lowerCase(word) == one) replacement = other;
      if (lowerCase(word) == other) replacement = one;
    }
    if (lowerCase(word) != word && replacement != word) replacement = upperCase(replacement);
    result += replacement;
    statement.remove_prefix(length);
  }
  return result;
}

std::vector<Renaming> shorteningSwaps(Platform platform) {
  if (platform == Platform::Atari) {
    return {{{"x", "y"},
             {"ldx", "ldy"},
             {"stx", "sty"},
             {"inx", "iny"},
             {"dex", "dey"},
             {"cpx", "cpy"},
             {"tax", "tay"},
             {"txa", "tya"}}};
  }
  std::vector<Renaming> renamings;
  for (const std::string index : {"ix", "iy"}) {
    for (const std::string pair : {"bc", "de", "hl"}) {
      renamings.push_back(
          {{index, pair}, {index + 'h', pair.substr(0, 1)}, {index + 'l', pair.substr(1)}});
      for (const char half : pair) {
        renamings.push_back({{index + 'h', {half}}});
        renamings.push_back({{index + 'l', {half}}});
      }
    }
  }
  return renamings;
}

const std::vector<FormSwap>& formSwaps(Platform platform, const cpu::Processor& processor) {
  if (platform == Platform::Atari) {
    static const std::vector<FormSwap> of6502 = findFormSwaps(platform, processor);
    return of6502;
  }
  static const std::vector<FormSwap> ofZ80 = findFormSwaps(platform, processor);
  return ofZ80;
}

}  // namespace sizelab::squeeze
