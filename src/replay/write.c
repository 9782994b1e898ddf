/* Putting a recorder's sections together as a file. */
#include "replay/recorder.h"

/* Ample for the header, the tags, the settings and the race. */
#define FRAMING_BYTES 1024

uint64_t hsim_recorder_file_bound(const HsimRecorder *recorder)
{
    /* A stored standing is longer than its struct, but not twice as long. */
    const uint64_t standings = 2 * sizeof(HsimRaceProgress) * recorder->settings.def.max_bikes;
    return FRAMING_BYTES + standings + keyframe_size(recorder) + recorder->names.buffer.size +
           recorder->track.size + recorder->log.buffer.size + recorder->hashes.buffer.size +
           recorder->keyframes.buffer.size;
}

static size_t begin_section(Writer *file, Section section)
{
    hsim_write_bytes(file, hsim_section_tags[section], TAG_SIZE);
    return hsim_span_begin(file);
}

static void copy_section(Writer *file, Section section, const void *contents, size_t size)
{
    hsim_write_bytes(file, hsim_section_tags[section], TAG_SIZE);
    hsim_write_span(file, contents, size);
}

static void write_settings(Writer *file, const HsimRecorder *recorder)
{
    const size_t begun = begin_section(file, SECTION_SETTINGS);
    hsim_write_record(file, &hsim_settings_fields, &recorder->settings);
    hsim_write_bytes(file, recorder->names.buffer.data, recorder->names.buffer.size);
    hsim_span_end(file, begun);
}

/* Here and in the keyframes, the ending takes the place of the last tick's own state. */
static void write_hashes(Writer *file, const HsimRecorder *recorder, uint32_t steps)
{
    const size_t begun = begin_section(file, SECTION_HASHES);
    hsim_write_bytes(file, recorder->hashes.buffer.data, steps * sizeof(uint64_t));
    hsim_write_u64(file, recorder->ending.hash);
    hsim_span_end(file, begun);
}

static void write_keyframes(Writer *file, const HsimRecorder *recorder, uint32_t steps)
{
    const size_t begun = begin_section(file, SECTION_KEYFRAMES);
    hsim_write_bytes(file, recorder->keyframes.buffer.data,
                     keyframes_size(recorder, steps > 0 ? steps - 1 : 0));
    hsim_write_u64(file, recorder->settings.last_tick);
    hsim_write_span(file, recorder->ending.save, recorder->save_size);
    hsim_span_end(file, begun);
}

static void write_results(Writer *file, const Ending *ending)
{
    const size_t begun = begin_section(file, SECTION_RESULTS);
    hsim_write_record(file, &hsim_race_state_fields, &ending->race);
    hsim_write_u32(file, ending->standing_count);
    for (uint32_t i = 0; i < ending->standing_count; i++)
        hsim_write_record(file, &hsim_progress_fields, &ending->standings[i]);
    hsim_span_end(file, begun);
}

static void seal(Buffer *file)
{
    ReplayHeader header = {.format_version = REPLAY_FORMAT_VERSION,
                           .behaviour_version = HSIM_BEHAVIOUR_VERSION,
                           .size = file->size};
    memcpy(header.magic, HSIM_REPLAY_MAGIC, sizeof header.magic);
    memcpy(file->data, &header, sizeof header);
    header.checksum = hsim_replay_checksum(file->data, file->size);
    memcpy(file->data, &header, sizeof header);
}

void hsim_recorder_write_file(HsimRecorder *recorder, Place end)
{
    Writer *file = &recorder->file;
    file->buffer.size = 0;
    file->failed = hsim_buffer_reserve(&file->buffer, (size_t)hsim_recorder_file_bound(recorder),
                                       NULL) != HSIM_OK;
    recorder->settings.last_tick = recorder->settings.first_tick + end.steps;

    hsim_write_room(file, sizeof(ReplayHeader));
    write_settings(file, recorder);
    if (recorder->track.size > 0)
        copy_section(file, SECTION_TRACK, recorder->track.data, recorder->track.size);
    copy_section(file, SECTION_COMMANDS, recorder->log.buffer.data, end.log_size);
    write_hashes(file, recorder, end.steps);
    write_keyframes(file, recorder, end.steps);
    write_results(file, &recorder->ending);
    if (!file->failed)
        seal(&file->buffer);
}
