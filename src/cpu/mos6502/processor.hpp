#pragma once

#include "cpu/mos6502/registers.hpp"
#include "cpu/processor.hpp"

namespace sizelab::mos6502 {

const cpu::Processor& processor();

cpu::State stateOf(const Registers& regs);

}  // namespace sizelab::mos6502
