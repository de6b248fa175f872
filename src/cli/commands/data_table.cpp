#include <fmt/format.h>

#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/data_command.hpp"
#include "cli/values.hpp"
#include "data/formula.hpp"
#include "data/number_file.hpp"
#include "data/preview.hpp"
#include "data/table.hpp"
#include "support/text.hpp"

namespace sizelab::cli {
namespace {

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

std::unique_ptr<Command> dataTableCommand() { return std::make_unique<DataTable>(); }

}  // namespace sizelab::cli
