#pragma once

#include <libspectrum.h>

#include "support/deferred.hpp"

/// The functions of libspectrum that tapes and snapshots use.
namespace sizelab::spectrum {

#define FUNCTION(name) SIZELAB_DEFER(LIBSPECTRUM_FILE, libspectrum_##name);
#define FIELD(name) FUNCTION(snap_##name) FUNCTION(snap_set_##name)
// clang-format off
FUNCTION(free) FUNCTION(init) FUNCTION(machine_name) FUNCTION(malloc) FUNCTION(snap_alloc)
FUNCTION(snap_free) FUNCTION(snap_read) FUNCTION(snap_write) FUNCTION(tape_alloc)
FUNCTION(tape_append_block) FUNCTION(tape_block_alloc) FUNCTION(tape_block_set_data)
FUNCTION(tape_block_set_data_length) FUNCTION(tape_block_set_pause) FUNCTION(tape_free)
FUNCTION(tape_write)

FIELD(a) FIELD(a_) FIELD(ay_registers) FIELD(bc) FIELD(bc_) FIELD(de) FIELD(de_) FIELD(f) FIELD(f_)
FIELD(halted) FIELD(hl) FIELD(hl_) FIELD(i) FIELD(iff1) FIELD(iff2) FIELD(im) FIELD(ix) FIELD(iy)
FIELD(last_instruction_ei) FIELD(last_instruction_set_f) FIELD(machine) FIELD(memptr)
FIELD(out_128_memoryport) FIELD(out_ay_registerport) FIELD(out_plus3_memoryport) FIELD(out_ula)
FIELD(pages) FIELD(pc) FIELD(r) FIELD(sp) FIELD(tstates)
// clang-format on
#undef FIELD
#undef FUNCTION

}  // namespace sizelab::spectrum
