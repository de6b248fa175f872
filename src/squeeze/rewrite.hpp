#pragma once

#include <string>
#include <vector>

#include "squeeze/spelling.hpp"

namespace sizelab::squeeze {

/// Gathers changes to a version's source, in the author's own style, and makes an edit of them.
class Rewrite {
 public:
  explicit Rewrite(const Study& study) : study_(&study) {}

  void replace(const Replacement& replacement);
  /// With any number of statements. Its label and comment stay.
  void replace(const SourcePlace& statement, const std::vector<std::string>& statements);
  /// A statement or a label, with the colon that may follow it. Any number may go from one line.
  void remove(const SourcePlace& place);
  void splice(Splice splice) { splices_.push_back(std::move(splice)); }
  /// Names the statement that an edit is about, if it changes none.
  void pointAt(const SourcePlace& statement) { splice({statement.offset, 0}); }
  /// Whole lines, after the line that holds an offset.
  void insertAfterLine(int offset, std::string_view lines);

  Edit edit(std::string reason) const;

  std::string_view textOf(const SourcePlace& place) const;
  /// White space up to the column at which a statement starts.
  std::string indentOf(const SourcePlace& place) const;

 private:
  void replaceBlock(const Replacement& replacement, const Speller& speller);

  const Study* study_;
  std::vector<Splice> splices_;
};

}  // namespace sizelab::squeeze
