#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Finds bytes in a source by trying edits and running them.
namespace sizelab::squeeze {

/// A line with its ending, and what it becomes: any number of lines.
struct LineChange {
  int number = 0;  ///< In the user's file.
  std::string before;
  std::string after;
};

/// It names lines by number and text, so it can be applied with or without other edits.
struct Edit {
  std::vector<LineChange> changes;
  int line = 0;
  std::string reason;
  double saved = 0;  ///< In bytes; a fraction if it is the packed size that counts.
  std::vector<std::string> assumptions;
  double foundAt = 0;  ///< In seconds of the search.
};

/// A change to a draft's text.
struct Splice {
  int offset = 0;
  int length = 0;
  std::string text;
};

/// A source's text, in which each line remembers the user's line that it comes from.
class Draft {
 public:
  struct Line {
    int number = 0;
    int offset = 0;
    int length = 0;       ///< With its ending.
    bool isKept = false;  ///< It lies after a `keep` comment and before its `endkeep`.
  };

  explicit Draft(std::string_view text);

  const std::string& text() const { return text_; }
  const std::vector<Line>& lines() const { return lines_; }
  const Line& lineAt(int offset) const;
  std::string_view textOf(const Line& line) const;
  std::string_view lineEnding() const { return ending_; }

  /// Each splice lies within one line. A line that they leave blank goes. Empty if two overlap.
  std::vector<LineChange> changesFor(std::vector<Splice> splices) const;

  /// Nothing if a line that the edit changes is no longer there, or is to be kept.
  std::optional<Draft> with(const Edit& edit) const;

 private:
  Draft() = default;
  void append(std::string_view text, std::optional<int> number);

  std::string text_;
  std::vector<Line> lines_;
  std::string_view ending_;
};

}  // namespace sizelab::squeeze
