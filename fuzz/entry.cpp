// libFuzzer's way in. $FUZZ_TARGET names the target.

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <map>

#include "support/diagnostic.hpp"
#include "targets.hpp"

namespace sizelab::fuzz {
namespace {

std::function<void(ByteView)> targetNamed(const char* name) {
  require(name != nullptr, "FUZZ_TARGET must be set");
  if (const auto* dialect = std::ranges::find(dialectNames, name); dialect != dialectNames.end()) {
    return std::bind_front(assemble, static_cast<Dialect>(dialect - dialectNames.begin()));
  }
  const std::map<std::string_view, void (*)(ByteView)> others{{"dump", readDump},
                                                              {"table", readTable},
                                                              {"rules", readRules},
                                                              {"xex", playXex},
                                                              {"atr", playAtr},
                                                              {"spectrum-file", playSpectrumFile},
                                                              {"spectrum", playOnSpectrum},
                                                              {"atari", playOnAtari}};
  require(others.contains(name), "FUZZ_TARGET must name a target");
  return others.at(name);
}

}  // namespace
}  // namespace sizelab::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls this name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  static const auto target = sizelab::fuzz::targetNamed(std::getenv("FUZZ_TARGET"));
  try {
    target({bytes, size});
  } catch (const sizelab::InputError&) {
    // A clear refusal is the right answer to most inputs.
  }
  return 0;
}
