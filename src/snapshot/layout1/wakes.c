#include "snapshot/layout1/layout.h"

typedef struct Layout1Ring {
    float x;
    float z;
    float amplitude;
    float age;
} Layout1Ring;

static const Field RING_FIELDS[] = {
    FIELD(Layout1Ring, x, -10000, 10000),
    FIELD(Layout1Ring, z, -10000, 10000),
    FIELD(Layout1Ring, amplitude, 0, 0.45f),
    FIELD(Layout1Ring, age, 0, 3.5),
};
static const FieldTable RING = FIELD_TABLE(Layout1Ring, RING_FIELDS);

typedef struct Layout1Splashes {
    Layout1Ring rings[12];
} Layout1Splashes;

static const Field SPLASHES_FIELDS[] = {
    FIELD_NESTED_ARRAY(Layout1Splashes, rings, RING),
};
static const FieldTable SPLASHES = FIELD_TABLE(Layout1Splashes, SPLASHES_FIELDS);

typedef struct Layout1Trail {
    float x[16];
    float z[16];
    float arc[16];
    float age[16];
    float strength[16];
    float velocity_x;
    float velocity_z;
    float weight;
    uint32_t point_count;
} Layout1Trail;

static const Field TRAIL_FIELDS[] = {
    FIELD_ARRAY(Layout1Trail, x, -10000, 10000), FIELD_ARRAY(Layout1Trail, z, -10000, 10000),
    FIELD_ARRAY(Layout1Trail, arc, 0, 640),      FIELD_ARRAY(Layout1Trail, age, 0, 3600),
    FIELD_ARRAY(Layout1Trail, strength, 0, 1),   FIELD(Layout1Trail, velocity_x, -500, 500),
    FIELD(Layout1Trail, velocity_z, -500, 500),  FIELD(Layout1Trail, weight, 0, 1),
    FIELD(Layout1Trail, point_count, 0, 16),
};
static const FieldTable TRAIL = FIELD_TABLE(Layout1Trail, TRAIL_FIELDS);

/* Layout 1 kept the oldest point first, and laid no crumbs under a jump. */
static void convert_trail(const Migration *migration, const void *row, uint32_t slot)
{
    Layout1Trail old;
    memcpy(&old, row, sizeof old);
    HsimTrailPoint points[COUNT_OF(old.x) + 1];
    uint32_t count = 0;
    for (; old.point_count >= 2 && count < old.point_count; count++)
        points[count] = (HsimTrailPoint){old.x[count], old.z[count], .age = old.age[count],
                                         .strength = old.strength[count]};
    if (count > 0 && old.weight == 0.0f) {
        const HsimVec3 in_air = migration->state.bikes[slot].pose.position;
        points[count++] = (HsimTrailPoint){.x = in_air.x, .z = in_air.z};
    }
    Trail trail = hsim_trail_along(points, count);
    trail.velocity_x = old.velocity_x;
    trail.velocity_z = old.velocity_z;
    trail.weight = old.weight;
    migration->state.trails[slot] = trail;
}

const Table hsim_layout1_splashes = {"splashes", &SPLASHES, TABLE_SINGLE, HSIM_PART_WAKES, NULL};
const Table hsim_layout1_trails = {"trails", &TRAIL, TABLE_PER_BIKE, HSIM_PART_WAKES,
                                   convert_trail};
