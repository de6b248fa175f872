#pragma once

/// Libraries that few commands need are opened at their first use. Linked in the usual way, they
/// bring 60 more with them, and loading those takes longer than most commands do.
namespace sizelab {

/// Opens the library if it is not open yet. Throws InputError if that fails.
void* deferredSymbol(const char* library, const char* name);

}  // namespace sizelab

/// Within a namespace, hides the library's own `function` behind one that opens `library` first.
/// `sizelab_defer` in CMake gives each library's file name.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name being declared.
#define SIZELAB_DEFER(library, function)                                        \
  inline constexpr decltype(&::function) function = [](auto... arguments) {     \
    static void* const address = ::sizelab::deferredSymbol(library, #function); \
    return reinterpret_cast<decltype(&::function)>(address)(arguments...);      \
  }
// NOLINTEND(bugprone-macro-parentheses)
