/* Reading footprints. The probes of many bikes go through the water kernels together, in three
 * calls, so that wakes can be laid between the first two. */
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
} ProbeQuery;

/* The floats that one query takes in a ProbeSet: six arrays of its probes, and the water's scratch.
 */
#define PROBE_FLOATS ((size_t)(6 + WATER_SCRATCH_FLOATS) * HSIM_PROBE_COUNT)

/* The caller allocates the first three arrays, with room for as many queries as it will make. */
typedef struct ProbeSet {
    ProbeQuery *queries;
    float *floats;   /* PROBE_FLOATS each. */
    int32_t *owners; /* HSIM_PROBE_COUNT each. */
    uint32_t count;
    WaterPoints water;
} ProbeSet;

/* Puts the probes of the first `count` queries in place and reads the wakeless sea under them. */
void hsim_probes_sample_waves(ProbeSet *probes, uint32_t count, const Surface *surface);
void hsim_probes_add_wakes(const ProbeSet *probes, const Surface *surface);
/* Brings in the ground, under the roof rule and the ledge rule, and fills each query's sample. */
void hsim_probes_read(const ProbeSet *probes, const Surface *surface);

/* The water under a query's centre, as far as it has been sampled. */
static inline float probes_centre_height(const ProbeSet *probes, uint32_t index)
{
    return probes->water.height[(size_t)index * HSIM_PROBE_COUNT + HSIM_PROBE_CENTRE];
}

#endif
