#include "replay/format.h"

#include "base/hash.h"
#include "world/world.h"

_Static_assert(sizeof(ReplayHeader) == 32, "the header has no padding");

const char hsim_section_tags[SECTION_COUNT][TAG_SIZE + 1] = {
    [SECTION_SETTINGS] = "INFO", [SECTION_TRACK] = "TRAK",     [SECTION_COMMANDS] = "CMDS",
    [SECTION_HASHES] = "HASH",   [SECTION_KEYFRAMES] = "KEYS", [SECTION_RESULTS] = "RSLT",
};

static const Field SETTINGS[] = {
    FIELD(ReplaySettings, track_hash, 0, UINT64_MAX),
    FIELD(ReplaySettings, first_tick, 0, HSIM_MAX_TICK),
    FIELD(ReplaySettings, last_tick, 0, UINT64_MAX),
    FIELD_NESTED(ReplaySettings, def, hsim_world_def_fields),
    FIELD(ReplaySettings, seed, 0, UINT64_MAX),
    FIELD(ReplaySettings, track_extended_hash, 0, UINT64_MAX, .since = 2),
};
const FieldTable hsim_replay_settings_fields = FIELD_TABLE(ReplaySettings, SETTINGS);

static const Field RACE_STATE[] = {
    FIELD(HsimRaceState, phase, HSIM_RACE_NONE, HSIM_RACE_TIMED_OUT),
    FIELD(HsimRaceState, laps, 0, UINT32_MAX),
    FIELD(HsimRaceState, entrants, 0, UINT32_MAX),
    FIELD(HsimRaceState, finishers, 0, UINT32_MAX),
    FIELD(HsimRaceState, time, -DBL_MAX, DBL_MAX),
    FIELD(HsimRaceState, time_limit, -DBL_MAX, DBL_MAX),
    FIELD_RESERVED(HsimRaceState),
};
const FieldTable hsim_race_state_fields = FIELD_TABLE(HsimRaceState, RACE_STATE);

static const Field PROGRESS[] = {
    FIELD(HsimRaceProgress, bike, 0, UINT32_MAX),
    FIELD(HsimRaceProgress, place, 0, UINT32_MAX),
    FIELD(HsimRaceProgress, lap, 0, UINT32_MAX),
    FIELD(HsimRaceProgress, next_gate, 0, UINT32_MAX),
    FIELD(HsimRaceProgress, gates_crossed, 0, UINT32_MAX),
    FIELD(HsimRaceProgress, rescues, 0, UINT32_MAX),
    FIELD(HsimRaceProgress, finished, 0, 1),
    FIELD(HsimRaceProgress, missed_gate, 0, 1),
    FIELD(HsimRaceProgress, distance, -DBL_MAX, DBL_MAX),
    FIELD(HsimRaceProgress, finish_time, -DBL_MAX, DBL_MAX),
    FIELD(HsimRaceProgress, last_lap, -DBL_MAX, DBL_MAX),
    FIELD(HsimRaceProgress, best_lap, -DBL_MAX, DBL_MAX),
    FIELD(HsimRaceProgress, time, -DBL_MAX, DBL_MAX, .since = 2),
    FIELD(HsimRaceProgress, timed_out, 0, 1, .since = 2),
    FIELD(HsimRaceProgress, wrong_way, 0, 1, .since = 2),
    FIELD(HsimRaceProgress, off_course, 0, 1, .since = 2),
    FIELD_RESERVED(HsimRaceProgress),
};
const FieldTable hsim_progress_fields = FIELD_TABLE(HsimRaceProgress, PROGRESS);

uint64_t hsim_replay_checksum(const void *file, size_t size)
{
    const size_t from = offsetof(ReplayHeader, format_version);
    return hash_bytes((const uint8_t *)file + from, size - from);
}
