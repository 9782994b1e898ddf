/* What the survey's calls need beyond a scene. Each part is made when it is first asked for. */
#ifndef HSIM_BENCH_KIT_H
#define HSIM_BENCH_KIT_H

#include "scene.h"

/* Enough for the largest result of any call. */
#define ROOM_BYTES ((size_t)64 * 1024 * 1024)
#define RECORDED_TICKS 1800

/* JSON, in memory and in a temporary file. */
typedef struct Document {
    char *text;
    size_t size;
    char path[32];
} Document;

/* The scene's next RECORDED_TICKS. */
typedef struct Recording {
    HsimWorld *world;
    HsimRecorder *recorder;
    const void *bytes;
    size_t size;
    HsimReplay *replay;
    HsimPlayer *player;
} Recording;

/* ROOM_BYTES, all zero until a call writes there. */
void *kit_room(Scene *scene);
/* A second world like the scene's. */
HsimWorld *kit_world(Scene *scene);
const Recording *kit_recording(Scene *scene);
/* Plays on the scene's own track and vector unit. */
HsimPlayerDef kit_player_def(const Scene *scene);
/* A track with a line through the scene's points, and a script with a cue for each. */
const Document *kit_track(Scene *scene);
const Document *kit_script(Scene *scene);

void kit_destroy(Kit *kit);

#endif
