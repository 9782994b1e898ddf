/* A track's def as canonical bytes: little-endian, with no padding, no pointers and no -0. They are
 * what a track's hash is taken of, and what a replay keeps of a track made from C structs, so the
 * layout must stay readable by later releases. */
#ifndef HSIM_TRACK_PACK_H
#define HSIM_TRACK_PACK_H

#include "base/arena.h"

/* Each scope adds to the bytes of the one before. */
typedef enum PackScope {
    PACK_RULES,  /* The sea, laps, start, gates, line and pads, as release 1.0.0 had them. */
    PACK_LABELS, /* The name and pickups, which are not simulated, and members added since. */
    PACK_SOLIDS  /* The meshes, terrains and props. */
} PackScope;

/* Appends to `bytes`. The def's counts and pointers have been checked. */
HsimStatus hsim_def_pack(const HsimTrackDef *def, PackScope scope, Buffer *bytes, HsimError *error);

/* Appends only the simulated members that were added after 1.0.0 and differ from their defaults. */
HsimStatus hsim_def_pack_additions(const HsimTrackDef *def, Buffer *bytes, HsimError *error);

/* Fills `def` from bytes that may come from anyone, with its lists in `arena`. The memory taken is
 * in proportion to `size`. Values are left unchecked. */
HsimStatus hsim_def_unpack(const void *bytes, size_t size, PackScope scope, Arena *arena,
                           HsimTrackDef *def, HsimError *error);

/* Copies `def` and its lists into `arena`, with each value in its canonical form. */
HsimStatus hsim_def_copy(const HsimTrackDef *def, PackScope scope, Arena *arena, HsimTrackDef *copy,
                         HsimError *error);

#endif
