#include "surface/footprint.h"

#define MIN_HALF_SIZE_M 0.05f
#define MAX_HALF_SIZE_M 10.0f
#define MAX_REACH_M (2.0f * MAX_HALF_SIZE_M)
#define PROBE_LIMIT_M (HSIM_WORLD_LIMIT_M + 2.0f * MAX_REACH_M)

static const Field FOOTPRINT[] = {
    FIELD(HsimFootprint, half_length, MIN_HALF_SIZE_M, MAX_HALF_SIZE_M, .initial = 0.8),
    FIELD(HsimFootprint, half_width, MIN_HALF_SIZE_M, MAX_HALF_SIZE_M, .initial = 0.4),
    FIELD(HsimFootprint, reach_time, 0, 1, .initial = 0.05),
    FIELD(HsimFootprint, reach_max, 0, MAX_HALF_SIZE_M, .initial = 1.4),
    /* The default hides a bump that lasts one tick, and keeps a wave's face. */
    FIELD(HsimFootprint, filter_time, 0, 10, .initial = 0.05),
    FIELD(HsimFootprint, mode, 0, HSIM_FOOTPRINT_CENTRE_ONLY,
          .initial = HSIM_FOOTPRINT_FOUR_PROBES),
};
const FieldTable hsim_footprint_fields = DEF_TABLE(HsimFootprint, FOOTPRINT, "hsim_footprint()");

HsimFootprint hsim_footprint(void)
{
    HsimFootprint footprint = {0};
    hsim_fields_set_defaults(&hsim_footprint_fields, &footprint);
    return footprint;
}

static const Field PROBE[] = {
    FIELD(HsimProbe, x, -PROBE_LIMIT_M, PROBE_LIMIT_M),
    FIELD(HsimProbe, z, -PROBE_LIMIT_M, PROBE_LIMIT_M),
    FIELD(HsimProbe, height, -FLT_MAX, FLT_MAX),
    FIELD(HsimProbe, rate, -FLT_MAX, FLT_MAX),
    FIELD(HsimProbe, source, 0, HSIM_SOURCE_LEDGE),
};
static const FieldTable PROBE_FIELDS = FIELD_TABLE(HsimProbe, PROBE);

static const Field SAMPLE[] = {
    FIELD_NESTED_ARRAY(HsimFootprintSample, probes, PROBE_FIELDS),
    FIELD(HsimFootprintSample, reach, 0, MAX_REACH_M),
    FIELD(HsimFootprintSample, height, -FLT_MAX, FLT_MAX),
    FIELD(HsimFootprintSample, rate, -FLT_MAX, FLT_MAX),
    FIELD(HsimFootprintSample, slope_forward, -MAX_SLOPE, MAX_SLOPE),
    FIELD(HsimFootprintSample, slope_starboard, -MAX_SLOPE, MAX_SLOPE),
    FIELD(HsimFootprintSample, grip, 0, WATER_GRIP),
    FIELD(HsimFootprintSample, material, 0, HSIM_MATERIAL_COUNT - 1),
};
const FieldTable hsim_footprint_sample_fields = FIELD_TABLE(HsimFootprintSample, SAMPLE);
