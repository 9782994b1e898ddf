/* Built-in tracks with floats or platforms added. */
#ifndef HSIM_BENCH_FLOATS_H
#define HSIM_BENCH_FLOATS_H

#include "scene.h"

/* `place` is PLACE_FAR_FLOATS or PLACE_BUOY_LINES. */
HsimTrack *make_track_with_floats(const char *builtin, ScenePlace place);
HsimTrack *make_track_with_platforms(const char *builtin);

#endif
