#pragma once

#include "cpu/processor.hpp"
#include "cpu/z80/registers.hpp"

namespace sizelab::z80 {

const cpu::Processor& processor();

cpu::State stateOf(const Registers& regs);

}  // namespace sizelab::z80
