#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace sizelab {

enum class Severity { Error, Warning, Note };

std::string_view nameOf(Severity severity);

/// Where a message points. Whatever is unknown stays empty or 0; lines and columns count from 1.
struct Location {
  std::string file;
  int line = 0;
  int column = 0;
  int length = 0;
  std::string lineText;
};

struct Diagnostic {
  Severity severity = Severity::Error;
  std::string message;
  Location location;
  std::string help;
  /// Context, such as the macro calls that led here.
  std::vector<Diagnostic> notes;
};

using Diagnostics = std::vector<Diagnostic>;

bool hasErrors(const Diagnostics& diagnostics);

/// The message as compilers print it, with the source line underlined. Ends in a newline.
std::string describe(const Diagnostic& diagnostic, bool colour = false);

/// The user's input or environment is at fault, not the program: exit status 1.
class InputError : public std::runtime_error {
 public:
  explicit InputError(std::string message, std::string file = {}, std::string help = {});
  explicit InputError(Diagnostics diagnostics);

  const Diagnostics& diagnostics() const { return diagnostics_; }

 private:
  Diagnostics diagnostics_;
};

}  // namespace sizelab
