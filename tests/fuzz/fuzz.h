/* What the fuzz targets share. */
#ifndef HSIM_TESTS_FUZZ_H
#define HSIM_TESTS_FUZZ_H

#include "replay/scenario.h"

/* libFuzzer calls the first two, and offers the third. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

/* Outside a test, cmocka's assertions do not say why they fail. */
#define require(condition) require_that(condition, #condition, __FILE__, __LINE__)
void require_that(bool holds, const char *what, const char *file, int line);
/* One line of text, and not an empty one. */
void require_message(const char *message);
/* Passes `status` on as a yes or a no. A no must come with its reason. */
bool accepted(HsimStatus status, const HsimError *error);

/* Refuses large blocks, which only make a run slow. */
HsimAllocator frugal_allocator(void);

/* A copy of the world must step alike on two vector units, read as finite numbers by every route,
 * and end in a state that restores. */
void exercise_world(const HsimWorld *world);
/* Races on it, if it can be raced, and destroys it. With no track, there must be an error. */
void exercise_track(HsimTrack *track, const HsimError *error);

/* These change `data` in place and return its new size. Half of the time they leave the choice to
 * libFuzzer, which alone would seldom get past the syntax or find the edge of a range. */
typedef size_t Mutator(uint8_t *data, size_t size, size_t capacity, Random *random);
Mutator mutate_json, mutate_numbers, mutate_save;
/* Changes the bytes that follow the length at `length_at` from `start` on, and mends the length. */
size_t mutate_span(Bytes file, size_t capacity, size_t length_at, size_t start, Mutator *mutate,
                   Random *random);

/* Mends the checksum of each whole save in `bytes`. */
void reseal_saves(Bytes bytes);

/* The tracks that the seeds of saves are made on. */
#define SAVED_TRACK_COUNT 3
HsimTrack *make_saved_track(uint32_t index);
/* A few ticks of two bikes, with every kind of command. NULL is the open sea. */
Bytes record_short_race(const HsimTrack *track, uint64_t seed);
/* The race to which the packed bikes belong, in its countdown. */
#define PACKED_RACE_BIKES 2
HsimWorld *start_packed_race(const HsimTrack *track);

#endif
