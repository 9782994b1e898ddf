/* A scene drives the library through its public header, and folds all that it sees into one hash.
 *
 * Scenes also run under a host's rounding modes, and with every trap on. So they may copy and
 * compare floats, but may do no arithmetic on them unless it is exact. */
#ifndef HSIM_TESTS_GOLDEN_SCENE_H
#define HSIM_TESTS_GOLDEN_SCENE_H

#include <float.h>
#include <hoversim.h>
#include <string.h>

/* base/maths.h has this too, but refuses the flags under which the matrix builds a host. */
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct GoldenRun {
    const char *folder; /* Of the scenes' files. */
    HsimSimd simd;
    uint64_t host_mode; /* Its signature, which no call may change. */
    HsimError error;
    uint64_t hash;
    int32_t events[HSIM_EVENT_KIND_COUNT];
    double facts[4];
} GoldenRun;

typedef struct GoldenScene {
    const char *name;
    void (*play)(GoldenRun *run);
    const char *facts; /* Prints GoldenRun.facts. */
} GoldenScene;

extern const GoldenScene SCENES[];
extern const size_t SCENE_COUNT;

/* These end the program, with the library's message, unless the call has worked and has left the
 * host's mode alone. */
#define NEED(run, condition) need(run, condition, #condition)
#define NEED_OK(run, call) need(run, (call) == HSIM_OK, #call)
void need(const GoldenRun *run, bool worked, const char *what);

void fold(GoldenRun *run, const void *bytes, size_t size);
void fold_text(GoldenRun *run, const char *text);
/* Folds a struct up to and with `last`. There must be no padding before that. */
#define FOLD_THROUGH(run, Type, object, last)                                                      \
    fold(run, &(object), offsetof(Type, last) + sizeof(object).last)

/* A multiple of `scale` / 4096 within +-`scale`, which is a power of two. */
float exact_draw(uint64_t seed, uint64_t index, float scale);

typedef struct GoldenBytes {
    void *data;
    size_t size;
} GoldenBytes;

/* The file, and a terminator. Ends the program if it cannot be read. */
GoldenBytes read_whole(const char *path);

typedef struct FileName {
    char text[4096];
} FileName;

FileName file_in(const GoldenRun *run, const char *name);

/* A small course with every feature of the runtime format, and a model. */
HsimTrack *load_weather(GoldenRun *run);
HsimWorld *open_world(GoldenRun *run, HsimWorldDef def, const HsimTrack *track);
/* Starts a race of AI bikes of every class and level. */
void start_race(GoldenRun *run, HsimWorld *world, uint32_t bike_count, HsimRaceDef def);
/* Steps, and folds the hash and the events. */
void advance(GoldenRun *run, HsimWorld *world, uint32_t ticks);
/* Issues every command that changes a bike or the sea, with some ticks after each. */
void meddle(GoldenRun *run, HsimWorld *world);
/* A replay of a short race that a host meddles with, to be freed. */
GoldenBytes record_race(GoldenRun *run);
/* Returns its last tick. */
uint64_t verify_replay(GoldenRun *run, GoldenBytes bytes);

void play_sampling(GoldenRun *run);
void play_moving(GoldenRun *run);
void play_agents(GoldenRun *run);

#endif
