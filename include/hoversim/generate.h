/* Procedural tracks, made from a seed. They give a learner varied courses, and a game an endless
 * supply. */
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
    uint32_t reserved[9];
} HsimGenerateDef;

/* ---- Generate a track ---- */

/** Returns the default def for a generated track. */
HSIM_API HsimGenerateDef hsim_generate_def(void);

/** Generates a track from a seed and a difficulty. It is the same track that hsim_track_parse()
 * would read from the text of hsim_generate_json(). Free it with hsim_track_destroy(). `options`
 * may be NULL.
 *
 * @return NULL, as HSIM_ERROR_BAD_ARGUMENT, with a message that names the member out of range.
 */
HSIM_API HsimTrack *hsim_track_generate(const HsimGenerateDef *def, const HsimLoadOptions *options,
                                        HsimError *error);

/** Prints a generated track as JSON, in the runtime format. Like snprintf(), it writes at most
 * `capacity` bytes, including the terminator, and sets `length` to the length of the whole text. So
 * a first call with NULL and 0 measures the text. Never allocates. */
HSIM_API HsimStatus hsim_generate_json(const HsimGenerateDef *def, char *text, size_t capacity,
                                       size_t *length, HsimError *error);

HSIM_END_DECLS

#endif
