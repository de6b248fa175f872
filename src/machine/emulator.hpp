#pragma once

#include <memory>

#include "cpu/processor.hpp"
#include "machine/machine.hpp"
#include "machine/noise.hpp"
#include "machine/observation.hpp"

namespace sizelab {

/// A machine that tools can stop anywhere, look into and alter.
class Emulator : public Machine, public cpu::AddressSpace {
 public:
  virtual std::unique_ptr<Emulator> copy() const = 0;
  std::unique_ptr<Machine> clone() const final { return copy(); }

  /// Takes on the state of another of the same model and ROM, far sooner than a copy is made.
  /// `romUse()` means nothing afterwards.
  virtual void assign(const Emulator& other) = 0;
  /// Whether it is sure to go on exactly as another did. False if that cannot be told.
  virtual bool isInStateOf(const Emulator& other) const = 0;

  uint8_t peek(uint16_t address) const override = 0;
  /// A write from outside, which takes no time.
  virtual void poke(uint16_t address, uint8_t value) = 0;
  virtual Region regionOf(uint16_t address) const = 0;

  virtual const cpu::Processor& processor() const = 0;
  virtual cpu::State processorState() const = 0;
  virtual Cycles cycleInFrame() const = 0;

  /// Runs whole instructions for about this long, but not past the end of the frame. A frame that
  /// is run this way, even in part, has no picture and no sound. The tracer may be null.
  virtual Stint runFor(Cycles length, Tracer* tracer) = 0;

  /// From now on, reports changes to the picture's registers, to the sound, and to these pages.
  virtual void watch(const Pages& pages) = 0;
  /// Those from which the picture has been, or may have been, drawn.
  virtual Pages shownPages() const = 0;

  /// Holds the processor back at its first instruction, for less than a frame.
  virtual void delay(Cycles length) = 0;
  /// The Z80's R, or POKEY's RANDOM.
  virtual Noise& noise() = 0;
};

}  // namespace sizelab
