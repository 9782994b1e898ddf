#include "events/event_log.h"

#include <string.h>

const char *hsim_event_name(HsimEventKind kind)
{
    static const char *const NAMES[HSIM_EVENT_KIND_COUNT] = {
        [HSIM_EVENT_RACE_START] = "race_start",
        [HSIM_EVENT_GATE] = "gate",
        [HSIM_EVENT_MISSED_GATE] = "missed_gate",
        [HSIM_EVENT_LAP] = "lap",
        [HSIM_EVENT_FINISH] = "finish",
        [HSIM_EVENT_RACE_END] = "race_end",
        [HSIM_EVENT_RESCUE] = "rescue",
        [HSIM_EVENT_WORLD_LIMIT] = "world_limit",
        [HSIM_EVENT_TAKE_OFF] = "take_off",
        [HSIM_EVENT_LANDING] = "landing",
        [HSIM_EVENT_SPLASH] = "splash",
        [HSIM_EVENT_MINI_TURBO] = "mini_turbo",
        [HSIM_EVENT_PAD] = "pad",
        [HSIM_EVENT_GROUND_CONTACT] = "ground_contact",
        [HSIM_EVENT_BIKE_CONTACT] = "bike_contact",
    };
    return (size_t)kind < HSIM_EVENT_KIND_COUNT ? NAMES[kind] : NULL;
}

static EventRank rank_of(HsimEventKind kind)
{
    if (kind <= HSIM_EVENT_RESCUE)
        return EVENT_RANK_RACE;
    return kind < HSIM_EVENT_GROUND_CONTACT ? EVENT_RANK_RIDE : EVENT_RANK_CONTACT;
}

void hsim_event_log_clear(EventLog *log)
{
    *log = (EventLog){.items = log->items, .capacity = log->capacity};
}

static bool evict_below(EventLog *log, EventRank rank)
{
    EventRank lowest = EVENT_RANK_CONTACT;
    while (lowest < rank && log->count_by_rank[lowest] == 0)
        lowest++;
    if (lowest == rank)
        return false;
    uint32_t at = --log->count;
    while (rank_of(log->items[at].kind) != lowest)
        at--;
    memmove(&log->items[at], &log->items[at + 1], (log->count - at) * sizeof *log->items);
    log->count_by_rank[lowest]--;
    return true;
}

void hsim_event_log_add(EventLog *log, HsimEvent event)
{
    const EventRank rank = rank_of(event.kind);
    if (log->count == log->capacity) {
        log->dropped++;
        if (!evict_below(log, rank))
            return;
    }
    event.tick = log->tick;
    log->items[log->count++] = event;
    log->count_by_rank[rank]++;
}
