#pragma once

#include "support/bytes.hpp"
#include "support/size_limit.hpp"

/// The wrappers that dumps come in. All of it throws InputError.
namespace sizelab::dumps {

inline constexpr size_t largestUnpackedDump = megabytes(32);

inline void refuseIfHuge(size_t size) { limitSize("an unpacked dump", size, largestUnpackedDump); }

bool isGzip(ByteView file);
Bytes unpackGzip(ByteView file);

bool isLha(ByteView file);
/// The archive's first file.
Bytes unpackLha(ByteView file);

/// LHA's method 5 with no header.
Bytes unpackLh5(ByteView packed, size_t size);

}  // namespace sizelab::dumps
