#pragma once

#include <string>
#include <string_view>

#include "launch/launch.hpp"

namespace sizelab::test {

/// A few lines of MADS source, started on the project's OS. They may use the OS's names for
/// variables and registers, but call it by number. `data` is assembled after them.
class OsProgram {
 public:
  explicit OsProgram(const std::string& code, const std::string& data = "",
                     const launch::Options& options = {});

  /// Runs past the last line. Throws if the program does not get there.
  OsProgram& finish();
  OsProgram& wait(int frames);
  OsProgram& press(Key key);

  uint8_t byte(int address) const { return machine().peek(address); }
  int word(int address) const { return makeWord(byte(address), byte(address + 1)); }
  Bytes bytes(int address, int count) const;
  int addressOf(std::string_view label) const;
  /// A row of 40 characters as ASCII, without inverse video and trailing spaces.
  std::string row(int number, int screen = 0xBC40) const;

  /// The registers after the last line.
  int a() const { return byte(results); }
  int x() const { return byte(results + 1); }
  int y() const { return byte(results + 2); }
  bool carry() const { return (byte(results + 3) & 0x01) != 0; }
  bool zero() const { return (byte(results + 3) & 0x02) != 0; }
  bool overflow() const { return (byte(results + 3) & 0x40) != 0; }
  bool negative() const { return (byte(results + 3) & 0x80) != 0; }

  Machine& machine() const { return *started_.machine; }

 private:
  static constexpr int results = 0x600;
  static constexpr int finished = results + 4;

  launch::Loaded loaded_;
  launch::Started started_;
};

/// Source that calls CIO. `buffer` is a label or a number.
std::string cioCall(int block, int command, std::string_view buffer = "0", int length = 0);

/// Source that opens a block on a device such as "S:".
std::string cioOpen(int block, std::string_view device, int access, int mode = 0);

/// Source that sets V, which many routines must clear.
inline const std::string setOverflow = " lda #$7F\n adc #$7F\n";

}  // namespace sizelab::test
