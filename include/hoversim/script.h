/* Scripts: timed intents read from JSON, so that a regression test needs no C. A script is a list
 * such as
 *
 *     [{"bike": 0, "tick": 0, "throttle": 1},
 *      {"bike": 0, "seconds": 5.5, "throttle": 1, "steer": -0.4, "drift": true}]
 */
#ifndef HOVERSIM_SCRIPT_H
#define HOVERSIM_SCRIPT_H

#include "base.h"
#include "intent.h"

HSIM_BEGIN_DECLS

/** The controls that one bike holds from `tick` until its next cue. */
typedef struct HsimCue {
    uint64_t tick; /**< set the intent after this many ticks, counting the countdown */
    uint32_t bike; /**< its place on the grid, from 0 */
    HsimControlIntent intent;
} HsimCue;

/** How to read a script. A NULL pointer to one stands for hsim_script_options(). */
typedef struct HsimScriptOptions {
    uint32_t tick_rate;  /**< turns seconds into the nearest tick */
    uint32_t bike_count; /**< a cue for a bike past these is an error */
    const char *path;    /**< for hsim_script_parse(): the name that messages give */
    HsimAllocator allocator;
    uint32_t reserved[8];
} HsimScriptOptions;

/** A list of cues. It drives nothing: the host sets each intent when its tick comes. */
typedef struct HsimScript HsimScript;

/* ---- Read bike files and scripts ---- */

/** Returns the default options for reading a script. They are 60 ticks a second, HSIM_MAX_BIKES
 * bikes, and malloc and free. */
HSIM_API HsimScriptOptions hsim_script_options(void);

/** Reads a script of timed controls from a JSON file. It fails with HSIM_ERROR_BAD_SCRIPT for an
 * unknown key, an axis outside its range, or two cues for one bike on one tick. */
HSIM_API HsimScript *hsim_script_load(const char *path, const HsimScriptOptions *options,
                                      HsimError *error);

/** Reads a script from JSON in memory. The `size` bytes need no terminator. Otherwise it works like
 * hsim_script_load(). */
HSIM_API HsimScript *hsim_script_parse(const void *json, size_t size,
                                       const HsimScriptOptions *options, HsimError *error);

/** Returns a script's cues, sorted by tick and then by bike. They are valid until the script is
 * destroyed. A NULL script has none. */
HSIM_API const HsimCue *hsim_script_cues(const HsimScript *script, size_t *count);

/** Frees a script. NULL is ignored. */
HSIM_API void hsim_script_destroy(HsimScript *script);

HSIM_END_DECLS

#endif
