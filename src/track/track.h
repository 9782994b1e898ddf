/* A track: made once, then shared by any number of worlds and threads. */
#ifndef HSIM_TRACK_TRACK_H
#define HSIM_TRACK_TRACK_H

#include "base/arena.h"
#include "course/course.h"
#include "course/notices.h"
#include "ground/ground.h"
#include "route/route.h"
#include "water/water.h"

/* What a track was made from, kept so that a replay can carry it. */
typedef struct TrackSource {
    Buffer packed_def; /* Empty for a track that was read from JSON. */
    Buffer json, model;
    Buffer attachments; /* What was needed from the model's other files. */
    Buffer model_paths; /* Of the files that were read, one terminated string after another. */
    bool skip_missing;
} TrackSource;

void hsim_track_source_free(TrackSource *source);

struct HsimTrack {
    HsimTrackInfo info;
    Sea *sea;
    Ground *ground; /* The fixed ground. */
    FloatSet floats;
    PlatformSet platforms;
    Course course;
    Route *route;
    Arena lists; /* Holds the lists of `info.def`, the floats, the platforms and the course. */
    Notices notices;
    TrackSource source;
};

/* hsim_track_create() for a reader of files, who fills in `source`. The track starts with a copy of
 * `notices`. The caller has switched the floating-point mode.
 *
 * `def` is simulated. `def_v1` is what release 1.0.0 read from the same files, which gives the
 * first hash; members added since then are ignored in it. It may be `def` itself. */
HsimTrack *hsim_track_build(const HsimTrackDef *def, const HsimTrackDef *def_v1,
                            const Notices *notices, HsimError *error);

/* The shapes are numbered: the fixed ground, then each platform, then each type of float. */
#define FIRST_PLATFORM_SHAPE (HSIM_FIXED_SHAPE + 1)

static inline uint32_t first_float_shape(const HsimTrack *track)
{
    return FIRST_PLATFORM_SHAPE + track->platforms.count;
}

/* The track's moving ground, with floats in still water and platforms as the route takes them. */
static inline MovingGround track_moving_ground(const HsimTrack *track)
{
    return (MovingGround){.floats = track->floats.count ? &track->floats : NULL,
                          .platforms = track->platforms.at_rest,
                          .platform_count = track->platforms.count};
}

#endif
