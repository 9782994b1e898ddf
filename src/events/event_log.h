/* The events of one call of the step, in a list of fixed size. */
#ifndef HSIM_EVENTS_EVENT_LOG_H
#define HSIM_EVENTS_EVENT_LOG_H

#include <hoversim.h>

/* The least important first. */
typedef enum EventPriority {
    EVENT_PRIORITY_CONTACT,
    EVENT_PRIORITY_RIDE,
    EVENT_PRIORITY_RACE,
    EVENT_PRIORITY_FINISH,
    EVENT_PRIORITY_RACE_END,
    EVENT_PRIORITY_COUNT
} EventPriority;

typedef struct EventLog {
    HsimEvent *items;
    uint32_t count, capacity;
    uint32_t count_by_priority[EVENT_PRIORITY_COUNT];
    uint64_t dropped;
    uint64_t tick; /* Stamped on each event as it is added. */
} EventLog;

void hsim_event_log_clear(EventLog *log);

/* A full list drops the newest event of the lowest priority, which may be `event` itself. */
void hsim_event_log_add(EventLog *log, HsimEvent event);

#endif
