/* Which slots hold a bike. */
#ifndef HSIM_BASE_SLOT_LIST_H
#define HSIM_BASE_SLOT_LIST_H

#include <hoversim.h>

typedef struct SlotList {
    uint32_t count;
    uint8_t slots[HSIM_MAX_BIKES]; /* Ascending. */
} SlotList;

/* An id is a count of the bikes ever added, above a slot. */
#define SLOT_BITS 8
#define SLOT_MASK (HSIM_MAX_BIKES - 1)

static inline uint32_t slot_of(HsimBikeId bike)
{
    return bike & SLOT_MASK;
}

#endif
