#include "replay/format.h"

#include "base/hash.h"

_Static_assert(sizeof(ReplayHeader) == 32, "the header has no padding");

const char hsim_section_tags[SECTION_COUNT][TAG_SIZE + 1] = {
    [SECTION_SETTINGS] = "INFO", [SECTION_TRACK] = "TRAK",     [SECTION_COMMANDS] = "CMDS",
    [SECTION_HASHES] = "HASH",   [SECTION_KEYFRAMES] = "KEYS", [SECTION_RESULTS] = "RSLT",
};

const Member hsim_settings_members[] = {
    MEMBER(Settings, track_hash),
    MEMBER(Settings, first_tick),
    MEMBER(Settings, last_tick),
    MEMBER(Settings, def.tick_rate),
    MEMBER(Settings, def.max_bikes),
    MEMBER(Settings, def.seed),
    MEMBER(Settings, def.start_tick),
    MEMBER(Settings, def.wakes),
    MEMBER(Settings, def.bike_contacts),
    MEMBER(Settings, seed),
    {0},
};

const Member hsim_race_members[] = {
    MEMBER(HsimRaceState, phase),
    MEMBER(HsimRaceState, laps),
    MEMBER(HsimRaceState, entrants),
    MEMBER(HsimRaceState, finishers),
    MEMBER(HsimRaceState, time),
    MEMBER(HsimRaceState, time_limit),
    {0},
};

const Member hsim_standing_members[] = {
    MEMBER(HsimRaceProgress, bike),
    MEMBER(HsimRaceProgress, place),
    MEMBER(HsimRaceProgress, lap),
    MEMBER(HsimRaceProgress, next_gate),
    MEMBER(HsimRaceProgress, gates_crossed),
    MEMBER(HsimRaceProgress, rescues),
    MEMBER(HsimRaceProgress, finished),
    MEMBER(HsimRaceProgress, missed_gate),
    MEMBER(HsimRaceProgress, distance),
    MEMBER(HsimRaceProgress, finish_time),
    MEMBER(HsimRaceProgress, last_lap),
    MEMBER(HsimRaceProgress, best_lap),
    {0},
};

uint64_t hsim_replay_checksum(const void *file, size_t size)
{
    const size_t from = offsetof(ReplayHeader, format_version);
    return hash_bytes((const uint8_t *)file + from, size - from);
}
