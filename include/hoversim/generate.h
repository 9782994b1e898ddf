/* Tracks made from a seed, for a learner to generalise over or a game to offer without end. */
#ifndef HOVERSIM_GENERATE_H
#define HOVERSIM_GENERATE_H

#include "base.h"
#include "track.h"

HSIM_BEGIN_DECLS

/** The range of HsimGenerateDef.length. */
#define HSIM_MIN_GENERATED_LENGTH_M 500.0f
#define HSIM_MAX_GENERATED_LENGTH_M 3000.0f

/** Which track to make. One def gives the same bytes on every platform, in every release of one
 * behaviour version. The three difficulties run from 0 to 1, and are 0.5 by default. All zero is
 * valid: it is seed 0 at its easiest. */
typedef struct HsimGenerateDef {
    uint64_t seed;   /**< any value; 0 by default */
    float length;    /**< m along the line of a lap; the default, 0, draws it from 700 to 1,400 */
    float bends;     /**< from sweeping curves and wide gates to hairpins and narrow gates */
    float obstacles; /**< from a clear lane to many ramps, sandbars, rocks and logs */
    float sea;       /**< from nearly flat water to a gale */
    /** Whether the islands shoal the waves and raise surf. It is off by default, because it adds
     * 2 MB to the track. */
    bool shore;
    uint32_t reserved[9]; /**< room for later options; leave it zero */
} HsimGenerateDef;

/** The defaults. */
HSIM_API HsimGenerateDef hsim_generate_def(void);

/** Makes the track that `def` describes. It is the track that hsim_track_parse() reads from the
 * text of hsim_generate_json(). Destroy it like any other. `options` may be NULL.
 *
 * @return NULL, as HSIM_ERROR_BAD_ARGUMENT, with a message that names the member out of range.
 */
HSIM_API HsimTrack *hsim_track_generate(const HsimGenerateDef *def, const HsimLoadOptions *options,
                                        HsimError *error);

/** Prints that track as a file in the runtime format, in the manner of snprintf(): writes at most
 * `capacity` bytes, the terminator included, and sets `length` to that of the whole text, so a
 * first call with NULL and 0 measures it. Never allocates. */
HSIM_API HsimStatus hsim_generate_json(const HsimGenerateDef *def, char *text, size_t capacity,
                                       size_t *length, HsimError *error);

HSIM_END_DECLS

#endif
