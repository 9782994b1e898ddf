/* Writing a recording as a replay file. */
#ifndef HSIM_REPLAY_WRITE_H
#define HSIM_REPLAY_WRITE_H

#include "replay/journal.h"

/* The state in which a recording ends, with its results. */
typedef struct FinalState {
    uint64_t hash;
    void *save;
    HsimRaceState race;
    HsimRaceProgress *standings;
    uint32_t standing_count;
} FinalState;

typedef struct Recording {
    ReplaySettings settings; /* All but last_tick, which follows from the journal. */
    Writer names;            /* The library's version and the track's name, as spans. */
    Buffer track;            /* Empty if it is not embedded. */
    Journal journal;
    FinalState final;
} Recording;

/* The most that a replay takes besides the entries of the journal. */
uint64_t hsim_recording_overhead(const Recording *recording);

/* Replaces the contents of `file`, which must have room for the overhead and for
 * journal.end.file_size. Allocates nothing. */
void hsim_recording_write(const Recording *recording, Writer *file);

#endif
