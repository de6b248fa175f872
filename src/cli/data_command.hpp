#pragma once

#include <optional>

#include "cli/command.hpp"
#include "data/include_file.hpp"
#include "media/picture.hpp"
#include "support/files.hpp"

namespace sizelab::cli {

/// What the data commands share: where the source is to run, and what is written.
class DataCommand : public Command {
 protected:
  /// `name` is what labels start with by default.
  explicit DataCommand(std::string name) : name_(std::move(name)) {}

  Options withCommonOptions(Options options);
  Options withDecoderOptions(Options options);

  data::Placement placement() const;

  /// Reports the cost and writes the outputs.
  void deliver(Console& console, const std::string& subject, const data::IncludeFile& file,
               const media::Picture& preview, const std::vector<Path>& inputs = {}) const;

 private:
  void setName(const std::string& text);

  std::string name_;
  std::vector<Path> targets_;
  std::optional<Model> model_;
  std::optional<Dialect> dialect_;
  std::optional<int> limit_;
  std::optional<int> ram_;
  bool isInline_ = false;
};

}  // namespace sizelab::cli
