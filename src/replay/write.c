#include "replay/write.h"

/* Ample for the header, the tags, the settings and the race. */
#define FRAMING_BYTES 1024

uint64_t hsim_recording_overhead(const Recording *recording)
{
    /* A stored standing is longer than its struct, but not twice as long. */
    const uint64_t standings = 2 * sizeof(HsimRaceProgress) * recording->settings.def.max_bikes;
    return FRAMING_BYTES + NAMING_FILE_SIZE + standings + recording->names.buffer.size +
           recording->track.size + KEYFRAME_HEADER_SIZE + recording->journal.save_size;
}

static void write_settings(Writer *file, const Recording *recording)
{
    ReplaySettings settings = recording->settings;
    settings.last_tick = settings.first_tick + recording->journal.end.ticks - 1;
    hsim_write_record(file, &hsim_replay_settings_fields, &settings);
    hsim_write_bytes(file, recording->names.buffer.data, recording->names.buffer.size);
}

static void write_track(Writer *file, const Recording *recording)
{
    hsim_write_bytes(file, recording->track.data, recording->track.size);
}

/* The bytes of the entry that `cursor` has just passed. */
static const void *bytes_of(const Buffer *entries, const JournalCursor *cursor, JournalEntry entry)
{
    return (const uint8_t *)entries->data + cursor->offset - entry.size;
}

static void write_commands(Writer *file, const Recording *recording)
{
    const Buffer *entries = &recording->journal.entries.buffer;
    HsimBikeId named[HSIM_MAX_BIKES] = {0};
    JournalCursor cursor = {0};
    journal_next(entries, &cursor); /* No tick leads to the starting state. */
    while (cursor.offset < entries->size) {
        const JournalEntry entry = journal_next(entries, &cursor);
        const uint32_t slot = slot_of(entry.bike);
        if (entry.kind == ENTRY_TICK) {
            hsim_write_u8(file, LOG_TICK);
        } else if (entry.kind == HSIM_COMMAND_SET_INTENT && slot < SHORT_INTENT_SLOTS &&
                   named[slot] == entry.bike) {
            ASSERT(entry.size == sizeof(HsimPackedIntent));
            uint8_t *room = hsim_write_room(file, 1 + sizeof(HsimPackedIntent));
            room[0] = (uint8_t)(LOG_INTENT + slot);
            memcpy(room + 1, bytes_of(entries, &cursor, entry), sizeof(HsimPackedIntent));
        } else {
            hsim_write_u8(file, LOG_COMMAND);
            hsim_write_u8(file, (uint8_t)entry.kind);
            hsim_write_u32(file, entry.bike);
            hsim_write_span(file, bytes_of(entries, &cursor, entry), entry.size);
            if (entry.bike != 0)
                named[slot] = entry.bike;
        }
    }
}

/* Here and in the keyframes, the final state takes the place of the last tick's own. */
static void write_hashes(Writer *file, const Recording *recording)
{
    const Journal *journal = &recording->journal;
    for (JournalCursor cursor = {0}; cursor.ticks + 1 < journal->end.ticks;) {
        const JournalEntry entry = journal_next(&journal->entries.buffer, &cursor);
        if (entry.kind == ENTRY_TICK)
            hsim_write_u64(file, entry.hash);
    }
    hsim_write_u64(file, recording->final.hash);
}

static void write_keyframes(Writer *file, const Recording *recording)
{
    const Journal *journal = &recording->journal;
    const Buffer *entries = &journal->entries.buffer;
    JournalCursor cursor = {0};
    do {
        const JournalEntry entry = journal_next(entries, &cursor);
        if (entry.kind == ENTRY_TICK && entry.size > 0) {
            hsim_write_u64(file, journal->first_tick + cursor.ticks - 1);
            hsim_write_span(file, bytes_of(entries, &cursor, entry), entry.size);
        }
    } while (cursor.ticks + 1 < journal->end.ticks);
    hsim_write_u64(file, journal->first_tick + journal->end.ticks - 1);
    hsim_write_span(file, recording->final.save, journal->save_size);
}

static void write_results(Writer *file, const Recording *recording)
{
    const FinalState *final = &recording->final;
    hsim_write_record(file, &hsim_race_state_fields, &final->race);
    hsim_write_u32(file, final->standing_count);
    for (uint32_t i = 0; i < final->standing_count; i++)
        hsim_write_record(file, &hsim_progress_fields, &final->standings[i]);
}

static void write_header(Buffer *file)
{
    ReplayHeader header = {.format_version = REPLAY_FORMAT_VERSION,
                           .behaviour_version = HSIM_BEHAVIOUR_VERSION,
                           .size = file->size};
    memcpy(header.magic, HSIM_REPLAY_MAGIC, sizeof header.magic);
    memcpy(file->data, &header, sizeof header);
    header.checksum = hsim_replay_checksum(file->data, file->size);
    memcpy(file->data, &header, sizeof header);
}

void hsim_recording_write(const Recording *recording, Writer *file)
{
    static void (*const WRITERS[SECTION_COUNT])(Writer *, const Recording *) = {
        [SECTION_SETTINGS] = write_settings,   [SECTION_TRACK] = write_track,
        [SECTION_COMMANDS] = write_commands,   [SECTION_HASHES] = write_hashes,
        [SECTION_KEYFRAMES] = write_keyframes, [SECTION_RESULTS] = write_results,
    };
    file->buffer.size = 0;
    hsim_write_room(file, sizeof(ReplayHeader));
    for (uint32_t section = 0; section < SECTION_COUNT; section++) {
        if (section == SECTION_TRACK && recording->track.size == 0)
            continue;
        hsim_write_bytes(file, hsim_section_tags[section], TAG_SIZE);
        const size_t begun = hsim_span_begin(file);
        WRITERS[section](file, recording);
        hsim_span_end(file, begun);
    }
    ASSERT(!file->failed);
    ASSERT(file->buffer.size <=
           hsim_recording_overhead(recording) + recording->journal.end.file_size);
    write_header(&file->buffer);
}
