/* A track as one run of bytes, the same on every platform, for a replay to carry. */
#ifndef HSIM_FORMATS_BUNDLE_H
#define HSIM_FORMATS_BUNDLE_H

#include "base/memory.h"

/* Appends all that it takes to make `track` again, with the same hash. */
HsimStatus hsim_bundle_write(const HsimTrack *track, Buffer *bundle, HsimError *error);

/* Makes the track in exactly `size` bytes, which may come from anyone. Reads no file. Damage is
 * HSIM_ERROR_BAD_TRACK, and a kind of bundle from a later release HSIM_ERROR_VERSION. */
HsimTrack *hsim_bundle_read(const void *bundle, size_t size, const HsimAllocator *allocator,
                            HsimError *error);

#endif
