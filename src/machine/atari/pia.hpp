#pragma once

#include <array>
#include <cstdint>

namespace sizelab::atari {

/// The 6520: joysticks on port A, memory banks on port B, and two control lines that nothing drives
/// but which can interrupt when the program turns them round.
class Pia {
 public:
  /// The lines of port A that a joystick pulls low.
  uint8_t joystick = 0;

  uint8_t peek(int reg) const;
  uint8_t read(int reg);
  void write(int reg, uint8_t value);

  /// Inputs are pulled high.
  uint8_t portB() const { return ports_[1].pins(); }
  bool interrupts() const { return ports_[0].interrupts() || ports_[1].interrupts(); }

 private:
  struct Port {
    uint8_t output = 0;
    uint8_t direction = 0;
    uint8_t control = 0;
    bool flagged = false;
    bool lineWasLow = false;
    /// A rise of the control line that will be flagged once the line is an input.
    bool lineRose = false;

    uint8_t pins() const { return output | ~direction; }
    bool showsData() const { return (control & 0x04) != 0; }
    bool interrupts() const { return flagged && (control & 0x08) != 0; }
    void setControl(uint8_t value, bool isPortA);
  };

  std::array<Port, 2> ports_{};
};

}  // namespace sizelab::atari
