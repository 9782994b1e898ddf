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
    uint64_t tick; /**< set the intent once this many ticks have run, the countdown's included */
    uint32_t bike; /**< its place on the grid, from 0 */
    HsimControlIntent intent;
} HsimCue;

/** What a script is read for. A NULL pointer to one stands for hsim_script_options(). */
typedef struct HsimScriptOptions {
    uint32_t tick_rate;  /**< turns seconds into the nearest tick */
    uint32_t bike_count; /**< a cue for a bike past these is an error */
    const char *path;    /**< for hsim_script_parse(): the name that messages give */
    HsimAllocator allocator;
} HsimScriptOptions;

/** A list of cues. It drives nothing: the host sets each intent when its tick comes. */
typedef struct HsimScript HsimScript;

/** 60 ticks a second and HSIM_MAX_BIKES, with malloc and free. */
HSIM_API HsimScriptOptions hsim_script_options(void);

/** Reads a script file. An unknown key, an axis outside its range and two cues for one bike on one
 * tick are errors, as HSIM_ERROR_BAD_SCRIPT. */
HSIM_API HsimScript *hsim_script_load(const char *path, const HsimScriptOptions *options,
                                      HsimError *error);

/** As hsim_script_load(), from `size` bytes of JSON, which need no terminator. */
HSIM_API HsimScript *hsim_script_parse(const void *json, size_t size,
                                       const HsimScriptOptions *options, HsimError *error);

/** The cues in order of tick, then of bike, for as long as `script` lives. A NULL script has none.
 */
HSIM_API const HsimCue *hsim_script_cues(const HsimScript *script, size_t *count);

/** Frees a script. NULL is ignored. */
HSIM_API void hsim_script_destroy(HsimScript *script);

HSIM_END_DECLS

#endif
