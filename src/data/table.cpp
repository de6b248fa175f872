#include "data/table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "codec/source_template.hpp"
#include "data/table_plan.hpp"
#include "embedded/tablePass6502.hpp"
#include "embedded/tablePassZ80.hpp"
#include "support/diagnostic.hpp"
#include "support/text.hpp"

namespace sizelab::data {
namespace {

/// Writes a plan as passes, each a loop over as many values as an 8-bit counter allows.
class TableWriter {
 public:
  TableWriter(const TablePlan& plan, const Placement& placement)
      : plan_(plan), placement_(placement), isAtari_(placement.platform == Platform::Atari) {}

  Draft write(int length) {
    const std::string& name = placement_.name;
    Draft draft{method(), fmt::format("; {}: {}.\n", name, counted(length, "value"))};
    if (plan_.bits == 8) data_.assign(plan_.fields.begin(), plan_.fields.end());
    if (plan_.bits == 8 && plan_.mirrors.empty()) {
      draft.source = fmt::format("{}\n{}\n", name, codec::dataLines(placement_.platform, data_));
      return draft;
    }
    plan_.bits == 8 ? addCopies() : addFields();
    for (const Mirror& mirror : plan_.mirrors) {
      addMirror(mirror);
    }
    draft.source = fmt::format("{0} equ {1}\n\n{0}_packed\n{2}\n\n{0}_unpack\n{3}", name,
                               codec::hexWord(placement_.ram),
                               codec::dataLines(placement_.platform, data_), code_);
    draft.ramSize = length;
    draft.registers = isAtari_ ? "A, X, Y" : "AF, BC, DE, HL";
    return draft;
  }

 private:
  static constexpr int longestPass = 0xFF;

  std::string method() const {
    constexpr std::array mirrorings{"", ", mirrored", ", mirrored twice"};
    std::string stored = fmt::format("{}-bit {}", plan_.bits, plan_.seed ? "deltas" : "values");
    if (plan_.bits == 8) stored = "raw bytes";
    if (plan_.bits == 4 && !plan_.seed) stored = "nibbles";
    return stored + mirrorings.at(plan_.mirrors.size());
  }

  static std::string after(const std::string& label, size_t offset) {
    return offset == 0 ? label : fmt::format("{}+{}", label, offset);
  }
  std::string inTable(int index) const { return after(placement_.name, index); }
  std::string inData(size_t index) const { return after(placement_.name + "_packed", index); }

  void addPass(const std::string& kind, int count, codec::Fields fields) {
    for (const char* other : {"copy", "mirror", "fields", "inverts", "seeds", "biased", "deltas"}) {
      fields.flags.emplace(other, other == kind);
    }
    fields.flags["nibbles"] = plan_.bits == 4;
    fields.texts["count"] = std::to_string(count);
    fields.texts["pass"] = fmt::format("{}_pass{}", placement_.name, ++passes_);
    code_ += codec::expand(isAtari_ ? embedded::tablePass6502() : embedded::tablePassZ80(), fields);
  }

  void addCopies() {
    const int size = static_cast<int>(data_.size());
    const int step = isAtari_ ? longestPass : size;
    for (int first = 0; first < size; first += step) {
      addPass("copy", std::min(step, size - first),
              {{{"source", inData(first)}, {"target", inTable(first)}}});
    }
  }

  /// In the order of decoding: the last field first, from the top bits of the first byte.
  Bytes packFields(int first, int count) const {
    const int perByte = 8 / plan_.bits;
    Bytes bytes;
    int shift = 0;
    for (int index = count - 1; index >= 0; --index) {
      if (bytes.empty() || (index + 1) % perByte == 0) {
        bytes.push_back(0);
        shift = 8;
      }
      shift -= plan_.bits;
      bytes.back() |= plan_.fields[first + index] << shift;
    }
    return bytes;
  }

  void addFields() {
    constexpr int step = 0x100;
    const int size = static_cast<int>(plan_.fields.size());
    // The 6502's loop leaves the carry set, which adds 1 to a delta.
    const int freeBias = isAtari_ && plan_.seed ? 1 : 0;
    for (int first = (size - 1) / step * step; first >= 0; first -= step) {
      const int count = std::min(step, size - first);
      Bytes bytes = packFields(first, count);
      if (isAtari_) std::ranges::reverse(bytes);
      addPass("fields", count,
              {{{"source", inData(data_.size())},
                {"target", inTable(first)},
                {"seed", codec::hexByte(plan_.seed.value_or(0))},
                {"bytes", std::to_string(bytes.size())},
                {"count_byte", std::to_string(lowByte(count))},
                {"marker", codec::hexByte(0x100 >> plan_.bits)},
                {"bits", counted(plan_.bits, "shift")},
                {"per_byte", std::to_string(8 / plan_.bits)},
                {"bias", codec::hexByte(plan_.bias)},
                {"bias_less_one", codec::hexByte(plan_.bias - 1)}},
               {{"seeds", plan_.seed && data_.empty()},
                {"deltas", plan_.seed.has_value()},
                {"biased", plan_.bias != freeBias}}});
      append(data_, bytes);
    }
  }

  void addMirror(const Mirror& mirror) {
    for (int first = mirror.from; first < mirror.to; first += longestPass) {
      const int count = std::min(longestPass, mirror.to - first);
      addPass("mirror", count,
              {{{"source", inTable(mirror.axis - first - count + 1)},
                {"target", inTable(first)},
                {"sum", codec::hexByte(mirror.sum.value_or(0))}},
               {{"inverts", mirror.sum.has_value()}}});
    }
  }

  const TablePlan& plan_;
  const Placement& placement_;
  const bool isAtari_;
  Bytes data_;
  std::string code_;
  int passes_ = 0;
};

}  // namespace

PackedTable packTable(const std::vector<int>& values, int tolerance, const Placement& placement) {
  const auto [least, most] = std::ranges::minmax(values);
  const int lowest = least < 0 ? -0x80 : 0;
  const int highest = lowest + 0xFF;
  if (least < lowest || most > highest) {
    throw InputError(
        fmt::format("the values run from {} to {}, and bytes hold 0 to 255 or -128 to 127", least,
                    most),
        {}, "scale them, or make one table of low bytes and one of high bytes");
  }
  std::vector<Leeway> leeways;
  leeways.reserve(values.size());
  for (const int value : values) {
    leeways.push_back(
        {value, std::max(lowest, value - tolerance), std::min(highest, value + tolerance)});
  }
  std::vector<Draft> drafts;
  for (const TablePlan& plan : plansFor(leeways)) {
    drafts.push_back(TableWriter(plan, placement).write(std::ssize(values)));
  }
  std::vector<int> sizes(drafts.size());
  std::ranges::transform(drafts, sizes.begin(),
                         [&](const Draft& draft) { return sizeOf(draft, placement); });

  PackedTable table{finish(drafts[std::ranges::min_element(sizes) - sizes.begin()], placement)};
  for (size_t index = 0; index < values.size(); ++index) {
    table.values.push_back(lowByte(table.file.unpacked.at(index) - lowest) + lowest);
    table.worstError = std::max(table.worstError, std::abs(table.values[index] - values[index]));
  }
  if (table.worstError > tolerance) throw std::logic_error("the table's decoder gave other values");
  return table;
}

}  // namespace sizelab::data
