/* Reading footprints. The probes of many bikes go through the water kernels together, in stages,
 * so that wakes can be laid once the waves are known. */
#ifndef HSIM_SURFACE_FOOTPRINT_H
#define HSIM_SURFACE_FOOTPRINT_H

#include "schema/fields.h"
#include "surface/surface.h"

/* A rise per metre beyond this is a wall, however it was measured. */
#define MAX_SLOPE 100.0f

extern const FieldTable hsim_footprint_fields, hsim_footprint_sample_fields;

/* The position and heading at which one footprint is read. */
typedef struct ProbeQuery {
    const HsimFootprint *footprint;
    HsimFootprintSample *sample; /* Where its reading goes. */
    HsimVec3 position;
    SinCos heading;
    float speed;
    float slope_forward, slope_starboard; /* Of the step before. */
    int32_t owner;
    uint32_t rank; /* Its place in the order of sampling. A set has each from 0 up, once. */
} ProbeQuery;

/* The floats that one query takes in a ProbeSet: six arrays of its probes, and the water's scratch.
 */
#define PROBE_FLOATS ((size_t)(6 + WATER_SCRATCH_FLOATS) * HSIM_PROBE_COUNT)

/* The caller allocates the first three arrays, with room for as many queries as it will make, and
 * zeroes the rest. */
typedef struct ProbeSet {
    ProbeQuery *queries;
    float *floats;   /* PROBE_FLOATS each. */
    int32_t *owners; /* HSIM_PROBE_COUNT each. */
    uint32_t count;
    WaterPoints water;
    uint32_t ranked_count, ranks_age; /* The age is in ticks. */
} ProbeSet;

/* Ranks the first `count` queries, so that neighbours are sampled together. */
void hsim_probes_rank(ProbeSet *probes, uint32_t count);
/* Puts the probes of the first `count` queries in place. */
void hsim_probes_place(ProbeSet *probes, uint32_t count);
/* Reads the wakeless sea under them. */
void hsim_probes_sample_waves(const ProbeSet *probes, const Surface *surface);
void hsim_probes_add_wakes(const ProbeSet *probes, const Surface *surface);
/* Brings in the ground, under the roof rule and the ledge rule, and fills each query's sample. */
void hsim_probes_read(const ProbeSet *probes, const Surface *surface);

/* Bikes take longer than this to part from their neighbours. */
#define TICKS_BETWEEN_RANKINGS 32

/* For a set that is sampled on every tick. Ranks change no result, so stale ones will do. */
static inline void probes_keep_ranked(ProbeSet *probes, uint32_t count)
{
    if (count != probes->ranked_count || ++probes->ranks_age == TICKS_BETWEEN_RANKINGS)
        hsim_probes_rank(probes, count);
}

/* The index of a query's first probe among the water's points. */
static inline size_t first_probe_of(const ProbeQuery *query)
{
    return (size_t)query->rank * HSIM_PROBE_COUNT;
}

/* The water under a query's centre, as far as it has been sampled. */
static inline float probes_centre_height(const ProbeSet *probes, uint32_t index)
{
    return probes->water.height[first_probe_of(&probes->queries[index]) + HSIM_PROBE_CENTRE];
}

#endif
