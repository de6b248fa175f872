#include "report/json.hpp"

namespace sizelab::report {

Json toJson(const Diagnostics& diagnostics) {
  Json all = Json::array();
  for (const Diagnostic& diagnostic : diagnostics) {
    Json one{{"severity", nameOf(diagnostic.severity)}, {"message", diagnostic.message}};
    const Location& location = diagnostic.location;
    if (!location.file.empty()) one["file"] = location.file;
    if (location.line != 0) one["line"] = location.line;
    if (location.column != 0) one["column"] = location.column;
    if (!diagnostic.help.empty()) one["help"] = diagnostic.help;
    if (!diagnostic.notes.empty()) one["notes"] = toJson(diagnostic.notes);
    all.push_back(std::move(one));
  }
  return all;
}

std::string serialise(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace sizelab::report
