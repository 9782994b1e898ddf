#include "ground/props.h"

#include "math/precise.h"

#define MIN_SIZE_M 0.05f
#define MIN_PIPE_RADIUS_M 0.2f
#define MIN_PIPE_HALF_LENGTH_M 0.1f
/* How far a facet of a sphere or a cylinder may sink below the curve: too little to feel. */
#define FACET_SAG_M 0.01f
#define MIN_SIDES 16
#define MAX_SIDES 128
/* The track format fixes this. */
#define PIPE_SIDES 24
#define BOX_TRIANGLES 12
/* The two cut edges of a halfpipe. */
#define LIP_TRIANGLES 4

typedef struct LatheRing {
    float radius, offset; /* The offset is along the axis. */
} LatheRing;

/* Every shape but the box is an outline turned about an axis. */
typedef struct Lathe {
    LatheRing rings[MAX_SIDES / 2 + 1];
    uint32_t ring_count;
    uint32_t sides;      /* Of a whole turn, from +X. */
    uint32_t first_side; /* Those before it are left out. */
    bool about_z;
} Lathe;

/* Exact at each quarter turn, so that seams close and poles are points. */
static SinCos turn(uint32_t step, uint32_t steps)
{
    const PreciseSinCos angle = hsim_sin_cos(TAU * step / steps);
    return (SinCos){snap_to_zero((float)angle.sin), snap_to_zero((float)angle.cos)};
}

/* A multiple of four, so that the shape reaches its full radius along each axis. */
static uint32_t sides_for(float radius)
{
    const float wanted = PI_F * sqrtf(radius / (2.0f * FACET_SAG_M));
    return ((uint32_t)clamp_f(wanted + 1.0f, MIN_SIDES, MAX_SIDES) + 3) / 4 * 4;
}

static Lathe sphere_lathe(float radius)
{
    Lathe lathe = {.sides = sides_for(radius)};
    lathe.ring_count = lathe.sides / 2 + 1;
    for (uint32_t i = 0; i < lathe.ring_count; i++) {
        const SinCos angle = turn(i, lathe.sides);
        lathe.rings[i] = (LatheRing){radius * angle.sin, radius * angle.cos};
    }
    return lathe;
}

HsimVec3 hsim_prop_size(const HsimProp *prop)
{
    const HsimVec3 given = prop->size;
    const HsimVec3 raised = vec_max(given, (HsimVec3){MIN_SIZE_M, MIN_SIZE_M, MIN_SIZE_M});
    if (prop->shape == HSIM_PROP_BOX)
        return raised;
    if (prop->shape == HSIM_PROP_SPHERE)
        return (HsimVec3){raised.x, given.y, given.z};
    if (prop->shape == HSIM_PROP_CYLINDER)
        return (HsimVec3){raised.x, raised.y, given.z};
    const float outer = max_f(given.x, MIN_PIPE_RADIUS_M);
    return (HsimVec3){outer, max_f(given.y, MIN_PIPE_HALF_LENGTH_M),
                      min_f(raised.z, outer - MIN_SIZE_M)};
}

static Lathe pipe_lathe(HsimVec3 size, bool lower_half)
{
    const float outer = size.x, half = size.y, inner = outer - size.z;
    return (Lathe){
        .rings = {{outer, -half}, {outer, half}, {inner, half}, {inner, -half}, {outer, -half}},
        .ring_count = 5,
        .sides = PIPE_SIDES,
        .first_side = lower_half ? PIPE_SIDES / 2 : 0,
        .about_z = true,
    };
}

static Lathe lathe_of(const HsimProp *prop)
{
    const HsimVec3 size = hsim_prop_size(prop);
    const float radius = size.x, half = size.y;
    if (prop->shape == HSIM_PROP_SPHERE)
        return sphere_lathe(radius);
    if (prop->shape == HSIM_PROP_CYLINDER)
        return (Lathe){.rings = {{0.0f, half}, {radius, half}, {radius, -half}, {0.0f, -half}},
                       .ring_count = 4,
                       .sides = sides_for(radius)};
    return pipe_lathe(size, prop->shape == HSIM_PROP_HALFPIPE);
}

uint32_t hsim_prop_triangle_count(const HsimProp *prop)
{
    if (prop->shape == HSIM_PROP_BOX)
        return BOX_TRIANGLES;
    const Lathe lathe = lathe_of(prop);
    uint32_t per_side = 0;
    for (uint32_t i = 1; i < lathe.ring_count; i++)
        per_side +=
            (lathe.rings[i - 1].radius > 0.0f ? 1u : 0u) + (lathe.rings[i].radius > 0.0f ? 1u : 0u);
    return per_side * (lathe.sides - lathe.first_side) + (lathe.first_side ? LIP_TRIANGLES : 0);
}

static HsimVec3 lathe_point(const Lathe *lathe, uint32_t ring, SinCos angle)
{
    const LatheRing at = lathe->rings[ring];
    if (lathe->about_z)
        return (HsimVec3){at.radius * angle.cos, at.radius * angle.sin, at.offset};
    return (HsimVec3){at.radius * angle.cos, at.offset, at.radius * angle.sin};
}

/* The corners go round the quad. Returns the next free triangle. */
static Triangle *add_quad(Triangle *next, const HsimVec3 corners[4], bool inside_out)
{
    next[0] = (Triangle){.corners = {corners[0], corners[1], corners[2]}, .inside_out = inside_out};
    next[1] = (Triangle){.corners = {corners[0], corners[2], corners[3]}, .inside_out = inside_out};
    return next + 2;
}

static Triangle *add_side(Triangle *next, const Lathe *lathe, SinCos from, SinCos to)
{
    for (uint32_t i = 1; i < lathe->ring_count; i++) {
        const HsimVec3 start = lathe_point(lathe, i - 1, from);
        const HsimVec3 across = lathe_point(lathe, i, to);
        if (lathe->rings[i - 1].radius > 0.0f)
            *next++ = (Triangle){.corners = {start, lathe_point(lathe, i - 1, to), across}};
        if (lathe->rings[i].radius > 0.0f)
            *next++ = (Triangle){.corners = {start, across, lathe_point(lathe, i, from)}};
    }
    return next;
}

static Triangle *add_lip(Triangle *next, const Lathe *lathe, SinCos angle, bool inside_out)
{
    HsimVec3 corners[4];
    for (uint32_t i = 0; i < 4; i++)
        corners[i] = lathe_point(lathe, i, angle);
    return add_quad(next, corners, inside_out);
}

static void add_box(Triangle *next, HsimVec3 half)
{
    /* Bits 0, 1 and 2 of a corner's number say which way it lies along X, Y and Z. */
    static const uint8_t FACES[6][4] = {{0, 2, 6, 4}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                        {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}};
    static const bool INSIDE_OUT[6] = {true, false, false, true, true, false};
    for (uint32_t face = 0; face < COUNT_OF(FACES); face++) {
        HsimVec3 corners[4];
        for (uint32_t i = 0; i < 4; i++) {
            const uint32_t corner = FACES[face][i];
            corners[i] = (HsimVec3){corner & 1 ? half.x : -half.x, corner & 2 ? half.y : -half.y,
                                    corner & 4 ? half.z : -half.z};
        }
        next = add_quad(next, corners, INSIDE_OUT[face]);
    }
}

void hsim_prop_tessellate(const HsimProp *prop, Triangle *triangles)
{
    if (prop->shape == HSIM_PROP_BOX) {
        add_box(triangles, hsim_prop_size(prop));
        return;
    }
    const Lathe lathe = lathe_of(prop);
    const SinCos start = turn(lathe.first_side, lathe.sides);
    SinCos from = start;
    for (uint32_t side = lathe.first_side; side < lathe.sides; side++) {
        const SinCos to = turn(side + 1, lathe.sides);
        triangles = add_side(triangles, &lathe, from, to);
        from = to;
    }
    if (lathe.first_side)
        add_lip(add_lip(triangles, &lathe, start, false), &lathe, from, true);
}
