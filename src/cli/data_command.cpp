#include "cli/data_command.hpp"

#include <fmt/format.h>

#include "cli/console.hpp"
#include "cli/values.hpp"
#include "media/png.hpp"
#include "support/output_set.hpp"
#include "support/text.hpp"

namespace sizelab::cli {

Options DataCommand::withCommonOptions(Options options) {
  options.insert(
      options.end(),
      {outputsOption(targets_, sourceExtensionsAnd({".png"}),
                     "Source to include (.asm .asx .inc .a80) or a preview (.png)"),
       {"--name", "LABEL", "What its labels start with; default: " + name_,
        [this](const std::string& text) { setName(text); }},
       choiceOption("-m,--machine", model_, modelNames, "; default: atari-pal"),
       choiceOption("--dialect", dialect_, dialectNames),
       {"--limit", "BYTES", "Fail if it is larger", setInteger(limit_, 0, addressSpaceSize)}});
  return options;
}

Options DataCommand::withDecoderOptions(Options options) {
  options.insert(
      options.end(),
      {{"--ram", "ADDRESS", "Where it is unpacked; default: $4000 on the Atari, else $C000",
        setInteger(ram_, 0x200, addressSpaceSize - 1)},
       {"--inline", "", "Let the decoder run on into your code: saves a call and a return",
        setFlag(isInline_)}});
  return withCommonOptions(options);
}

data::Placement DataCommand::placement() const {
  if (model_ && dialect_ && platformOf(*model_) != platformOf(*dialect_)) {
    throw UsageError(fmt::format("{} is not for the {}", nameOf(*dialect_), nameOf(*model_)));
  }
  const Platform platform =
      dialect_ ? platformOf(*dialect_) : platformOf(model_.value_or(Model::AtariPal));
  return {platform, name_, ram_.value_or(platform == Platform::Atari ? 0x4000 : 0xC000), isInline_};
}

void DataCommand::deliver(Console& console, const std::string& subject,
                          const data::IncludeFile& file, const media::Picture& preview,
                          const std::vector<Path>& inputs) const {
  const bool isPacked = file.codeSize > 0;
  const size_t ram = isPacked ? file.unpacked.size() : 0;
  std::string text =
      fmt::format("{}: {} as {}\n", subject, counted(file.total(), "byte"), file.method);
  if (isPacked) {
    text += fmt::format("  {} of data and {} of code, which fills {} bytes of RAM in {} cycles\n",
                        file.dataSize, file.codeSize, ram, file.cycles.count);
  }
  console.result(text, {{"total", file.total()},
                        {"data", file.dataSize},
                        {"decoder", file.codeSize},
                        {"ram", ram},
                        {"cycles", file.cycles.count},
                        {"method", file.method}});
  if (limit_ && file.total() > *limit_) {
    throw InputError(fmt::format("that is over the limit of {}", counted(*limit_, "byte")));
  }
  OutputSet outputs(inputs);
  for (const Path& target : targets_) {
    if (extensionOf(target) == ".png") {
      outputs.add(target).write(media::encodePng(preview));
    } else {
      outputs.add(target).write(asBytes(file.text));
    }
  }
  outputs.commit();
  console.result("", {{"outputs", targets_}});
}

void DataCommand::setName(const std::string& text) {
  const std::string lower = lowerCase(text);
  if (text.empty() || text.size() > 40 || lower.front() < 'a' ||
      lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
    throw UsageError("a label is a letter and up to 39 more letters, digits and underscores");
  }
  constexpr std::string_view taken =
      " a b c d e h l i r x y af bc de hl ix iy sp z nz nc po pe p m low high and or xor not "
      "mod ";
  if (taken.find(" " + lower + " ") != std::string_view::npos) {
    throw UsageError("assemblers take that for a register or an operator");
  }
  name_ = text;
}

}  // namespace sizelab::cli
