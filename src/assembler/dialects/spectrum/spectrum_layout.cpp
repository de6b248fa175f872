#include "assembler/dialects/spectrum/spectrum_layout.hpp"

#include <ranges>

namespace sizelab::assembler {
namespace {

constexpr int bankSize = Paging::bankSize;
constexpr int topSlot = addressSpaceSize - bankSize;
constexpr int systemVariables = 0x5C00;

/// Cells as Paging numbers them.
struct Extent {
  int start = 0;
  int end = 0;

  /// 0 for the main 64K, and another number for each bank.
  int region() const { return start < addressSpaceSize ? 0 : start / bankSize; }
  auto operator<=>(const Extent&) const = default;
};

void addExtents(std::vector<Extent>& extents, const Shipment::Block& block) {
  for (int address = block.start; address < block.end;) {
    const int size = std::min(block.end - address, bankSize - address % bankSize);
    const int cell = block.paging.cellAt(address);
    extents.push_back({cell, cell + size});
    address += size;
  }
}

std::vector<bool> piecesWith(const Output& output, auto isWanted) {
  std::vector<bool> found(output.pieces.size());
  for (const Placement& placement : output.placements) {
    if (isWanted(placement.kind)) found[placement.segment] = true;
  }
  return found;
}

std::vector<Extent> assembledExtents(const Output& output, bool dropsBareSpace) {
  const auto filled = piecesWith(output, [](auto kind) { return kind != Output::Kind::Padding; });
  const bool drops = dropsBareSpace && std::ranges::count(filled, true) != 0;
  std::vector<Extent> extents;
  for (size_t index = 0; index < output.pieces.size(); ++index) {
    const auto& [segment, origin, mode] = output.pieces[index];
    if (drops && !filled[index] && std::ranges::max(segment.bytes) == 0) continue;
    addExtents(extents, {segment.address, segment.end(), Paging(mode)});
  }
  return extents;
}

/// In order, and joined where they touch.
std::vector<Extent> shippedExtents(const Output& output, const Shipment& shipment) {
  std::vector<Extent> extents;
  for (const Shipment::Block& block : shipment.blocks) {
    addExtents(extents, block);
  }
  // Blocks that do not hold the entry point are only data saved on the side.
  const bool bridgesGaps = std::ranges::none_of(extents, [&](const Extent& extent) {
    return !shipment.entry || (*shipment.entry >= extent.start && *shipment.entry < extent.end);
  });
  if (bridgesGaps) extents = assembledExtents(output, shipment.dropsBareSpace);
  std::ranges::sort(extents);
  std::vector<Extent> joined;
  for (const Extent& extent : extents) {
    Extent* last =
        joined.empty() || joined.back().region() != extent.region() ? nullptr : &joined.back();
    // Zeros loaded over the system variables would crash BASIC.
    const bool bridges = bridgesGaps && last != nullptr &&
                         (last->end > systemVariables || extent.start <= systemVariables);
    if (bridges || (last != nullptr && extent.start <= last->end)) {
      last->end = std::max(last->end, extent.end);
    } else {
      joined.push_back(extent);
    }
  }
  return joined;
}

/// The shipped memory, and which placement wrote each byte last.
class Image {
 public:
  Image(const Output& output, std::vector<Extent> extents)
      : output_(output), extents_(std::move(extents)) {
    for (const Extent& extent : extents_) {
      Segment& segment = segments.emplace_back();
      segment.address = extent.region() == 0 ? extent.start : topSlot + extent.start % bankSize;
      if (extent.region() != 0) segment.bank = (extent.start - addressSpaceSize) / bankSize;
      segment.bytes.resize(extent.end - extent.start);
      writers_.emplace_back(segment.bytes.size(), nullptr);
    }
    for (const Placement& placement : output.placements) {
      const Segment& piece = output.pieces[placement.segment].segment;
      forEachByte(placement, [&](size_t segment, int offset, int index) {
        segments[segment].bytes[offset] = piece.bytes[placement.address - piece.address + index];
        writers_[segment][offset] = &placement;
      });
    }
  }

  std::vector<Segment> segments;

  /// What is left of each placement. A gap is padding that belongs to the ORG after it.
  std::vector<Placement> placements() const {
    std::vector<Placement> left;
    for (const Placement& placement : output_.placements) {
      int next = -1;
      forEachByte(placement, [&](size_t segment, int offset, int index) {
        if (writers_[segment][offset] != &placement) return;
        if (std::exchange(next, index + 1) == index && offset > 0) {
          ++left.back().size;
          return;
        }
        Placement part = placement;
        part.segment = static_cast<int>(segment);
        part.address = segments[segment].address + offset;
        part.runAddress += index;
        part.size = 1;
        addGapBefore(part, output_.pieces[placement.segment].origin, left);
        left.push_back(part);
      });
    }
    return left;
  }

 private:
  void forEachByte(const Placement& placement, auto visit) const {
    const Paging paging(output_.pieces[placement.segment].mode);
    for (int index = 0; index < placement.size; ++index) {
      const int cell = paging.cellAt(placement.address + index);
      const auto extent = std::ranges::upper_bound(extents_, cell, {}, &Extent::end);
      if (extent == extents_.end() || cell < extent->start) continue;
      visit(extent - extents_.begin(), cell - extent->start, index);
    }
  }

  void addGapBefore(const Placement& next, const SourcePlace& origin,
                    std::vector<Placement>& all) const {
    const int offset = next.address - segments[next.segment].address;
    int size = 0;
    while (size < offset && writers_[next.segment][offset - size - 1] == nullptr) {
      ++size;
    }
    if (size == 0) return;
    const auto start = static_cast<uint16_t>(next.address - size);
    all.push_back({.kind = Output::Kind::Padding,
                   .place = origin.line == 0 ? next.place : origin,
                   .segment = next.segment,
                   .address = start,
                   .runAddress = start,
                   .size = size,
                   .part = next.part});
  }

  const Output& output_;
  std::vector<Extent> extents_;
  std::vector<std::vector<const Placement*>> writers_;
};

/// Where the first stretch of shipped code starts, with any data that leads it.
uint16_t likelyEntry(const Output& output, const std::vector<Extent>& extents) {
  const auto hasCode =
      piecesWith(output, [](auto kind) { return kind == Output::Kind::Instruction; });
  for (size_t index = 0; index < output.pieces.size(); ++index) {
    const auto& [segment, origin, mode] = output.pieces[index];
    if (!hasCode[index] || Paging(mode).cellAt(segment.address) != segment.address) continue;
    const auto extent = std::ranges::upper_bound(extents, segment.address, {}, &Extent::end);
    if (extent != extents.end() && extent->start < segment.end()) {
      return std::max<int>(extent->start, segment.address);
    }
  }
  return extents.empty() ? 0 : extents.front().start;
}

}  // namespace

void Paging::select(int slot, int bank) {
  mode_ = (mode_ & ~(0xF << 4 * slot)) | (bank + 1) << 4 * slot;
}

int Paging::bankIn(int slot) const {
  constexpr std::array afterUsr{-1, 5, 2, 0};
  const int selected = mode_ >> 4 * slot & 0xF;
  return selected == 0 ? afterUsr[slot] : selected - 1;
}

int Paging::cellAt(int address) const {
  if (mode_ == 0) return address;
  const int bank = bankIn(address / bankSize);
  for (int slot = 0; slot < 4; ++slot) {
    if (Paging().bankIn(slot) == bank) return slot * bankSize + address % bankSize;
  }
  return addressSpaceSize + bank * bankSize + address % bankSize;
}

void layOutSpectrum(Output& output, const Shipment& shipment, Program& program) {
  const std::vector<Extent> extents = shippedExtents(output, shipment);
  program.entry = shipment.entry ? *shipment.entry : likelyEntry(output, extents);
  if (output.pieces.size() == 1 && extents.size() == 1) {
    Output::Piece& only = output.pieces.front();
    if (only.mode == 0 && extents.front() == Extent{only.segment.address, only.segment.end()}) {
      program.segments.push_back(std::move(only.segment));
      program.source.placements = std::move(output.placements);
      return;
    }
  }
  Image image(output, extents);
  program.source.placements = image.placements();
  program.segments = std::move(image.segments);
}

uint8_t assembledByte(const Output& output, int address, Paging paging) {
  for (const auto& [segment, origin, mode] : output.pieces | std::views::reverse) {
    for (int place = address % bankSize; place < segment.end(); place += bankSize) {
      if (place < segment.address || Paging(mode).cellAt(place) != paging.cellAt(address)) continue;
      return segment.bytes[place - segment.address];
    }
  }
  return 0;
}

}  // namespace sizelab::assembler
