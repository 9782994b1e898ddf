/* Finding the bikes that may touch during a tick, and sorting them into huddles. */
#ifndef HSIM_BIKE_CONTACT_SEARCH_H
#define HSIM_BIKE_CONTACT_SEARCH_H

#include "bike/contact.h"

/* What the move has made of one bike so far. */
typedef struct Path {
    HsimVec3 end, velocity;
    HsimVec3 free_travel; /* Over the tick, with nothing in its way. */
    float leeway;         /* More than it has been from that line. It only grows during a tick. */
    Impact impact;        /* On the ground. */
} Path;

/* Bikes are named by their places in the fleet's roster. */
typedef struct Search Search;

Search *hsim_search_create(uint32_t max_bikes, const HsimAllocator *allocator, HsimError *error);
void hsim_search_destroy(Search *search, const HsimAllocator *allocator);

/* Forgets all links, and all that it knew of the bikes. */
void hsim_search_begin(Search *search);

/* Links each two bikes whose paths may touch, and says whether any link is new. */
bool hsim_search_link(Search *search, const BikePool *pool, const Path *paths);

/* The bikes that have links, huddle by huddle. */
typedef struct Lineup {
    uint32_t huddle_count;
    uint16_t starts[HSIM_MAX_BIKES / 2 + 1]; /* Of each huddle in `bikes`, then their end. */
    uint8_t bikes[HSIM_MAX_BIKES];
} Lineup;

/* Within a huddle the order follows from the bikes' states, and so owes nothing to their slots. */
void hsim_search_line_up(const Search *search, const BikePool *pool, Lineup *lineup);

/* Writes the links among one huddle's bikes, in order, and returns how many there are. */
uint32_t hsim_search_list_pairs(const Search *search, const uint8_t *bikes, uint32_t count,
                                Pair *pairs);

#endif
