/* The ground within a box or a capsule. */
#include "ground/walk.h"

LANES_INLINE uint32_t triangles_in_box(const Ground *ground, Leaf leaf, const Box *box)
{
    uint32_t bits = 0;
    for (uint32_t at = 0; at < FAN_OUT; at += LANE_COUNT)
        bits |= mask_bits(
                    corners_meet(load_corners(ground, leaf, at, 0, 0.0f), box->min.x, box->max.x) &
                    corners_meet(load_corners(ground, leaf, at, 1, 0.0f), box->min.y, box->max.y) &
                    corners_meet(load_corners(ground, leaf, at, 2, 0.0f), box->min.z, box->max.z))
                << at;
    return within_leaf(bits, leaf);
}

static bool is_near(const Ground *ground, const Box *box)
{
    Walk walk;
    start_walk(&walk, ground, box, MAX_START_CELLS);
    for (Leaf leaf; next_leaf(&walk, ground, box, &leaf);)
        if (triangles_in_box(ground, leaf, box))
            return true;
    return false;
}

typedef struct VecLanes {
    Lanes x, y, z;
} VecLanes;

LANES_INLINE Lanes dot_lanes(VecLanes a, VecLanes b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

LANES_INLINE Lanes squared_gap(VecLanes a, VecLanes b)
{
    const VecLanes gap = {a.x - b.x, a.y - b.y, a.z - b.z};
    return dot_lanes(gap, gap);
}

/* Every triangle that may come within `distance` of the capsule's axis: its plane does, and so does
 * a sphere around it. The first rules out a slope below the capsule, the second fine detail. */
LANES_INLINE uint32_t triangles_within(const Ground *ground, Leaf leaf, const Capsule *capsule,
                                       float distance)
{
    const HsimVec3 axis = capsule->half_axis;
    const VecLanes half = {lanes_of(axis.x), lanes_of(axis.y), lanes_of(axis.z)};
    const float per_squared_length = 1.0f / vec_dot(axis, axis);
    uint32_t bits = 0;
    for (uint32_t at = 0; at < FAN_OUT; at += LANE_COUNT) {
        const Corners x = load_corners(ground, leaf, at, 0, capsule->centre.x);
        const Corners y = load_corners(ground, leaf, at, 1, capsule->centre.y);
        const Corners z = load_corners(ground, leaf, at, 2, capsule->centre.z);
        const VecLanes normal = {lanes_load(leaf_row(ground, leaf, NORMAL_ROWS, 0) + at),
                                 lanes_load(leaf_row(ground, leaf, NORMAL_ROWS, 1) + at),
                                 lanes_load(leaf_row(ground, leaf, NORMAL_ROWS, 2) + at)};
        const VecLanes a = {x.a, y.a, z.a};
        const Lanes to_plane = lanes_abs(dot_lanes(normal, a)) - lanes_abs(dot_lanes(normal, half));

        const VecLanes middle = {(x.a + x.b + x.c) * (1.0f / 3.0f),
                                 (y.a + y.b + y.c) * (1.0f / 3.0f),
                                 (z.a + z.b + z.c) * (1.0f / 3.0f)};
        const Lanes radius = lanes_sqrt(lanes_max(
            squared_gap(middle, a), lanes_max(squared_gap(middle, (VecLanes){x.b, y.b, z.b}),
                                              squared_gap(middle, (VecLanes){x.c, y.c, z.c}))));
        const Lanes share = lanes_clamp(dot_lanes(middle, half) * per_squared_length, -1.0f, 1.0f);
        const VecLanes on_axis = {half.x * share, half.y * share, half.z * share};
        const Lanes to_sphere = lanes_sqrt(squared_gap(middle, on_axis)) - radius;
        /* An axis through a face counts as less than no distance from it. */
        bits |= mask_bits(MASK_OF(to_plane <= distance + MARGIN_M) &
                          MASK_OF(to_sphere <= max_f(distance, 0.0f) + MARGIN_M))
                << at;
    }
    return bits;
}

static Overlap overlap(const Ground *ground, const Capsule *capsule)
{
    const HsimVec3 half = capsule->half_axis;
    const float reach = capsule->radius + MARGIN_M;
    const Box box =
        box_widen((Box){capsule->centre, capsule->centre},
                  (HsimVec3){fabsf(half.x) + reach, fabsf(half.y) + reach, fabsf(half.z) + reach});
    Overlap deepest = {0};
    Walk walk;
    start_walk(&walk, ground, &box, 1);
    for (Leaf leaf; next_leaf(&walk, ground, &box, &leaf);) {
        uint32_t bits = triangles_in_box(ground, leaf, &box) &
                        triangles_within(ground, leaf, capsule, capsule->radius - deepest.depth);
        for (; bits; bits &= bits - 1) {
            const Triangle triangle = leaf_triangle(ground, leaf, lowest_bit(bits));
            hsim_capsule_meet_triangle(capsule, &triangle, &deepest);
        }
    }
    return deepest;
}

const VolumeKernels KERNEL_NAME(hsim_volume_kernels) = {is_near, overlap};
