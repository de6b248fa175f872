#include <gtest/gtest.h>

#include "cpu/mos6502/processor.hpp"
#include "cpu/z80/processor.hpp"

namespace sizelab::cpu {
namespace {

std::string namesIn(const Processor& processor, RegisterSet set) {
  std::string names;
  for (const Register& reg : processor.registers()) {
    if ((set & 1) != 0) names.append(names.empty() ? "" : ",").append(reg.name);
    set >>= 1;
  }
  return names;
}

std::string effectsOf(const Processor& processor, const Code& code) {
  const Effects& effects = processor.effectsOf(processor.formOf(code));
  return namesIn(processor, effects.reads) + " > " + namesIn(processor, effects.writes);
}

TEST(Effects, OfZ80Instructions) {
  const Processor& z80 = z80::processor();
  EXPECT_EQ(effectsOf(z80, {0x41}), "C > B");
  EXPECT_EQ(effectsOf(z80, {0xAF}), " > A,sign,zero,half carry,parity,subtract,carry");
  EXPECT_EQ(effectsOf(z80, {0x3C}), "A > A,sign,zero,half carry,parity,subtract");
  EXPECT_EQ(effectsOf(z80, {0xC8}), "SPH,SPL,zero > SPH,SPL");
  EXPECT_EQ(effectsOf(z80, {0x10}), "B > B");
  EXPECT_EQ(effectsOf(z80, {0xDD, 0x77}), "A,IXH,IXL > ");
  // A port's address has a high byte.
  EXPECT_EQ(effectsOf(z80, {0xED, 0x51}), "B,C,D > ");
  EXPECT_EQ(effectsOf(z80, {0xDB}), "A > A");
}

TEST(Effects, Of6502Instructions) {
  const Processor& mos6502 = mos6502::processor();
  EXPECT_EQ(effectsOf(mos6502, {0xAA}), "A > X,negative,zero");
  EXPECT_EQ(effectsOf(mos6502, {0x69}), "A,decimal,carry > A,negative,overflow,zero,carry");
  EXPECT_EQ(effectsOf(mos6502, {0x91}), "A,Y > ");
  EXPECT_EQ(effectsOf(mos6502, {0x24}), "A > negative,overflow,zero");
}

TEST(Effects, FollowEachHalfThroughAnExchange) {
  const Processor& z80 = z80::processor();
  const Effects& effects = z80.effectsOf(z80.formOf({0xEB}));
  EXPECT_EQ(effects.influence[std::countr_zero(z80.named("E"))], z80.named("L"));
}

TEST(Forms, AgreeWithTheCoreOnSizeAndSurviveTheirOperands) {
  struct Zeros : AddressSpace {
    uint8_t peek(uint16_t /*address*/) const override { return 0; }
  };
  for (const Processor* processor : {&z80::processor(), &mos6502::processor()}) {
    for (const Form& form : processor->forms()) {
      if (!form.usable) continue;
      const int value = 0x1234 & ((1 << 8 * form.operandSize) - 1);
      const Code code = form.with(value);
      ASSERT_EQ(&processor->formOf(code), &form);
      EXPECT_EQ(form.operandIn(code), value);
      State state{.pc = 0x8000};
      Accesses accesses;
      processor->step(state, code, Zeros(), accesses);
      const bool repeats = state.pc == 0x8000;
      EXPECT_TRUE(form.flow != Flow::Next || repeats || state.pc == 0x8000 + form.size)
          << form.index;
    }
  }
}

}  // namespace
}  // namespace sizelab::cpu
