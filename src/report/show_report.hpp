#pragma once

#include <string>

#include "report/json.hpp"
#include "show/culprit.hpp"
#include "squeeze/squeeze.hpp"

namespace sizelab::report {

/// Such as "1 byte", or "0.38 bytes" of a packed size.
std::string amountOf(double bytes);

std::string describeSameness(const show::Verdict& verdict, double seconds, int startUps);

/// An error that points at the line in the other program, with a note on the original's.
Diagnostic describeDifference(const show::Difference& difference,
                              const std::array<show::Evidence, 2>& evidence,
                              const launch::Loaded& original, const launch::Loaded& other);

std::string describe(const squeeze::Outcome& outcome);
Json toJson(const squeeze::Outcome& outcome);

}  // namespace sizelab::report
