/* A track's two hashes. The first is what release 1.0.0 computed for the same source, so that its
 * saves and replays still match. The second covers every way in which the track differs from that.
 */
#ifndef HSIM_TRACK_HASH_H
#define HSIM_TRACK_HASH_H

#include "base/memory.h"

/* Hashes the Triangle items of `soup`, after clearing the `inside_out` of each. */
uint64_t hsim_soup_hash(Buffer *soup);

/* Sets both hashes of `info`, whose def has been laid out from `def`. `def_v1` is as for
 * hsim_track_build(). */
HsimStatus hsim_track_set_hashes(HsimTrackInfo *info, uint64_t soup_hash, const HsimTrackDef *def,
                                 const HsimTrackDef *def_v1, HsimError *error);

#endif
