/* Random public calls with hostile arguments. */
#ifndef HSIM_TESTS_WORLD_CALL_FUZZER_H
#define HSIM_TESTS_WORLD_CALL_FUZZER_H

#include "support/support.h"

#define MAX_BIKES 6
#define SAVE_ROOM 8192

typedef struct CallFuzzer {
    Random random;
    HsimWorld *world;
    HsimBikeId ids[16];      /* Live, stale and zero. */
    uint8_t save[SAVE_ROOM]; /* Of either kind, from earlier on. */
    size_t save_size;
    HsimClock clock;
    HsimError error;
    uint32_t *commands_taken; /* By kind. */
    /* Set by the makers of arguments below. */
    bool gave_null, gave_non_finite, gave_stale_id;
} CallFuzzer;

bool one_in(CallFuzzer *fuzzer, uint32_t count);
/* Mostly in range, often at its ends, and now and then far outside. */
float some_number(CallFuzzer *fuzzer, float low, float high);
/* Fills floats in order, since the order of an initialiser's side effects is not defined. */
void fill_floats(CallFuzzer *fuzzer, void *floats, const float (*ranges)[2], size_t count);
HsimVec3 some_vector(CallFuzzer *fuzzer, float usual, float limit);
HsimVec3 some_place(CallFuzzer *fuzzer);
void *or_null(CallFuzzer *fuzzer, void *pointer);
HsimBikeId some_id(CallFuzzer *fuzzer);
HsimFootprint some_footprint(CallFuzzer *fuzzer);

#define FILL(fuzzer, object, ...)                                                                  \
    fill_floats(fuzzer, object, (const float[][2]){__VA_ARGS__},                                   \
                COUNT_OF(((const float[][2]){__VA_ARGS__})))

/* Each makes one call on `world`, which is the fuzzer's or NULL, and returns its status. */
HsimStatus read_something(CallFuzzer *fuzzer, const HsimWorld *world);
HsimStatus change_something(CallFuzzer *fuzzer, HsimWorld *world);

#endif
