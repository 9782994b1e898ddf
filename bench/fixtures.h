/* What the survey's calls need beyond a scene. Each part is made when it is first asked for. */
#ifndef HSIM_BENCH_FIXTURES_H
#define HSIM_BENCH_FIXTURES_H

#include "scene.h"

/* Enough for the largest result of any call. */
#define BUFFER_BYTES ((size_t)64 * 1024 * 1024)
#define RECORDED_TICKS 1800

/* JSON, in memory and in a temporary file. */
typedef struct JsonFixture {
    char *text;
    size_t size;
    char path[32];
} JsonFixture;

/* The scene's next RECORDED_TICKS. */
typedef struct ReplayFixture {
    HsimWorld *world;
    HsimRecorder *recorder;
    const void *bytes;
    size_t size;
    HsimReplay *replay;
    HsimPlayer *player;
} ReplayFixture;

/* BUFFER_BYTES, all zero until a call writes there. */
void *fixture_buffer(BenchScene *scene);
/* A second world like the scene's. */
HsimWorld *fixture_world(BenchScene *scene);
const ReplayFixture *fixture_recording(BenchScene *scene);
/* Each of the scene's bikes, packed after the next few ticks or, if `far`, after RECORDED_TICKS. */
const HsimPackedBike *fixture_packed_bikes(BenchScene *scene, bool far);
/* Plays on the scene's own track and vector unit. */
HsimPlayerDef fixture_player_def(const BenchScene *scene);
/* A track with a line through the scene's points, and a script with a cue for each. */
const JsonFixture *fixture_track(BenchScene *scene);
const JsonFixture *fixture_script(BenchScene *scene);

void fixtures_destroy(CallFixtures *fixtures);

#endif
