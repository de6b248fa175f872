#pragma once

#include "cli/program_options.hpp"
#include "cli/values.hpp"
#include "show/reference.hpp"

namespace sizelab::cli {

/// The options that say what "the same show" is to mean.
struct ShowOptions {
  double seconds = show::Terms().seconds;
  bool exact = false;

  Options after(Options own) {
    constexpr double longestShow = 4 * 3600;
    own.push_back({"--seconds", "S", "How much of the show must be the same; default: 600",
                   [this](const std::string& text) {
                     seconds = parseSeconds(text);
                     if (seconds > longestShow) throw UsageError("a show is limited to four hours");
                   }});
    own.push_back({"--exact", "",
                   "Every frame must be equal, even where nothing waits for the frame",
                   setFlag(exact)});
    return own;
  }

  show::Terms terms(const ProgramOptions& program) const {
    return {.seconds = seconds, .allowances = {.freeWorkMayDrift = !exact}, .seed = program.seed};
  }
};

}  // namespace sizelab::cli
