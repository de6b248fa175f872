#include <fmt/format.h>

#include "squeeze/workshop.hpp"

namespace sizelab::squeeze {
namespace {

using cpu::Flow;

/// A call that a return follows becomes a jump.
void jumpInsteadOfCalling(Workshop& workshop, const Study& study, int call) {
  for (const int operandSize : {1, 2}) {
    const cpu::Form* jump = plainForm(*study.processor, Flow::Jump, operandSize);
    if (jump == nullptr) continue;
    Rewrite rewrite(study);
    rewrite.replace({call, 2, {{jump, study.items[call].instruction.value}}});
    if (workshop.offer(rewrite, {.reason = "the routine can return for its caller"})) return;
  }
}

/// A jump over a byte or two becomes an opcode that takes them for its operand.
void swallow(Workshop& workshop, const Study& study, int jump, int skipped) {
  const cpu::RegisterSet live = study.usages[jump].liveAfter;
  int offers = 0;
  for (const cpu::Form& form : study.processor->forms()) {
    if (!form.usable || !form.documented || form.special || form.size != 1 + skipped ||
        form.operandSize != skipped || (form.flow != Flow::Next && !form.conditional))
      continue;
    const cpu::Effects& effects = study.processor->effectsOf(form);
    if ((effects.writes & live) != 0 || effects.stores ||
        form.operand == cpu::Form::Operand::Relative)
      continue;
    Rewrite rewrite(study);
    rewrite.replace(
        study.placeOf(jump),
        {fmt::format("{} ${:02x}", dataDirective(study.program().platform), form.code[0])});
    const std::string text = study.processor->disassemble(form.code, 0);
    const std::string reason = fmt::format("the opcode of {} swallows what the jump skipped",
                                           text.substr(0, text.find(' ')));
    constexpr int mostOffers = 3;
    if (workshop.offer(rewrite, {.reason = reason}) || ++offers == mostOffers) return;
  }
}

}  // namespace

void addFlowIdeas(const Study& study, std::vector<Idea>& ideas) {
  for (int item = 0; item + 1 < study.itemCount(); ++item) {
    const auto& [form, target] = study.items[item].instruction;
    const Item& next = study.items[item + 1];
    if (!study.isOpen(item) || form->operandSize == 0 || next.address != study.items[item].end() ||
        study.placeOf(item) == study.placeOf(item + 1))
      continue;
    const bool returnsNext = next.instruction.form == plainForm(*study.processor, Flow::Return, 0);
    if (form->flow == Flow::Call && !form->conditional && returnsNext && !next.labelled &&
        study.isOpen(item + 1)) {
      ideas.push_back({keyFor("tail", study, item, 2), [&study, item](Workshop& workshop) {
                         jumpInsteadOfCalling(workshop, study, item);
                       }});
    }
    const int skipped = target - next.address;
    if (form->flow == Flow::Jump && !study.usages[item].wentOn && (skipped == 1 || skipped == 2)) {
      ideas.push_back(
          {keyFor("swallow", study, item, 2), [&study, item, skipped](Workshop& workshop) {
             swallow(workshop, study, item, skipped);
           }});
    }
  }
}

}  // namespace sizelab::squeeze
