#include "pack/scheme.hpp"

#include <fmt/format.h>

namespace sizelab::pack {
namespace {

using codec::AdaptiveFormat;
using codec::RunFormat;
using Lengths = RunFormat::Lengths;

Family adaptiveFamily(Platform platform, bool quick) {
  Family family;
  for (const int patience : {4, 3}) {
    for (const bool recallsKind : {false, true}) {
      for (const bool splitsLengths : {false, true}) {
        const AdaptiveFormat format{.platform = platform,
                                    .patience = patience,
                                    .recallsKind = recallsKind,
                                    .splitsLengths = splitsLengths};
        // The Z80's LDDR counts far for nothing.
        if (platform == Platform::Atari) family.push_back({format, false, quick});
        family.push_back({format, true, quick});
      }
    }
  }
  return family;
}

codec::TokenLimits limitsOf(const Scheme& scheme) {
  const RunFormat* runs = scheme.runs();
  const Platform platform = std::visit([](auto& format) { return format.platform; }, scheme.format);
  const bool is6502 = platform == Platform::Atari;
  const bool sharesRegister = runs != nullptr && runs->lengths == Lengths::DigitFirst;
  const int longest = is6502 ? 0x7FFF : 0xFFFF;
  return {.longest = scheme.longLengths ? longest : (sharesRegister ? 0x7F : 0xFF),
          .stopsOnPage = is6502 && runs != nullptr,
          .miscountsPages = is6502};
}

}  // namespace

std::string Scheme::name() const {
  if (runs() == nullptr) return quick ? "adaptive-quick" : "adaptive";
  if (runs()->lengths == Lengths::Bytes) return "bytes";
  return runs()->reusesOffset ? "gamma-reuse" : "gamma";
}

std::string Scheme::tuning() const {
  if (runs() != nullptr) {
    return longLengths ? "any length" : fmt::format("lengths to {}", limitsOf(*this).longest);
  }
  return fmt::format("rate 1/{}{}{}{}", 1 << adaptive()->patience,
                     adaptive()->recallsKind ? ", flags by kind" : "",
                     adaptive()->splitsLengths ? ", lengths by kind" : "",
                     longLengths ? "" : ", lengths to 255");
}

std::vector<Family> familiesFor(Platform platform) {
  const RunFormat gamma{.platform = platform};
  const RunFormat reuse{.platform = platform, .reusesOffset = true};
  std::vector<Family> families;
  if (platform == Platform::Spectrum) {
    families.push_back({{RunFormat{.lengths = Lengths::Bytes}}});
    families.push_back({{RunFormat{.lengths = Lengths::DigitFirst}}, {gamma}, {gamma, true}});
  }
  families.push_back({{reuse}, {reuse, true}});
  if (platform == Platform::Spectrum) {
    families.back().insert(families.back().begin(),
                           {RunFormat{.lengths = Lengths::DigitFirst, .reusesOffset = true}});
  }
  families.push_back(adaptiveFamily(platform, false));
  families.push_back(adaptiveFamily(platform, true));
  return families;
}

std::optional<codec::Stream> compress(ByteView image, const Scheme& scheme, codec::Closing closing,
                                      Parsing parsing) {
  if (image.empty()) return std::nullopt;
  const Bytes data(image.rbegin(), image.rend());
  codec::TokenLimits limits = limitsOf(scheme);
  limits.closing = closing;
  if (const RunFormat* format = scheme.runs()) {
    const codec::Tokens tokens = parseRuns(data, *format, limits, parsing.effort);
    return tokens.empty() ? std::nullopt : std::optional(encodeRuns(data, tokens, *format));
  }
  const AdaptiveFormat& format = *scheme.adaptive();
  return encodeAdaptive(
      data, parseAdaptive(data, format, limits, parsing.effort, parsing.reluctance), format);
}

}  // namespace sizelab::pack
