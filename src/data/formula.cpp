#include "data/formula.hpp"

#include <fmt/format.h>
#include <muParser.h>

#include <cmath>
#include <numbers>

#include "data/rounding.hpp"
#include "support/diagnostic.hpp"

namespace sizelab::data {

std::vector<int> tabulate(const std::string& formula, int length) {
  double index = 0;
  double fraction = 0;
  std::vector<int> values;
  try {
    mu::Parser parser;
    parser.DefineVar("i", &index);
    parser.DefineVar("t", &fraction);
    parser.DefineConst("n", length);
    parser.DefineConst("pi", std::numbers::pi);
    parser.DefineFun(
        "floor", +[](double value) { return std::floor(settled(value)); });
    parser.DefineFun(
        "ceil", +[](double value) { return std::ceil(settled(value)); });
    parser.DefineFun(
        "round", +[](double value) { return std::round(settled(value)); });
    parser.DefineFun(
        "pow", +[](double base, double power) { return std::pow(base, power); });
    parser.DefineOprt(
        "%", +[](double a, double b) { return a - b * std::floor(a / b); }, mu::prMUL_DIV);
    parser.SetExpr(formula);
    while (std::ssize(values) < length) {
      index = static_cast<double>(values.size());
      fraction = index / length;
      const double value = parser.Eval();
      if (parser.GetNumResults() != 1) {
        throw InputError("the formula has a comma outside brackets", {}, "write 1.5, not 1,5");
      }
      if (!isCountable(value)) {
        throw InputError(fmt::format("the formula gives {:g} at i = {}", value, values.size()));
      }
      values.push_back(nearestInteger(value));
    }
  } catch (const mu::Parser::exception_type& error) {
    throw InputError(fmt::format("the formula cannot be read: {}", error.GetMsg()), {},
                     "it may use i, n, t = i/n and pi, as in 127*sin(2*pi*t)");
  }
  return values;
}

}  // namespace sizelab::data
