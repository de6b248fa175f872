#pragma once

#include <functional>
#include <string_view>

#include "formats/spectrum/libspectrum_functions.hpp"
#include "support/bytes.hpp"
#include "support/files.hpp"

/// The glue that the tape and snapshot code shares.
namespace sizelab::spectrum {

libspectrum_id_t libspectrumType(std::string_view extension);

/// Calls the library, and turns its failure into an InputError that opens with `problem`.
void callLibspectrum(const std::function<libspectrum_error()>& call, std::string_view problem,
                     const Path& file = {});

/// Throws InputError if it is over 1 MB, or an archive, which the library would unpack whole.
void refuseHugeOrPacked(ByteView file, const Path& name);

/// Collects what one of the library's writers makes.
Bytes writeWithLibspectrum(const std::function<libspectrum_error(uint8_t**, size_t*)>& write);

/// A copy for the library to own.
uint8_t* libspectrumCopy(ByteView bytes);

}  // namespace sizelab::spectrum
