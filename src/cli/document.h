/* Saves and replays read from files, and the states in them. */
#ifndef HSIM_CLI_DOCUMENT_H
#define HSIM_CLI_DOCUMENT_H

#include "options.h"

typedef struct Document {
    HsimReplay *replay; /* NULL for a save, which has the rest. */
    void *save;
    HsimSaveInfo info;
} Document;

/* The message of an error leaves the path out. */
bool document_try_open(Document *document, const char *path, HsimError *error);
/* Fails the tool instead. */
Document document_open(const char *path);
Document document_of_world(const HsimWorld *world);
void document_close(Document *document);

/* Where the track of a replay that holds only its hash comes from. */
typedef struct TrackSource {
    const char *name;
    bool skip_missing;
} TrackSource;

void add_track_source_options(Options *options, TrackSource *source);
/* NULL if none was named. */
HsimTrack *load_track_source(const TrackSource *source);

/* A replay that holds its track is played on that, and any other on `track`. */
HsimPlayerDef player_def_for(const HsimReplay *replay, const HsimTrack *track);
/* What to add to the message of a replay that would not play. */
const char *track_hint(const HsimReplay *replay, const HsimError *error);

/* Opens a replay's state at `tick` as a save. A keyframe needs no simulation, so it opens with no
 * track and in any behaviour version. */
bool document_try_seek(Document *state, const HsimReplay *replay, uint64_t tick,
                       const HsimTrack *track, HsimError *error);

#endif
