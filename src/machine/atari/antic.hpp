#pragma once

#include "machine/atari/display_list.hpp"
#include "machine/atari/dma_plan.hpp"
#include "machine/atari/signal.hpp"

namespace sizelab::atari {

/// The display processor. It decides a line's DMA when the line starts, and fetches the playfield
/// only when something is about to change it or wants to see it.
class Antic {
 public:
  // clang-format off
  enum Register : uint8_t {
    Dmactl, Chactl, Dlistl, Dlisth, Hscrol, Vscrol, Pmbase = 7,
    Chbase = 9, Wsync, Vcount, Penh, Penv, Nmien, Nmist,
  };
  // clang-format on

  /// NMIST changes on this cycle, and the NMI follows on the next.
  static constexpr int statusCycle = 7;

  explicit Antic(int lineCount) : lineCount_(lineCount), line_(lineCount - 1) {}

  /// Finishes the line and starts the next.
  void nextLine(Memory& memory);

  uint8_t read(int reg, int cycle) const;
  void write(int reg, uint8_t value, int cycle, Memory& memory);

  int line() const { return line_; }
  const DmaPlan& plan() const { return usualPlan_ != nullptr ? *usualPlan_ : oddPlan_; }
  bool requestsNmi() const { return (interrupt_ & nmiEnable_) != 0; }

  bool inDisplay() const { return line_ >= firstShownLine && line_ < verticalBlankLine; }
  bool isHires() const { return displayModes[list_.mode()].hires; }
  /// A hi-res instruction that is left over keeps the playfield's width from being blanked.
  bool isUnblanked() const { return inDisplay() || (isHires() && width() != 0); }

  bool fetchesMissiles() const { return settings_.objectDma >= 1; }
  bool fetchesPlayers() const { return settings_.objectDma == 2; }
  /// Of this line's byte for a player, or for the missiles with -1.
  uint16_t objectAddress(int player) const;

  /// Whether this line's playfield may come from an address, or from its page.
  bool mayFetch(uint16_t address) const;
  bool mayFetchFromPage(uint16_t address) const;

  /// Makes all playfield fetches up to a cycle.
  void fetchTo(int cycle, const Memory& memory);

  /// The codes for GTIA, complete within a span that ends by colour clock `2 * cycle + 4`.
  const ClockLine& signal(Span span, int cycle, const Memory& memory);

 private:
  /// How far one stage of the playfield has come in this line.
  struct Progress {
    uint8_t cycle = 0;
    uint8_t bytes = 0;
  };

  int width() const { return dmaControl_ & 3; }
  uint8_t statusAt(int cycle) const;
  void startRow(Memory& memory);
  void readFetchSettings();
  void replan(int cycle);
  void showObjects(Memory& memory) const;
  void watchFont(Memory& memory) const;
  void loadTo(int cycle, const Memory& memory);
  void advance(Progress& progress, int end, auto handleRun);

  int lineCount_;
  int line_;
  uint8_t dmaControl_ = 0;
  uint8_t characterControl_ = 0;
  uint8_t horizontalScroll_ = 0;
  uint8_t verticalScroll_ = 0;
  uint8_t objectBase_ = 0;
  uint8_t characterBase_ = 0;
  uint8_t nmiEnable_ = 0;
  uint8_t nmiStatus_ = 0;
  /// The NMIST bit that this line raises, if any.
  uint8_t interrupt_ = 0;
  bool interruptCleared_ = false;

  DisplayList list_;
  DmaSettings settings_;
  /// One of the shared plans, or null if this line has its own.
  const DmaPlan* usualPlan_ = &DmaPlan::usual({});
  DmaPlan oddPlan_;

  uint16_t rowStart_ = 0;
  Progress loaded_;
  Progress encoded_;
  /// The first row's names or bitmap bytes, which the other rows replay. 48 are real.
  std::array<uint8_t, 128> lineBuffer_{};
  ClockLine signal_{};
};

}  // namespace sizelab::atari
