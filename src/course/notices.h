/* What the maker of a track should know, gathered while it is made. */
#ifndef HSIM_COURSE_NOTICES_H
#define HSIM_COURSE_NOTICES_H

#include "base/arena.h"
#include "base/error.h"

typedef struct Notices {
    Buffer list; /* Of HsimNotice. */
    Arena text;
    uint32_t counts[HSIM_NOTICE_CLAMPED + 1]; /* By kind. */
} Notices;

Notices hsim_notices_empty(const HsimAllocator *allocator);
void hsim_notices_free(Notices *notices);

/* Keeps the first hundred of each kind, and then one to say that there are more. */
PRINTF_LIKE(4, 5)
HsimStatus hsim_notices_add(Notices *notices, HsimNoticeKind kind, HsimError *error,
                            const char *format, ...);

/* Whether one more would be kept, for when it is costly to word. */
bool hsim_notices_have_room(const Notices *notices, HsimNoticeKind kind);

static inline uint32_t notice_count(const Notices *notices)
{
    return (uint32_t)(notices->list.size / sizeof(HsimNotice));
}

#endif
