#pragma once

#include <vector>

#include "squeeze/window.hpp"

namespace sizelab::squeeze {

/// Whether edits may bring in this form.
bool isAllowed(const cpu::Form& form, const Study& study);

/// The instructions worth trying in a window, the smallest first: every form, with the values that
/// the window names or that the trace saw there.
Sequence poolFor(const Window& window, int largest);

/// Shorter sequences that do what the window does in every sample, the smallest first.
std::vector<Sequence> synthesise(const Window& window);

}  // namespace sizelab::squeeze
