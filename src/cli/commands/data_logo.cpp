#include "cli/commands/commands.hpp"
#include "cli/data_command.hpp"
#include "cli/values.hpp"
#include "data/logo.hpp"
#include "data/preview.hpp"
#include "support/text.hpp"

namespace sizelab::cli {
namespace {

class DataLogo : public DataCommand {
 public:
  DataLogo() : DataCommand("logo") {}

  Usage usage() override {
    return {"data logo", "Two-row lettering from the Atari's graphics characters",
            withCommonOptions(
                {{.names = "TEXT",
                  .help = "A-Z, 0-9, spaces and . ! -; each TEXT makes a logo",
                  .set = [this](const std::string& text) { texts_.push_back(text); },
                  .required = true,
                  .repeatable = true},
                 {"--columns", "N", "A logo's width; default: 16", setInteger(columns_, 1, 48)},
                 choiceOption("--face", face_, data::faceNames,
                              ": 4 or 8 letters in 16 columns; else what fits")}),
            R"(Examples:
  sizelab data logo DASH INTO DUSK -o logos.asm -o logos.png
  sizelab data logo "FOREVER 25" --columns 40 -o title.asm)"};
  }

  void run(Console& console) override {
    const data::Placement place = placement();
    if (place.platform != Platform::Atari) {
      throw InputError("logos are made of ATASCII characters, which the Spectrum lacks");
    }
    if (texts_.size() > 64) throw UsageError("a file holds at most 64 logos");
    std::vector<data::Logo> logos;
    logos.reserve(texts_.size());
    for (const std::string& text : texts_) {
      logos.push_back(data::letter(text, columns_, face_));
    }
    deliver(console, counted(std::ssize(logos), "logo"), data::listLogos(logos, place.name),
            data::preview(logos));
  }

 private:
  std::vector<std::string> texts_;
  int columns_ = 16;
  std::optional<data::Face> face_;
};

}  // namespace

std::unique_ptr<Command> dataLogoCommand() { return std::make_unique<DataLogo>(); }

}  // namespace sizelab::cli
