/* The track and the world that a command runs on, and the options that choose them. */
#ifndef HSIM_CLI_OPTIONS_WORLD_SETTINGS_H
#define HSIM_CLI_OPTIONS_WORLD_SETTINGS_H

#include "cli/options/options.h"

/* This Beaufort number leaves the track's sea as it is. */
#define TRACK_BEAUFORT (-1.0)

typedef struct WorldSettings {
    const HsimTrack *track;
    uint64_t seed;
    uint64_t tick_rate;
    double beaufort;
    HsimSimd simd;
} WorldSettings;

WorldSettings default_world_settings(void);

void add_json_option(Options *options, bool *json);
void add_skip_missing_option(Options *options, bool *skip_missing);
void add_simd_option(Options *options, HsimSimd *simd);
void add_tick_rate_option(Options *options, WorldSettings *settings);
/* Adds --seed and --beaufort. A sweep has its own, which take lists. */
void add_sea_options(Options *options, WorldSettings *settings);

/* Operand `index`, or the default track if there are fewer. */
const char *track_operand(Operands operands, int index);

/* Loads a file or a built-in track, or fails. It also fails if an open output would replace one of
 * the track's files, so open the outputs first. */
HsimTrack *load_track(const char *name, bool skip_missing);

/* Calls load_track(), and warns of each thing that was left out or not understood. */
HsimTrack *load_track_and_warn(const char *name, bool skip_missing);

/* Makes a world from `def` and the settings, or fails. */
HsimWorld *create_world(const WorldSettings *settings, HsimWorldDef def);

#endif
