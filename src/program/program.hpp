#pragma once

#include <optional>
#include <vector>

#include "program/source_map.hpp"
#include "program/target.hpp"
#include "support/bytes.hpp"

namespace sizelab {

/// Bytes at consecutive addresses.
struct Segment {
  uint16_t address = 0;
  Bytes bytes;
  /// The 128K Spectrum's RAM bank, if it is not the one that sits at this address after USR.
  std::optional<uint8_t> bank;
  /// An XEX segment that has the $FF $FF marker before it although it is not the first.
  bool marked = false;

  int end() const { return address + static_cast<int>(bytes.size()); }
  bool operator==(const Segment&) const = default;
};

/// Bytes at addresses and an entry point. Everything after the assembler works on this.
struct Program {
  Platform platform = Platform::Spectrum;
  /// In load order. On the Atari these are the XEX's segments, RUN and INIT vectors included.
  std::vector<Segment> segments;
  uint16_t entry = 0;
  /// False for Atari output without XEX headers (`opt h-`).
  bool hasHeaders = true;

  /// What the source or the file asks for.
  std::optional<Model> model;
  std::optional<int> limit;
  bool stereo = false;

  /// Empty unless the program was assembled.
  SourceMap source;

  /// The Spectrum's code blocks, or the Atari's whole file with its headers.
  int size() const;

  bool usesBanks() const;

  /// The segments outside other banks as one block, with zeros in the gaps.
  Segment block() const;

  /// The source line behind an address, or an empty location.
  Location locate(uint16_t address) const;
};

}  // namespace sizelab
