#include <fmt/format.h>

#include <sstream>

#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/values.hpp"
#include "data/formula.hpp"
#include "data/number_file.hpp"
#include "data/preview.hpp"
#include "data/rotator.hpp"
#include "data/table.hpp"
#include "media/png.hpp"
#include "support/output_set.hpp"
#include "support/text.hpp"

namespace sizelab::cli {
namespace {

/// What the three data commands share: where the source is to run, and what is written.
class DataCommand : public Command {
 protected:
  explicit DataCommand(std::string name) : name_(std::move(name)) {}

  Options withCommonOptions(Options options) {
    options.insert(
        options.end(),
        {{.names = "-o,--output",
          .valueName = "FILE",
          .help = "Source to include (.asm .asx .inc .a80) or a preview (.png)",
          .set = addOutput(targets_, {".asm", ".asx", ".inc", ".a80", ".png"}),
          .repeatable = true},
         {"--name", "LABEL", "What its labels start with; default: " + name_,
          [this](const std::string& text) { setName(text); }},
         {"--machine", "NAME", fmt::format("{}; default: atari-pal", fmt::join(modelNames, ", ")),
          setChoice(model_, modelNames)},
         {"--dialect", "NAME", fmt::format("{}", fmt::join(dialectNames, ", ")),
          setChoice(dialect_, dialectNames)},
         {"--limit", "BYTES", "Fail if it is larger", setInteger(limit_, 0, addressSpaceSize)}});
    return options;
  }

  Options withDecoderOptions(Options options) {
    options.insert(
        options.end(),
        {{"--ram", "ADDRESS", "Where it is unpacked; default: $4000 on the Atari, else $C000",
          setInteger(ram_, 0x200, addressSpaceSize - 1)},
         {"--inline", "", "Let the decoder run on into your code: saves a call and a return",
          setFlag(isInline_)}});
    return withCommonOptions(options);
  }

  data::Placement placement() const {
    if (model_ && dialect_ && platformOf(*model_) != platformOf(*dialect_)) {
      throw UsageError(fmt::format("{} is not for the {}", nameOf(*dialect_), nameOf(*model_)));
    }
    const Platform platform =
        dialect_ ? platformOf(*dialect_) : platformOf(model_.value_or(Model::AtariPal));
    return {platform, name_, ram_.value_or(platform == Platform::Atari ? 0x4000 : 0xC000),
            isInline_};
  }

  void deliver(Console& console, const std::string& subject, const data::IncludeFile& file,
               const media::Picture& preview, const std::vector<Path>& inputs = {}) const {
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

 private:
  void setName(const std::string& text) {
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

  std::string name_;
  std::vector<Path> targets_;
  std::optional<Model> model_;
  std::optional<Dialect> dialect_;
  std::optional<int> limit_;
  std::optional<int> ram_;
  bool isInline_ = false;
};

class DataRotator : public DataCommand {
 public:
  DataRotator() : DataCommand("rotator") {}

  Usage usage() override {
    return {"data rotator", "The edges of a turning polygon, row by row, with their unpacker",
            withDecoderOptions(
                {{"--sides", "N", "Of a regular polygon; default: 4", setInteger(sides_, 3, 64)},
                 {"--size", "PIXELS", "The circle through its corners, across; default: 72",
                  setInteger(size_, 4, int64_t{2} * data::longestReach)},
                 {"--corners", "LIST", "Another convex polygon: x,y pairs about the centre",
                  [this](const std::string& text) { setCorners(text); }},
                 {"--frames", "N", "Default: 8", setInteger(frames_, 1, 32)},
                 {"--turn", "DEGREES", "Over all frames; default: until it looks the same again",
                  setInteger(degrees_, -360, 360)},
                 {"--scanlines", "N", "A row's height; default: 2", setInteger(scanlines_, 1, 8)},
                 {"--rows", "N", "An even number; default: as many as the shape needs",
                  setInteger(rows_, 2, data::mostRows)}}),
            R"(Examples:
  sizelab data rotator -o square.asm -o square.png
  sizelab data rotator --sides 3 --size 96 --frames 16 --machine zx48 -o triangle.asm
  sizelab data rotator --corners "0,-40 20,0 0,40 -20,0" --turn 180 -o diamond.asm)"};
  }

  void run(Console& console) override {
    const data::Placement place = placement();
    if (lowByte(place.ram) != 0) throw UsageError("--ram must be a multiple of 256");
    if (rows_.value_or(0) % 2 != 0) throw UsageError("--rows must be even");
    if (!corners_.empty() && (sides_ || size_)) {
      throw UsageError("--corners takes the place of --sides and --size");
    }
    const int sides = sides_.value_or(4);
    data::Rotation rotation{corners_, 360, frames_};
    if (corners_.empty()) {
      rotation = {data::regularPolygon(sides, size_.value_or(72)), 360.0 / sides, frames_};
    }
    rotation.rows = rows_;
    if (degrees_) rotation.degrees = *degrees_;
    // A player's pixel on the Atari is about two scanlines wide.
    rotation.rowHeight = scanlines_ / (place.platform == Platform::Atari ? 2.0 : 1.0);

    const std::vector<data::Outline> outlines = data::trace(rotation);
    const size_t rows = outlines.front().size();
    deliver(console, fmt::format("{} of {} rows", counted(frames_, "frame"), rows),
            data::packRotator(outlines, place), data::preview(outlines, rotation.rowHeight));
    console.result("", {{"frames", frames_}, {"rows", rows}});
  }

 private:
  void setCorners(std::string text) {
    std::ranges::replace(text, ',', ' ');
    std::istringstream numbers(text);
    data::Point corner;
    bool isWhole = false;
    while (!isWhole && corners_.size() < 64 && numbers >> corner.x >> corner.y) {
      corners_.push_back(corner);
      isWhole = (numbers >> std::ws).eof();
    }
    if (!isWhole || corners_.size() < 3) {
      throw UsageError("it takes 3 to 64 corners, such as \"0,-30 26,15 -26,15\"");
    }
  }

  std::optional<int> sides_;
  std::optional<int> size_;
  data::Polygon corners_;
  int frames_ = 8;
  std::optional<int> degrees_;
  int scanlines_ = 2;
  std::optional<int> rows_;
};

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
                 {"--face", "NAME", "bold (4 letters in 16 columns) or narrow (8); else what fits",
                  setChoice(face_, data::faceNames)}}),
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

class DataTable : public DataCommand {
 public:
  DataTable() : DataCommand("table") {}

  Usage usage() override {
    return {"data table", "A table of bytes in its smallest form, decoder included",
            withDecoderOptions(
                {{"FILE", "", "Numbers as text, or the bytes of a .bin", setPath(file_)},
                 {"--formula", "TEXT", "In place of a file: of i = 0 to n-1, or of t = i/n",
                  [this](const std::string& text) { formula_ = text; }},
                 {"--length", "N", "The formula's n; default: 256",
                  setInteger(length_, 1, data::longestTable)},
                 {"--tolerance", "N", "How far a value may be off; default: 0",
                  setInteger(tolerance_, 0, 0xFF)}}),
            R"x(Examples:
  sizelab data table --formula "127*sin(2*pi*t)" --name sine -o sine.asm -o sine.png
  sizelab data table path.csv --tolerance 1 --machine zx48 -o path.asm)x"};
  }

  void run(Console& console) override {
    if (file_.empty() == !formula_) throw UsageError("give either a FILE or a --formula");
    if (length_ && !formula_) throw UsageError("--length goes with --formula");
    const std::vector<int> wanted =
        formula_ ? data::tabulate(*formula_, length_.value_or(256)) : readValues();
    const data::PackedTable table = data::packTable(wanted, tolerance_, placement());
    const std::string error =
        table.worstError > 0 ? fmt::format(", off by at most {}", table.worstError) : "";
    deliver(console, counted(std::ssize(wanted), "value") + error, table.file,
            data::preview(wanted, table.values), {file_});
    console.result("", {{"worst_error", table.worstError}, {"values", table.values}});
  }

 private:
  std::vector<int> readValues() const {
    const Bytes contents = readFile(file_);
    if (extensionOf(file_) != ".bin") return data::readNumbers(contents, file_);
    if (contents.empty() || contents.size() > data::longestTable) {
      throw InputError(fmt::format("a table has 1 to {} values, and this has {}",
                                   data::longestTable, contents.size()),
                       file_);
    }
    return {contents.begin(), contents.end()};
  }

  Path file_;
  std::optional<std::string> formula_;
  std::optional<int> length_;
  int tolerance_ = 0;
};

}  // namespace

std::unique_ptr<Command> dataRotatorCommand() { return std::make_unique<DataRotator>(); }
std::unique_ptr<Command> dataLogoCommand() { return std::make_unique<DataLogo>(); }
std::unique_ptr<Command> dataTableCommand() { return std::make_unique<DataTable>(); }

}  // namespace sizelab::cli
