/* Grouping the broad phase's pairs into islands, which can be solved apart from each other. */
#ifndef HSIM_COLLISION_ISLAND_H
#define HSIM_COLLISION_ISLAND_H

#include "collision/broad_phase.h"

/* The bodies that are in some pair, island by island. */
typedef struct IslandList {
    uint32_t count;
    uint16_t starts[HSIM_MAX_BIKES / 2 + 1]; /* Of each island in `bodies`, then their end. */
    uint8_t bodies[HSIM_MAX_BIKES];
} IslandList;

/* The order within an island follows from the bodies' states, and not from their indices. */
void hsim_islands_find(const BroadPhase *phase, const Body *bodies, IslandList *islands);

/* Writes the pairs among one island's `members`, as indices into that array, and returns how many
 * there are. */
uint32_t hsim_island_list_pairs(const BroadPhase *phase, const uint8_t *members, uint32_t count,
                                BodyPair *pairs);

#endif
