/* The events of one call of the step, in a list of fixed size. */
#ifndef HSIM_EVENTS_EVENT_LOG_H
#define HSIM_EVENTS_EVENT_LOG_H

#include <hoversim.h>

typedef enum EventRank {
    EVENT_RANK_CONTACT,
    EVENT_RANK_RIDE,
    EVENT_RANK_RACE,
    EVENT_RANK_COUNT
} EventRank;

typedef struct EventLog {
    HsimEvent *items;
    uint32_t count, capacity;
    uint32_t count_by_rank[EVENT_RANK_COUNT];
    uint64_t dropped;
    uint64_t tick; /* Stamped on each event as it is added. */
} EventLog;

void hsim_event_log_clear(EventLog *log);

/* When the list is full, the newest event of the lowest rank makes way, or else this is dropped. */
void hsim_event_log_add(EventLog *log, HsimEvent event);

#endif
