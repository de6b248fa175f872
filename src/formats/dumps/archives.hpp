#pragma once

#include "support/bytes.hpp"

/// The wrappers that dumps come in. All of it throws InputError.
namespace sizelab::dumps {

inline constexpr size_t largestUnpackedDump = size_t{32} << 20;

bool isGzip(ByteView file);
Bytes unpackGzip(ByteView file);

bool isLha(ByteView file);
/// The archive's first file.
Bytes unpackLha(ByteView file);

/// LHA's method 5 with no header.
Bytes unpackLh5(ByteView packed, size_t size);

}  // namespace sizelab::dumps
