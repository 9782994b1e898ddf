/* The ground within a box or a capsule. */
#include "ground/traversal.h"

LANES_INLINE uint32_t triangles_in_box(const Ground *ground, BvhLeaf leaf, const Box *box)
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
    BvhTraversal traversal;
    start_traversal(&traversal, ground, box, MAX_START_CELLS);
    for (BvhLeaf leaf; next_leaf(&traversal, ground, box, &leaf);)
        if (triangles_in_box(ground, leaf, box))
            return true;
    return false;
}

LANES_INLINE Lanes dot_lanes(Vec3Lanes a, Vec3Lanes b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

LANES_INLINE Vec3Lanes sub_lanes(Vec3Lanes a, Vec3Lanes b)
{
    return (Vec3Lanes){a.x - b.x, a.y - b.y, a.z - b.z};
}

LANES_INLINE Vec3Lanes lanes_of_vec(HsimVec3 v)
{
    return (Vec3Lanes){lanes_of(v.x), lanes_of(v.y), lanes_of(v.z)};
}

LANES_INLINE Vec3Lanes load_vector(const Ground *ground, BvhLeaf leaf, uint32_t at, uint32_t vector)
{
    return (Vec3Lanes){lanes_load(leaf_row(ground, leaf, vector, 0) + at),
                       lanes_load(leaf_row(ground, leaf, vector, 1) + at),
                       lanes_load(leaf_row(ground, leaf, vector, 2) + at)};
}

LANES_INLINE Lanes distance_to_axis(const Capsule *capsule, Vec3Lanes point)
{
    const Vec3Lanes half = lanes_of_vec(capsule->half_axis);
    const Vec3Lanes offset = sub_lanes(point, lanes_of_vec(capsule->centre));
    const Lanes share = lanes_clamp(dot_lanes(offset, half) / dot_lanes(half, half), -1.0f, 1.0f);
    const Vec3Lanes gap =
        sub_lanes(offset, (Vec3Lanes){half.x * share, half.y * share, half.z * share});
    return lanes_sqrt(dot_lanes(gap, gap));
}

/* Every triangle that may come within `distance` of the capsule's axis. Three tests cull the
 * rest: the distance to its plane, to each of its edges, and to one of its corners. An axis that
 * passes through a face is at a negative distance from it. */
LANES_INLINE uint32_t triangles_within(const Ground *ground, BvhLeaf leaf, const Capsule *capsule,
                                       float distance)
{
    const Vec3Lanes centre = lanes_of_vec(capsule->centre);
    const Vec3Lanes half = lanes_of_vec(capsule->half_axis);
    const float reach = max_f(distance, 0.0f) + BOX_MARGIN_M;
    uint32_t bits = 0;
    for (uint32_t at = 0; at < FAN_OUT; at += LANE_COUNT) {
        const Vec3Lanes normal = load_vector(ground, leaf, at, NORMAL_ROWS);
        Vec3Lanes from = load_vector(ground, leaf, at, 2);
        const Lanes above = lanes_abs(dot_lanes(normal, sub_lanes(centre, from))) -
                            lanes_abs(dot_lanes(normal, half));
        const Lanes clear = lanes_clamp(above, 0.0f, reach);
        const Lanes squared_room = reach * reach - clear * clear;
        Mask within = MASK_OF(above <= distance + BOX_MARGIN_M);
        Lanes squared_size = lanes_of(0.0f);
        for (uint32_t corner = 0; corner < 3; corner++) {
            const Vec3Lanes to = load_vector(ground, leaf, at, corner);
            const Vec3Lanes edge = sub_lanes(to, from);
            const Vec3Lanes outward = {edge.y * normal.z - edge.z * normal.y,
                                       edge.z * normal.x - edge.x * normal.z,
                                       edge.x * normal.y - edge.y * normal.x};
            const Lanes outside =
                dot_lanes(outward, sub_lanes(centre, to)) - lanes_abs(dot_lanes(outward, half));
            within &= MASK_OF(outside * lanes_abs(outside) <= squared_room * dot_lanes(edge, edge));
            squared_size = lanes_max(squared_size, dot_lanes(edge, edge));
            from = to;
        }
        within &= MASK_OF(distance_to_axis(capsule, from) <= reach + lanes_sqrt(squared_size));
        bits |= mask_bits(within) << at;
    }
    return bits;
}

/* With `any`, which is a constant, it returns the first overlap that it finds. */
LANES_INLINE Penetration find_overlap(const Ground *ground, const Capsule *capsule, bool any)
{
    const HsimVec3 half = capsule->half_axis;
    const float reach = capsule->radius + BOX_MARGIN_M;
    const Box box =
        box_widen((Box){capsule->centre, capsule->centre},
                  (HsimVec3){fabsf(half.x) + reach, fabsf(half.y) + reach, fabsf(half.z) + reach});
    Penetration deepest = {0};
    BvhTraversal traversal;
    start_traversal(&traversal, ground, &box, any ? MAX_START_CELLS : 1);
    for (BvhLeaf leaf; next_leaf(&traversal, ground, &box, &leaf);) {
        uint32_t bits = triangles_in_box(ground, leaf, &box);
        if (bits)
            bits &= triangles_within(ground, leaf, capsule, capsule->radius - deepest.depth);
        for (; bits; bits &= bits - 1) {
            const Triangle triangle = leaf_triangle(ground, leaf, lowest_bit(bits));
            const float depth = deepest.depth;
            hsim_capsule_triangle_overlap(capsule, &triangle, &deepest);
            if (any && deepest.depth > 0.0f)
                return deepest;
            if (deepest.depth > depth)
                deepest.material = material_at(ground, triangle_id(leaf, lowest_bit(bits)));
        }
    }
    return deepest;
}

static Penetration overlap(const Ground *ground, const Capsule *capsule)
{
    return find_overlap(ground, capsule, false);
}

static bool touches(const Ground *ground, const Capsule *capsule)
{
    return find_overlap(ground, capsule, true).depth > 0.0f;
}

const VolumeKernels KERNEL_NAME(hsim_volume_kernels) = {is_near, overlap, touches};
