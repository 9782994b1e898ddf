#include "events/event_log.h"

#include <string.h>

#include "base/common.h"

static const struct {
    const char *name;
    EventPriority priority;
} KINDS[HSIM_EVENT_KIND_COUNT] = {
    [HSIM_EVENT_RACE_START] = {"race_start", EVENT_PRIORITY_RACE},
    [HSIM_EVENT_GATE] = {"gate", EVENT_PRIORITY_RACE},
    [HSIM_EVENT_MISSED_GATE] = {"missed_gate", EVENT_PRIORITY_RACE},
    [HSIM_EVENT_LAP] = {"lap", EVENT_PRIORITY_RACE},
    [HSIM_EVENT_FINISH] = {"finish", EVENT_PRIORITY_FINISH},
    [HSIM_EVENT_RACE_END] = {"race_end", EVENT_PRIORITY_RACE_END},
    [HSIM_EVENT_RESCUE] = {"rescue", EVENT_PRIORITY_RACE},
    [HSIM_EVENT_WORLD_LIMIT] = {"world_limit", EVENT_PRIORITY_RIDE},
    [HSIM_EVENT_TAKE_OFF] = {"take_off", EVENT_PRIORITY_RIDE},
    [HSIM_EVENT_LANDING] = {"landing", EVENT_PRIORITY_RIDE},
    [HSIM_EVENT_SPLASH] = {"splash", EVENT_PRIORITY_RIDE},
    [HSIM_EVENT_MINI_TURBO] = {"mini_turbo", EVENT_PRIORITY_RIDE},
    [HSIM_EVENT_PAD] = {"pad", EVENT_PRIORITY_RIDE},
    [HSIM_EVENT_GROUND_CONTACT] = {"ground_contact", EVENT_PRIORITY_CONTACT},
    [HSIM_EVENT_BIKE_CONTACT] = {"bike_contact", EVENT_PRIORITY_CONTACT},
    [HSIM_EVENT_WRONG_WAY] = {"wrong_way", EVENT_PRIORITY_RACE},
    [HSIM_EVENT_OFF_COURSE] = {"off_course", EVENT_PRIORITY_RACE},
    [HSIM_EVENT_HOP] = {"hop", EVENT_PRIORITY_RIDE},
    [HSIM_EVENT_TRICK] = {"trick", EVENT_PRIORITY_RIDE},
    [HSIM_EVENT_KICK] = {"kick", EVENT_PRIORITY_RIDE},
    [HSIM_EVENT_SUBMERGE] = {"submerge", EVENT_PRIORITY_RIDE},
    [HSIM_EVENT_SURFACE] = {"surface", EVENT_PRIORITY_RIDE},
    [HSIM_EVENT_DRIFT_START] = {"drift_start", EVENT_PRIORITY_RIDE},
    [HSIM_EVENT_BOOST_START] = {"boost_start", EVENT_PRIORITY_RIDE},
};

const char *hsim_event_name(HsimEventKind kind)
{
    return (size_t)kind < HSIM_EVENT_KIND_COUNT ? KINDS[kind].name : NULL;
}

void hsim_event_log_clear(EventLog *log)
{
    *log = (EventLog){.items = log->items, .capacity = log->capacity};
}

/* Removes the newest event of the lowest priority, if that is below `priority`. */
static bool evict_below(EventLog *log, EventPriority priority)
{
    EventPriority lowest = EVENT_PRIORITY_CONTACT;
    while (lowest < priority && log->count_by_priority[lowest] == 0)
        lowest++;
    if (lowest == priority)
        return false;
    uint32_t at = --log->count;
    while (KINDS[log->items[at].kind].priority != lowest)
        at--;
    memmove(&log->items[at], &log->items[at + 1], (log->count - at) * sizeof *log->items);
    log->count_by_priority[lowest]--;
    return true;
}

void hsim_event_log_add(EventLog *log, HsimEvent event)
{
    ASSERT(hsim_event_name(event.kind) && log->count <= log->capacity);
    const EventPriority priority = KINDS[event.kind].priority;
    if (log->count == log->capacity) {
        log->dropped++;
        if (!evict_below(log, priority))
            return;
    }
    event.tick = log->tick;
    log->items[log->count++] = event;
    log->count_by_priority[priority]++;
}
