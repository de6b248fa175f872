#pragma once

#include <span>
#include <string>

#include "program/program.hpp"

/// The Atari's executable file: $FF $FF, then segments, each with its first and last address.
namespace sizelab::xex {

/// A loader jumps through this vector when the file has ended.
inline constexpr uint16_t runVector = 0x02E0;
/// A loader calls through this vector as soon as a segment has filled it.
inline constexpr uint16_t initVector = 0x02E2;

/// Where the RUN vector points, or else the start of the first segment that is more than a vector.
uint16_t entryOf(std::span<const Segment> segments);

bool setsRun(const Segment& segment);
bool setsInit(const Segment& segment);

/// Throws InputError, naming the file, if it is damaged.
Program read(ByteView file, const std::string& name);

/// The segments as they are, with their headers unless `program.hasHeaders` is false.
Bytes write(const Program& program);

}  // namespace sizelab::xex
