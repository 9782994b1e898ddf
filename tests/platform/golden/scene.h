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

typedef struct Run {
    const char *folder; /* Of the scenes' files. */
    HsimSimd simd;
    uint64_t host_mode; /* Its signature, which no call may change. */
    HsimError error;
    uint64_t hash;
    int32_t events[HSIM_EVENT_KIND_COUNT];
    double facts[4];
} Run;

typedef struct Scene {
    const char *name;
    void (*play)(Run *run);
    const char *facts; /* Prints Run.facts. */
} Scene;

extern const Scene SCENES[];
extern const size_t SCENE_COUNT;

/* These end the program, with the library's message, unless the call has worked and has left the
 * host's mode alone. */
#define NEED(run, condition) need(run, condition, #condition)
#define NEED_OK(run, call) need(run, (call) == HSIM_OK, #call)
void need(const Run *run, bool worked, const char *what);

void fold(Run *run, const void *bytes, size_t size);
void fold_text(Run *run, const char *text);
/* Folds a struct up to and with `last`. There must be no padding before that. */
#define FOLD_THROUGH(run, Type, object, last)                                                      \
    fold(run, &(object), offsetof(Type, last) + sizeof(object).last)

/* A multiple of `scale` / 4096 within +-`scale`, which is a power of two. */
float exact_draw(uint64_t seed, uint64_t index, float scale);

typedef struct Bytes {
    void *data;
    size_t size;
} Bytes;

/* The file, and a terminator. Ends the program if it cannot be read. */
Bytes read_whole(const char *path);

typedef struct FileName {
    char text[4096];
} FileName;

FileName file_in(const Run *run, const char *name);

/* A small course with every feature of the runtime format, and a model. */
HsimTrack *load_weather(Run *run);
HsimWorld *open_world(Run *run, HsimWorldDef def, const HsimTrack *track);
/* Starts a race of AI bikes of every class and level. */
void start_race(Run *run, HsimWorld *world, uint32_t bike_count, HsimRaceDef def);
/* Steps, and folds the hash and the events. */
void advance(Run *run, HsimWorld *world, uint32_t ticks);
/* Issues every command that changes a bike or the sea, with some ticks after each. */
void meddle(Run *run, HsimWorld *world);
/* A replay of a short race that a host meddles with, to be freed. */
Bytes record_race(Run *run);
/* Returns its last tick. */
uint64_t verify_replay(Run *run, Bytes bytes);

void play_sampling(Run *run);

#endif
