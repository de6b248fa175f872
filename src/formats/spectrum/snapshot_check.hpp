#pragma once

#include "support/bytes.hpp"
#include "support/files.hpp"

namespace sizelab::spectrum {

/// The parts of a snapshot file that sizelab uses, with each RAM page checked to be whole. Throws
/// InputError.
///
/// libspectrum takes a page for 16K whatever it unpacks to, and unpacks add-ons' data without
/// limit.
Bytes checkedPartsOf(ByteView file, const Path& name);

}  // namespace sizelab::spectrum
