#include "recording/variants.hpp"

#include <utility>

#include "media/contact_sheet.hpp"
#include "recording/recorder.hpp"
#include "support/diagnostic.hpp"

namespace sizelab::recording {

void recordVariants(const std::vector<Variant>& variants, int columns, const Plan& plan,
                    const std::vector<Path>& targets, OutputSet& outputs,
                    const Progress& progress) {
  const Machine& first = *variants.front().machine;
  const int count = static_cast<int>(variants.size());
  media::ContactSheet sheet(first.specs(), count, columns,
                            static_cast<int>(variants.front().caption.size()));
  for (int index = 0; index < count; ++index) {
    sheet.caption(index, variants[index].caption);
  }
  MachineSpecs specs = first.specs();
  specs.width = sheet.picture().width;
  specs.height = sheet.picture().height;
  for (const Path& target : targets) {
    const std::string extension = extensionOf(target);
    if (extension != ".png" && extension != ".gif" && extension != ".mp4") {
      throw InputError("variants go in a .png, a .gif or an .mp4", target);
    }
  }

  const auto runAll = [&](Wanted wanted) {
    Frame whole;
    for (const Variant& variant : variants) {
      const Frame frame = variant.machine->runFrame(wanted);
      if (wanted.picture) sheet.add(frame.pixels);
      if (std::exchange(wanted.sound, false)) whole.samples = frame.samples;
    }
    if (wanted.picture) whole.pixels = sheet.picture().pixels;
    return whole;
  };
  record({first, specs, runAll}, plan, targets, outputs, progress);
}

}  // namespace sizelab::recording
