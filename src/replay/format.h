/* The bytes of a replay, which docs/formats.md sets out. */
#ifndef HSIM_REPLAY_FORMAT_H
#define HSIM_REPLAY_FORMAT_H

#include "schema/wire.h"

/* Raised only by a change that an older reader could not skip. */
#define REPLAY_FORMAT_VERSION 1

typedef struct ReplayHeader {
    char magic[8];
    uint64_t checksum; /* XXH3 of all that follows it. */
    uint32_t format_version, behaviour_version;
    uint64_t size; /* Of the whole file. */
} ReplayHeader;

/* Of a file of at least a header's size. */
uint64_t hsim_replay_checksum(const void *file, size_t size);

/* Each is a tag and a span. A reader skips a tag that it does not know. */
typedef enum ReplaySection {
    SECTION_SETTINGS,
    SECTION_TRACK,
    SECTION_COMMANDS,
    SECTION_HASHES,
    SECTION_KEYFRAMES,
    SECTION_RESULTS,
    SECTION_COUNT
} ReplaySection;

#define TAG_SIZE 4
extern const char hsim_section_tags[SECTION_COUNT][TAG_SIZE + 1];

typedef struct ReplaySettings {
    uint64_t track_hash;
    uint64_t first_tick, last_tick;
    HsimWorldDef def; /* What a reset goes back to. */
    uint64_t seed;    /* In force at the first tick. */
    uint64_t track_extended_hash;
} ReplaySettings;

extern const FieldTable hsim_replay_settings_fields, hsim_race_state_fields, hsim_progress_fields;

/* The first byte of each entry in SECTION_COMMANDS. */
typedef enum LogOpcode {
    LOG_TICK,
    LOG_COMMAND, /* A kind as a byte, a bike, and a span. */
    /* Plus a slot: a packed intent, for the bike that a LOG_COMMAND last named in that slot. */
    LOG_INTENT = 128
} LogOpcode;

#define SHORT_INTENT_SLOTS 128
/* What follows LOG_COMMAND, up to the arguments: the kind, the bike and the span's length. */
#define COMMAND_HEADER_SIZE (sizeof(uint8_t) + sizeof(HsimBikeId) + sizeof(uint32_t))
/* What comes before the save in SECTION_KEYFRAMES: the tick and the span's length. */
#define KEYFRAME_HEADER_SIZE (sizeof(uint64_t) + sizeof(uint32_t))

/* A command's arguments, as a span. */
void hsim_write_arguments(Writer *writer, const HsimCommand *command);
/* `command` has its kind set and the rest zero. A restore is left pointing into `arguments`. */
void hsim_read_arguments(Reader arguments, HsimCommand *command);

#endif
