#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

/// What the tools know of a processor, whichever it is.
namespace sizelab::cpu {

/// The registers as bytes. `Processor::registers()` tells which is which.
struct State {
  std::array<uint8_t, 30> cells{};
  uint16_t pc = 0;

  bool operator==(const State&) const = default;
};

/// For comparing states many bits at a time.
using StateWords = std::array<uint64_t, sizeof(State) / sizeof(uint64_t)>;
constexpr StateWords wordsOf(const State& state) { return std::bit_cast<StateWords>(state); }

/// An 8-bit register, half of a wider one, or one flag.
struct Register {
  std::string_view name;   ///< Such as "B", "IXL", "C'" or "carry".
  std::string_view whole;  ///< The byte's name: "F" for a Z80 flag, and otherwise the same.
  uint8_t cell = 0;
  uint8_t mask = 0xFF;

  uint8_t in(const State& state) const { return state.cells[cell] & mask; }
};

/// A bit for each of `Processor::registers()`.
using RegisterSet = uint64_t;

struct Access {
  enum class Kind : uint8_t { Read, Write, In, Out };

  Kind kind = Kind::Read;
  uint8_t value = 0;
  uint16_t address = 0;

  bool stores() const { return kind == Kind::Write || kind == Kind::Out; }
  bool operator==(const Access&) const = default;
};

/// The data that a few instructions read and wrote, in order. Any beyond the capacity are lost.
class Accesses {
 public:
  static constexpr int capacity = 15;

  void add(Access access) {
    if (count_ < capacity) list_[count_++] = access;
  }
  void eraseIf(auto test) {
    count_ = static_cast<int>(std::remove_if(begin(), end(), test) - begin());
  }
  void clear() { count_ = 0; }
  int size() const { return count_; }
  Access* begin() { return list_.data(); }
  Access* end() { return list_.data() + count_; }
  const Access* begin() const { return list_.data(); }
  const Access* end() const { return list_.data() + count_; }
  const Access& operator[](int index) const { return list_[index]; }

 private:
  std::array<Access, capacity> list_;
  int count_ = 0;
};

/// What an instruction finds when it is tried out away from a machine.
class AddressSpace {
 public:
  virtual ~AddressSpace() = default;
  virtual uint8_t peek(uint16_t address) const = 0;
};

}  // namespace sizelab::cpu
