/* A recorder always holds the memory for its next entry and for the file that would then result.
 * When it cannot get that, it stops with a whole recording and the room to write it. */
#include <inttypes.h>

#include "base/error.h"
#include "base/float_mode.h"
#include "formats/bundle.h"
#include "replay/write.h"
#include "world/world.h"

/* A seek then costs a few milliseconds, and keyframes less than the hashes between them. */
#define DEFAULT_KEYFRAME_INTERVAL_S 15
/* Far more than the latency at which a race can still be played. */
#define DEFAULT_ROLLBACK_WINDOW_S 2

struct HsimRecorder {
    HsimAllocator allocator;
    HsimWorld *world;  /* NULL once it has been destroyed. */
    HsimStatus status; /* Why recording stopped, if it has. */
    size_t max_size;
    Recording recording;
    Writer file;
    Buffer outgrown_file; /* The host may still be reading it. */
};

static const Field DEF[] = {
    FIELD(HsimRecorderDef, embed_track, 0, 1, .initial = 1),
    FIELD(HsimRecorderDef, keyframe_interval, 0, HSIM_MAX_KEYFRAME_INTERVAL),
    FIELD_OPAQUE(HsimRecorderDef, allocator),
    FIELD(HsimRecorderDef, rollback_window, HSIM_NO_ROLLBACK, HSIM_MAX_ROLLBACK_WINDOW),
    FIELD(HsimRecorderDef, max_bytes, 0, HSIM_MAX_REPLAY_BYTES),
    FIELD_INITIALISED(HsimRecorderDef),
    FIELD_RESERVED(HsimRecorderDef),
};
static const FieldTable DEF_FIELDS = DEF_TABLE(HsimRecorderDef, DEF, "hsim_recorder_def()");

HsimRecorderDef hsim_recorder_def(void)
{
    HsimRecorderDef def = {0};
    hsim_fields_set_defaults(&DEF_FIELDS, &def);
    return def;
}

static void capture_final_state(HsimRecorder *recorder)
{
    const HsimWorld *world = recorder->world;
    if (!world || recorder->status != HSIM_OK)
        return;
    FinalState *final = &recorder->recording.final;
    final->hash = hsim_world_hash(world);
    hsim_world_save(world, final->save, recorder->recording.journal.save_size, NULL);
    hsim_race_get_state(world, &final->race);
    final->standing_count = hsim_race_standings(world, final->standings, world->def.max_bikes);
}

static bool reserve_file(HsimRecorder *recorder, size_t size)
{
    Buffer *file = &recorder->file.buffer;
    if (size <= file->capacity)
        return true;
    Buffer larger = {.allocator = recorder->allocator};
    const size_t capacity = size < recorder->max_size / 2 ? 2 * size : recorder->max_size;
    if (hsim_buffer_reserve(&larger, capacity, NULL) != HSIM_OK)
        return false;
    if (file->size > 0) {
        ASSERT(!recorder->outgrown_file.data);
        recorder->outgrown_file = *file;
    } else {
        hsim_buffer_free(file);
    }
    *file = larger;
    return true;
}

static void reserve_or_stop(HsimRecorder *recorder)
{
    Recording *recording = &recorder->recording;
    const uint64_t size =
        hsim_recording_overhead(recording) + hsim_journal_next_file_size(&recording->journal);
    const bool fits = size <= recorder->max_size;
    if (fits && hsim_journal_reserve(&recording->journal) && reserve_file(recorder, (size_t)size))
        return;
    capture_final_state(recorder);
    recorder->status = fits ? HSIM_ERROR_NO_MEMORY : HSIM_ERROR_LIMIT;
}

static void on_tick(void *context)
{
    HsimRecorder *recorder = context;
    if (recorder->status != HSIM_OK)
        return;
    hsim_journal_add_tick(&recorder->recording.journal, recorder->world);
    reserve_or_stop(recorder);
}

static void on_command(void *context, const HsimCommand *command)
{
    HsimRecorder *recorder = context;
    if (recorder->status != HSIM_OK)
        return;
    hsim_journal_add_command(&recorder->recording.journal, recorder->world, command);
    reserve_or_stop(recorder);
}

static void on_detach(void *context)
{
    HsimRecorder *recorder = context;
    capture_final_state(recorder);
    recorder->world = NULL;
}

static HsimStatus check_def(const HsimWorld *world, const HsimRecorderDef *def, HsimError *error)
{
    if (!world)
        return fail_on_null(error, "world");
    if (world->observer.context)
        return hsim_fail(error, HSIM_ERROR_FULL,
                         "world: wanted one with no recorder, found that it has one");
    const FloatMode host = float_mode_enter();
    const HsimStatus status = hsim_fields_check(&DEF_FIELDS, def, NULL, error);
    float_mode_leave(host);
    return status == HSIM_OK ? hsim_allocator_check(&def->allocator, error) : status;
}

static HsimStatus start_recording(Recording *recording, const HsimWorld *world,
                                  const HsimRecorderDef *def)
{
    const HsimTrack *track = world->def.track;
    const uint32_t rate = world->def.tick_rate;
    recording->settings = (ReplaySettings){.track_hash = track->info.hash,
                                           .track_extended_hash = track->info.extended_hash,
                                           .first_tick = hsim_world_tick(world),
                                           .def = world->def,
                                           .seed = world->state.world->seed};
    Journal *journal = &recording->journal;
    journal->first_tick = hsim_world_tick(world);
    journal->save_size = hsim_world_save_size(world);
    journal->keyframe_interval =
        def->keyframe_interval != 0 ? def->keyframe_interval : DEFAULT_KEYFRAME_INTERVAL_S * rate;
    journal->rollback_window = def->rollback_window != 0
                                   ? def->rollback_window
                                   : (int32_t)(DEFAULT_ROLLBACK_WINDOW_S * rate);

    const HsimAllocator *allocator = &def->allocator;
    const char *name = track->info.def.name;
    recording->track.allocator = recording->names.buffer.allocator = *allocator;
    hsim_write_span(&recording->names, HSIM_VERSION, strlen(HSIM_VERSION));
    hsim_write_span(&recording->names, name, name ? strlen(name) : 0);
    FinalState *final = &recording->final;
    final->save = hsim_allocate(allocator, 1, journal->save_size, NULL);
    final->standings =
        hsim_allocate(allocator, world->def.max_bikes, sizeof *final->standings, NULL);
    if (recording->names.failed || !final->save || !final->standings ||
        !hsim_journal_start(journal, world, allocator))
        return HSIM_ERROR_NO_MEMORY;
    return def->embed_track ? hsim_bundle_write(track, &recording->track, NULL) : HSIM_OK;
}

HsimRecorder *hsim_recorder_create(HsimWorld *world, const HsimRecorderDef *def, HsimError *error)
{
    const HsimRecorderDef chosen = def ? *def : hsim_recorder_def();
    if (check_def(world, &chosen, error) != HSIM_OK)
        return NULL;
    HsimRecorder *recorder = hsim_allocate(&chosen.allocator, 1, sizeof *recorder, error);
    if (!recorder)
        return NULL;
    recorder->allocator = chosen.allocator;
    recorder->world = world;
    recorder->max_size = chosen.max_bytes != 0 ? chosen.max_bytes : HSIM_MAX_REPLAY_BYTES;
    recorder->status = start_recording(&recorder->recording, world, &chosen);
    if (recorder->status == HSIM_OK)
        reserve_or_stop(recorder);
    if (hsim_recorder_status(recorder, error) != HSIM_OK) {
        hsim_recorder_destroy(recorder);
        return NULL;
    }
    world->observer = (Observer){recorder, on_command, on_tick, on_detach};
    return recorder;
}

void hsim_recorder_destroy(HsimRecorder *recorder)
{
    if (!recorder)
        return;
    if (recorder->world)
        recorder->world->observer = (Observer){0};
    const HsimAllocator allocator = recorder->allocator;
    Recording *recording = &recorder->recording;
    hsim_buffer_free(&recording->names.buffer);
    hsim_buffer_free(&recording->track);
    hsim_journal_free(&recording->journal);
    hsim_release(&allocator, recording->final.save);
    hsim_release(&allocator, recording->final.standings);
    hsim_buffer_free(&recorder->file.buffer);
    hsim_buffer_free(&recorder->outgrown_file);
    hsim_release(&allocator, recorder);
}

HsimStatus hsim_recorder_status(const HsimRecorder *recorder, HsimError *error)
{
    if (!recorder)
        return fail_on_null(error, "recorder");
    if (recorder->status == HSIM_OK)
        return HSIM_OK;
    const Journal *journal = &recorder->recording.journal;
    const uint64_t tick = journal->first_tick + (journal->end.ticks ? journal->end.ticks - 1 : 0);
    if (recorder->status == HSIM_ERROR_LIMIT)
        return hsim_fail(error, HSIM_ERROR_LIMIT,
                         "recording stopped at tick %" PRIu64
                         ": wanted a replay of at most %zu bytes, found no room for more",
                         tick, recorder->max_size);
    return hsim_fail(error, recorder->status,
                     "recording stopped at tick %" PRIu64 ": out of memory", tick);
}

HsimStatus hsim_recorder_get_bytes(HsimRecorder *recorder, const void **bytes, size_t *size,
                                   HsimError *error)
{
    if (!recorder || !bytes || !size)
        return fail_on_null(error, !recorder ? "recorder" : !bytes ? "bytes" : "size");
    hsim_buffer_free(&recorder->outgrown_file);
    capture_final_state(recorder);
    hsim_recording_write(&recorder->recording, &recorder->file);
    *bytes = recorder->file.buffer.data;
    *size = recorder->file.buffer.size;
    return hsim_recorder_status(recorder, error);
}
