/* Loading tracks from JSON written in C, where ' stands for ". */
#ifndef HSIM_TESTS_LOADING_H
#define HSIM_TESTS_LOADING_H

#include "support/support.h"

/* With each ' turned into ". To be freed. */
char *with_quotes(const char *json);

/* Messages call the file "bay.json". `options` may be NULL. */
HsimTrack *try_parse(const char *json, const HsimLoadOptions *options, HsimError *error);
/* Fails the test with the library's message. */
HsimTrack *parse_track(const char *json, const HsimLoadOptions *options);
uint64_t hash_of(const char *json);

typedef struct Refusal {
    const char *json;
    HsimStatus status;
    const char *message; /* A part of it, with ' for ". */
} Refusal;

void assert_error(const HsimError *error, HsimStatus status, const char *message);
/* Each must fail as stated, name its file and leak nothing. */
void assert_all_refused(const Refusal *refusals, size_t count);

HsimLoadOptions skipping_missing(void);

/* Each must load under skip_missing, with a notice that holds its message. */
void assert_all_skipped(const Refusal *refusals, size_t count);

/* How many notices of that kind contain `part`. */
uint32_t count_notices(const HsimTrack *track, HsimNoticeKind kind, const char *part);

/* The highest ground at (x, z). */
HsimRayHit ground_at(const HsimTrack *track, float x, float z);

/* Fails each allocation of `make` in turn: each must give HSIM_ERROR_NO_MEMORY and leak nothing. */
void assert_survives_failed_allocations(HsimTrack *(*make)(HsimAllocator, HsimError *));

/* Writes a file in the build folder, making the folders on its way. */
Path write_scratch_file(const char *relative, const void *bytes, size_t size);

#endif
