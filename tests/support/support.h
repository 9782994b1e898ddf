/* What every test program includes. */
#ifndef HSIM_TESTS_SUPPORT_H
#define HSIM_TESTS_SUPPORT_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#include <hoversim.h>

#include "math/scalar.h"

#define assert_ok(call) assert_int_equal((call), HSIM_OK)
/* These fail for NaN. */
#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, wanted, band)                                                           \
    assert_between(value, (double)(wanted) - (double)(band), (double)(wanted) + (double)(band))
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

void check_between(double value, double low, double high, const char *name, const char *file,
                   int line);
void check_contains(const char *text, const char *part, const char *file, int line);

typedef struct Path {
    char text[4096];
} Path;

/* A file in the outside test data. Skips the test if the build was given none. */
Path data_path(const char *relative);
Path source_path(const char *relative);
Path build_path(const char *relative);

/* The whole file and a terminator, to be freed. `size` may be NULL. */
char *read_file(const char *path, size_t *size);

/* These fail the test with the library's message. */
HsimTrack *make_track(const HsimTrackDef *def);
HsimTrack *make_builtin(const char *name);
HsimWorld *make_world(const HsimWorldDef *def);
HsimBikeId add_bike(HsimWorld *world, const HsimBikeDef *def);
HsimBikeState state_of(const HsimWorld *world, HsimBikeId bike);
/* How many of the last step's events are of `kind`. */
uint32_t count_events(const HsimWorld *world, HsimEventKind kind);

/* Fills the world with AI racers of every class and level, and starts a race of `laps`. */
void start_mixed_race(HsimWorld *world, uint32_t laps);

typedef struct Random {
    uint64_t seed, draws;
} Random;

float random_between(Random *random, float low, float high);
uint32_t random_below(Random *random, uint32_t count);

/* Counts what passes through it, pre-fills it, and can fail one allocation. */
typedef struct CountingAllocator {
    size_t allocations; /* Asked for so far. */
    size_t live;
    size_t live_bytes, peak_bytes;
    size_t fail_at; /* The allocation to refuse, from 1; 0 for none. */
    uint8_t fill;
} CountingAllocator;

HsimAllocator counting_allocator(CountingAllocator *counter);

#endif
