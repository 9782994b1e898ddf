#include "replay/recorder.h"

#include <inttypes.h>

#include "base/error.h"
#include "formats/bundle.h"
#include "world/world.h"

/* A seek then costs a few milliseconds, and keyframes less than the hashes between them. */
#define DEFAULT_KEYFRAME_INTERVAL_S 15

HsimRecorderDef hsim_recorder_def(void)
{
    return (HsimRecorderDef){.embed_track = true};
}

/* Drops what a restore has left in the future. That waits until the world moves on, so that a host
 * may look at an earlier tick and come back. Returns the ticks that remain. */
static uint32_t commit(HsimRecorder *recorder)
{
    hsim_timeline_commit(&recorder->timeline);
    const Place place = hsim_timeline_place(&recorder->timeline);
    if (place.log_size == recorder->log.buffer.size)
        return place.steps;
    recorder->log.buffer.size = place.log_size;
    recorder->hashes.buffer.size = ((size_t)place.steps + 1) * sizeof(uint64_t);
    recorder->keyframes.buffer.size = keyframes_size(recorder, place.steps);
    const Renaming *renamings = recorder->renamings.buffer.data;
    size_t count = recorder->renamings.buffer.size / sizeof *renamings;
    for (; count > 0 && renamings[count - 1].log_offset >= place.log_size; count--)
        recorder->named[renamings[count - 1].slot] = renamings[count - 1].old_bike;
    recorder->renamings.buffer.size = count * sizeof *renamings;
    return place.steps;
}

static Place place_now(const HsimRecorder *recorder, uint32_t steps)
{
    return (Place){steps, (uint32_t)recorder->log.buffer.size};
}

static void check_health(HsimRecorder *recorder, bool marked)
{
    if (!marked || recorder->log.failed || recorder->hashes.failed || recorder->keyframes.failed ||
        recorder->renamings.failed)
        recorder->status = HSIM_ERROR_NO_MEMORY;
    else if (hsim_recorder_file_bound(recorder) > HSIM_MAX_REPLAY_BYTES)
        recorder->status = HSIM_ERROR_LIMIT;
}

/* Returns the world's hash. */
static uint64_t record_state(HsimRecorder *recorder, uint32_t steps)
{
    const uint64_t hash = hsim_world_hash(recorder->world);
    hsim_write_u64(&recorder->hashes, hash);
    const uint64_t tick = recorder->settings.first_tick + steps;
    if (steps == 0 || tick % recorder->keyframe_interval == 0) {
        hsim_write_u64(&recorder->keyframes, tick);
        hsim_write_u32(&recorder->keyframes, (uint32_t)recorder->save_size);
        void *room = hsim_write_room(&recorder->keyframes, recorder->save_size);
        if (room)
            hsim_world_save(recorder->world, room, recorder->save_size, NULL);
    }
    return hash;
}

static void on_tick(void *context)
{
    HsimRecorder *recorder = context;
    if (recorder->status != HSIM_OK)
        return;
    const uint32_t steps = commit(recorder) + 1;
    hsim_write_u8(&recorder->log, LOG_TICK);
    const uint64_t hash = record_state(recorder, steps);
    check_health(recorder,
                 hsim_timeline_add_tick(&recorder->timeline, hash, place_now(recorder, steps)));
}

static void log_command(HsimRecorder *recorder, const HsimCommand *command)
{
    Writer *log = &recorder->log;
    const HsimBikeId bike = hsim_command_names_a_bike(command->kind) ? command->bike : 0;
    const uint32_t slot = slot_of(bike);
    if (bike != 0 && slot < SHORT_INTENT_SLOTS) {
        if (recorder->named[slot] != bike) {
            const Renaming renaming = {(uint32_t)log->buffer.size, slot, recorder->named[slot]};
            hsim_write_bytes(&recorder->renamings, &renaming, sizeof renaming);
            recorder->named[slot] = bike;
        } else if (command->kind == HSIM_COMMAND_SET_INTENT) {
            hsim_write_u8(log, (uint8_t)(LOG_INTENT + slot));
            hsim_write_bytes(log, &command->as.intent, sizeof command->as.intent);
            return;
        }
    }
    hsim_write_u8(log, LOG_COMMAND);
    hsim_write_u8(log, (uint8_t)command->kind);
    hsim_write_u32(log, bike);
    hsim_write_arguments(log, command);
}

static void on_command(void *context, const HsimCommand *command)
{
    HsimRecorder *recorder = context;
    if (recorder->status != HSIM_OK)
        return;
    if (command->kind == HSIM_COMMAND_RESTORE &&
        hsim_timeline_return(&recorder->timeline, recorder->world))
        return;
    const uint32_t steps = commit(recorder);
    log_command(recorder, command);
    check_health(recorder, hsim_timeline_add_command(&recorder->timeline, recorder->world, command,
                                                     place_now(recorder, steps)));
}

static void note_ending(HsimRecorder *recorder)
{
    const HsimWorld *world = recorder->world;
    Ending *ending = &recorder->ending;
    ending->hash = hsim_world_hash(world);
    hsim_world_save(world, ending->save, recorder->save_size, NULL);
    hsim_race_get_state(world, &ending->race);
    ending->standing_count = hsim_race_standings(world, ending->standings, world->def.max_bikes);
}

static void on_detach(void *context)
{
    HsimRecorder *recorder = context;
    note_ending(recorder);
    recorder->world = NULL;
}

static HsimStatus check_def(const HsimWorld *world, const HsimRecorderDef *def, HsimError *error)
{
    if (!world)
        return fail_on_null(error, "world");
    if (world->observer.context)
        return hsim_fail(error, HSIM_ERROR_FULL,
                         "world: wanted one with no recorder, found that it has one");
    if (def->keyframe_interval > HSIM_MAX_KEYFRAME_INTERVAL)
        return hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                         "keyframe_interval: wanted at most %d ticks, found %" PRIu32,
                         HSIM_MAX_KEYFRAME_INTERVAL, def->keyframe_interval);
    return hsim_allocator_check(&def->allocator, error);
}

static HsimStatus start(HsimRecorder *recorder, bool embed_track, HsimError *error)
{
    const HsimWorld *world = recorder->world;
    const HsimAllocator *allocator = &recorder->allocator;
    recorder->track.allocator = *allocator;
    recorder->names = recorder->log = recorder->hashes = recorder->keyframes = recorder->renamings =
        recorder->file = (Writer){.buffer.allocator = *allocator};
    const HsimStatus status =
        embed_track ? hsim_bundle_write(world->def.track, &recorder->track, error) : HSIM_OK;
    if (status != HSIM_OK)
        return status;

    const char *name = world->def.track->info.def.name;
    hsim_write_span(&recorder->names, HSIM_VERSION, strlen(HSIM_VERSION));
    hsim_write_span(&recorder->names, name, name ? strlen(name) : 0);
    Ending *ending = &recorder->ending;
    ending->save = hsim_allocate(allocator, 1, recorder->save_size, NULL);
    ending->standings =
        hsim_allocate(allocator, world->def.max_bikes, sizeof *ending->standings, NULL);
    record_state(recorder, 0);
    check_health(recorder, hsim_timeline_start(&recorder->timeline, world, allocator));
    if (recorder->names.failed || !ending->save || !ending->standings)
        recorder->status = HSIM_ERROR_NO_MEMORY;
    return hsim_recorder_status(recorder, error);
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
    recorder->settings = (Settings){.track_hash = world->def.track->info.hash,
                                    .first_tick = hsim_world_tick(world),
                                    .def = world->def,
                                    .seed = world->state.world->seed};
    recorder->keyframe_interval = chosen.keyframe_interval > 0
                                      ? chosen.keyframe_interval
                                      : DEFAULT_KEYFRAME_INTERVAL_S * world->def.tick_rate;
    recorder->save_size = hsim_world_save_size(world);
    if (start(recorder, chosen.embed_track, error) != HSIM_OK) {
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
    hsim_buffer_free(&recorder->names.buffer);
    hsim_buffer_free(&recorder->track);
    hsim_buffer_free(&recorder->log.buffer);
    hsim_buffer_free(&recorder->hashes.buffer);
    hsim_buffer_free(&recorder->keyframes.buffer);
    hsim_buffer_free(&recorder->renamings.buffer);
    hsim_buffer_free(&recorder->file.buffer);
    hsim_timeline_free(&recorder->timeline);
    hsim_release(&allocator, recorder->ending.save);
    hsim_release(&allocator, recorder->ending.standings);
    hsim_release(&allocator, recorder);
}

HsimStatus hsim_recorder_status(const HsimRecorder *recorder, HsimError *error)
{
    if (!recorder)
        return fail_on_null(error, "recorder");
    if (recorder->status == HSIM_ERROR_LIMIT)
        return hsim_fail(error, HSIM_ERROR_LIMIT,
                         "recording stopped: wanted a replay of at most %zu bytes, found %" PRIu64,
                         HSIM_MAX_REPLAY_BYTES, hsim_recorder_file_bound(recorder));
    if (recorder->status != HSIM_OK)
        return hsim_fail(error, recorder->status, "recording stopped: out of memory");
    return HSIM_OK;
}

HsimStatus hsim_recorder_get_bytes(HsimRecorder *recorder, const void **bytes, size_t *size,
                                   HsimError *error)
{
    if (!bytes || !size)
        return fail_on_null(error, bytes ? "size" : "bytes");
    const HsimStatus status = hsim_recorder_status(recorder, error);
    if (status != HSIM_OK)
        return status;
    if (recorder->world)
        note_ending(recorder);
    hsim_recorder_write_file(recorder, hsim_timeline_place(&recorder->timeline));
    if (recorder->file.failed)
        return hsim_fail(error, HSIM_ERROR_NO_MEMORY, "out of memory: wanted %" PRIu64 " bytes",
                         hsim_recorder_file_bound(recorder));
    *bytes = recorder->file.buffer.data;
    *size = recorder->file.buffer.size;
    return HSIM_OK;
}
