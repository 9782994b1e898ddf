/* The order in which footprints are sampled. A vector of probes pays for every zone, shore and ring
 * that any one of them is in, so bikes are taken along a Z-order curve, which keeps neighbours
 * together. */
#include "surface/footprint.h"

/* Fewer queries than this fill too few vectors to gain. */
#define MIN_SORTED_QUERIES 8
#define ORDER_CELL_M 2.0f
/* The curve starts again after this many bits of cells on either axis. */
#define ORDER_CELL_BITS 11

/* The bits of a coordinate's cell, with a zero after each. */
static uint32_t spread_cell(float coordinate)
{
    const float cell = (coordinate + HSIM_WORLD_LIMIT_M) * (1.0f / ORDER_CELL_M);
    uint32_t bits = (uint32_t)(int32_t)cell % (1u << ORDER_CELL_BITS);
    bits = (bits | bits << 8) & 0x00ff00ffu;
    bits = (bits | bits << 4) & 0x0f0f0f0fu;
    bits = (bits | bits << 2) & 0x33333333u;
    return (bits | bits << 1) & 0x55555555u;
}

void hsim_probes_rank(ProbeSet *probes, uint32_t count)
{
    ASSERT(count <= HSIM_MAX_BIKES);
    ProbeQuery *queries = probes->queries;
    probes->ranked_count = count;
    probes->ranks_age = 0;
    if (count < MIN_SORTED_QUERIES) {
        for (uint32_t i = 0; i < count; i++)
            queries[i].rank = i;
        return;
    }
    int32_t keys[HSIM_MAX_BIKES]; /* Each ends in its index, so no two are equal. */
    for (uint32_t i = 0; i < count; i++) {
        const HsimVec3 at = queries[i].position;
        keys[i] = (int32_t)((spread_cell(at.z) << 1 | spread_cell(at.x)) * HSIM_MAX_BIKES + i);
    }
    /* Counting the lesser keys takes no branch, so it is quicker than a sort. */
    for (uint32_t i = 0; i < count; i++) {
        uint32_t rank = 0;
        for (uint32_t other = 0; other < count; other++)
            rank += keys[other] < keys[i];
        queries[i].rank = rank;
    }
}
