#include "squeeze/version.hpp"

namespace sizelab::squeeze {

int Version::lineOf(const Placement& placement) const {
  const SourcePlace& place = placement.call.value_or(placement.place);
  // Lines of other files only need telling apart.
  return place.file == 0 ? draft.lineAt(place.offset).number : -(place.file << 20 | place.line);
}

std::shared_ptr<Version> edited(const VersionPtr& version, const Edit& edit) {
  std::optional<Draft> draft = version->draft.with(edit);
  if (!draft) return nullptr;
  const show::Performer& before = version->performer;
  assembler::Options options = before.options.assembly;
  options.dialect = version->program().source.dialect;
  assembler::Assembly assembly = assembler::assemble({before.loaded.path, draft->text()}, options);
  if (hasErrors(assembly.diagnostics) || assembly.program.size() == 0) return nullptr;

  // Less than a bit is not worth a change to the source.
  const double size = version->measure(assembly.program);
  if (version->size - size < 0.12) return nullptr;

  auto next = std::make_shared<Version>(
      Version{*std::move(draft),
              {launch::load(std::move(assembly.program), before.options), before.options},
              size,
              version->measure,
              version->edits,
              version->footprint,
              version});
  next->edits.push_back(edit);
  next->edits.back().saved = version->size - size;
  return next;
}

}  // namespace sizelab::squeeze
