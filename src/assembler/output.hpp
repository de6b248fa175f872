#pragma once

#include "assembler/reporter.hpp"
#include "assembler/settings.hpp"
#include "program/program.hpp"

namespace sizelab::assembler {

/// Collects a pass's bytes as they come, and notes the statement behind each.
class Output {
 public:
  using Kind = Placement::Kind;

  /// Bytes that were assembled one after the other.
  struct Piece {
    Segment segment;
    SourcePlace origin;  ///< The statement that set the address.
    int mode = 0;        ///< The dialect's own: the paging, or whether there are headers.
  };

  Output(Reporter& reporter, const Settings& settings) : reporter_(reporter), settings_(settings) {}

  std::vector<Piece> pieces;
  std::vector<Placement> placements;  ///< Their `segment` counts pieces.

  /// While set, the address advances but nothing is kept.
  bool isMuted = false;
  /// While set, a jump forward is padded with this byte and does not end the piece.
  std::optional<uint8_t> gapFiller;

  /// What a label here stands for.
  int address() const { return loadAddress_ + displacement_; }
  int loadAddress() const { return loadAddress_; }
  bool isDisplaced() const { return displacement_ != 0; }
  size_t bytesKept() const { return bytesKept_; }

  void moveTo(int loadAddress, int runAddress);
  void moveTo(int address) { moveTo(address, address); }
  void runAt(int address) { displacement_ = address - loadAddress_; }

  /// The next byte starts a piece even if it follows on.
  void endPiece(bool marksNext = false);
  void setMode(int mode);

  /// The next byte starts a placement even if the same statement made the last one.
  void endPlacement() { extendsPlacement_ = false; }

  void emit(Kind kind, ByteView bytes);
  /// The low byte first.
  void emitNumber(int64_t number, int size, Kind kind = Kind::Data);
  void fill(Kind kind, int64_t count, uint8_t byte);

 private:
  /// Moves past `count` bytes, and returns what to append them to. Null if they are not kept.
  Bytes* claim(Kind kind, int64_t count);
  void passOver(int64_t count, int64_t end);
  void reachAddress();
  void fillGap();

  Reporter& reporter_;
  const Settings& settings_;
  int loadAddress_ = 0;
  int displacement_ = 0;
  int mode_ = 0;
  size_t bytesKept_ = 0;
  SourcePlace origin_;
  bool extendsPiece_ = false;
  bool extendsPlacement_ = false;
  bool marksNext_ = false;
  bool hasOverrun_ = false;
};

}  // namespace sizelab::assembler
