/* A fan of level rays, cast in one walk of the BVH. The rays share a plane, so each triangle is cut
 * with it once, and each ray is then tested against a segment. Coordinates are from the origin. */
#include "ground/traversal.h"

#include "ground/fan.h"
#include "math/lanes_math.h"

#define RAY_VECTORS (FAN_RAYS / LANE_COUNT)

/* One ray in each lane. */
typedef struct FanLanes {
    Lanes heading_x, heading_z;
    Lanes per_x, per_z; /* Distance along the ray for each metre on that axis. */
    Lanes length;
} FanLanes;

/* The part of each of a leaf's triangles that lies in the plane. */
typedef struct LeafCuts {
    float x[2][FAN_OUT], z[2][FAN_OUT];
} LeafCuts;

LANES_INLINE Lanes reciprocal(Lanes heading)
{
    return 1.0f /
           lanes_select(MASK_OF(lanes_abs(heading) > NEGLIGIBLE), heading, lanes_of(NEGLIGIBLE));
}

LANES_INLINE bool any_ray_enters(const FanLanes *rays, const BvhNode *node, uint32_t child,
                                 HsimVec3 origin)
{
    const float low_x = node->sides[LOW_SIDE][0][child] - (origin.x + BOX_MARGIN_M);
    const float high_x = node->sides[HIGH_SIDE][0][child] - (origin.x - BOX_MARGIN_M);
    const float low_z = node->sides[LOW_SIDE][2][child] - (origin.z + BOX_MARGIN_M);
    const float high_z = node->sides[HIGH_SIDE][2][child] - (origin.z - BOX_MARGIN_M);
    Mask entered = ints_of(0);
    for (const FanLanes *ray = rays; ray < rays + RAY_VECTORS; ray++) {
        const Lanes x0 = low_x * ray->per_x, x1 = high_x * ray->per_x;
        const Lanes z0 = low_z * ray->per_z, z1 = high_z * ray->per_z;
        const Lanes entry = lanes_max(lanes_min(x0, x1), lanes_min(z0, z1));
        const Lanes leave = lanes_min(lanes_max(x0, x1), lanes_max(z0, z1));
        entered |= MASK_OF(lanes_at_least(entry, 0.0f) < lanes_min(leave, ray->length));
    }
    return mask_any(entered);
}

LANES_INLINE Vec3Lanes either_point(Mask mask, Vec3Lanes yes, Vec3Lanes no)
{
    return (Vec3Lanes){lanes_select(mask, yes.x, no.x), lanes_select(mask, yes.y, no.y),
                       lanes_select(mask, yes.z, no.z)};
}

/* Where an edge meets the plane. The result is the same from either end, so no ray slips between
 * two triangles that share the edge. */
LANES_INLINE void store_crossing(float *x, float *z, Mask cut, Vec3Lanes p, Vec3Lanes q)
{
    const Lanes rise = lanes_select(cut, q.y - p.y, lanes_of(1.0f));
    lanes_store(x, (p.x * q.y - q.x * p.y) / rise);
    lanes_store(z, (p.z * q.y - q.z * p.y) / rise);
}

/* Returns a bit for each triangle that has corners on both sides of the plane. */
LANES_INLINE uint32_t cut_leaf(LeafCuts *cuts, const Ground *ground, BvhLeaf leaf, HsimVec3 origin)
{
    uint32_t bits = 0;
    for (uint32_t at = 0; at < FAN_OUT; at += LANE_COUNT) {
        const CornerLanes x = load_corners(ground, leaf, at, 0, origin.x);
        const CornerLanes y = load_corners(ground, leaf, at, 1, origin.y);
        const CornerLanes z = load_corners(ground, leaf, at, 2, origin.z);
        const Vec3Lanes a = {x.a, y.a, z.a}, b = {x.b, y.b, z.b}, c = {x.c, y.c, z.c};
        const Mask ab = MASK_OF(y.a > 0.0f) ^ MASK_OF(y.b > 0.0f);
        const Mask ca = MASK_OF(y.c > 0.0f) ^ MASK_OF(y.a > 0.0f);
        const Mask cut = ab | ca; /* Two edges cross the plane, or none does. */
        store_crossing(cuts->x[0] + at, cuts->z[0] + at, cut, b, either_point(ab, a, c));
        store_crossing(cuts->x[1] + at, cuts->z[1] + at, cut, c, either_point(ca, a, b));
        bits |= mask_bits(cut) << at;
    }
    return within_leaf(bits, leaf);
}

LANES_INLINE void stop_at_segment(FanLanes *ray, const LeafCuts *cuts, uint32_t index)
{
    Lanes beside[2], along[2];
    for (size_t end = 0; end < 2; end++) {
        const float x = cuts->x[end][index], z = cuts->z[end][index];
        beside[end] = x * ray->heading_z - z * ray->heading_x;
        along[end] = x * ray->heading_x + z * ray->heading_z;
    }
    const Mask crosses = MASK_OF(beside[0] > 0.0f) ^ MASK_OF(beside[1] > 0.0f);
    const Lanes share = beside[0] / lanes_select(crosses, beside[0] - beside[1], lanes_of(1.0f));
    const Lanes distance = along[0] + (along[1] - along[0]) * share;
    ray->length = lanes_select(crosses & MASK_OF(distance >= 0.0f),
                               lanes_min(lanes_abs(distance), ray->length), ray->length);
}

/* How far the rays reach along an axis, one way or the other. */
LANES_INLINE float reach_along(const float *headings, const float *lengths, float sign)
{
    Lanes reach = lanes_of(0.0f);
    for (size_t at = 0; at < FAN_RAYS; at += LANE_COUNT)
        reach = lanes_max(sign * (lanes_load(headings + at) * lanes_load(lengths + at)), reach);
    return sign * lanes_highest(reach);
}

LANES_INLINE HsimVec3 corner_of(const RayFan *fan, float sign)
{
    return (HsimVec3){fan->origin.x + reach_along(fan->heading_x, fan->lengths, sign),
                      fan->origin.y,
                      fan->origin.z + reach_along(fan->heading_z, fan->lengths, sign)};
}

static void cast_fan(const Ground *ground, RayFan *fan)
{
    const Box *box = &fan->box;
    FanLanes rays[RAY_VECTORS];
    for (size_t i = 0; i < RAY_VECTORS; i++) {
        const Lanes x = lanes_load(fan->heading_x + i * LANE_COUNT);
        const Lanes z = lanes_load(fan->heading_z + i * LANE_COUNT);
        rays[i] = (FanLanes){x, z, reciprocal(x), reciprocal(z),
                             lanes_load(fan->lengths + i * LANE_COUNT)};
    }
    BvhTraversal traversal;
    start_traversal(&traversal, ground, box, 1);
    while (traversal.count > 0) {
        const BvhLink link = traversal.pending[--traversal.count];
        if (link & LEAF_FLAG) {
            LeafCuts cuts;
            for (uint32_t bits = cut_leaf(&cuts, ground, leaf_of(link), fan->origin); bits;
                 bits &= bits - 1)
                for (size_t i = 0; i < RAY_VECTORS; i++)
                    stop_at_segment(&rays[i], &cuts, lowest_bit(bits));
            continue;
        }
        const BvhNode *node = &ground->nodes[link];
        for (uint32_t bits = children_in_box(node, box); bits; bits &= bits - 1) {
            traversal.pending[traversal.count] = node->links[lowest_bit(bits)];
            traversal.count += any_ray_enters(rays, node, lowest_bit(bits), fan->origin);
        }
    }
    for (size_t i = 0; i < RAY_VECTORS; i++)
        lanes_store(fan->lengths + i * LANE_COUNT, rays[i].length);
}

static void cast_fans(const Ground *ground, RayFan *fans, size_t count)
{
    for (RayFan *fan = fans; fan < fans + count; fan++)
        fan->box = (Box){corner_of(fan, -1.0f), corner_of(fan, 1.0f)};
    for (RayFan *fan = fans; ground->triangle_count > 0 && fan < fans + count; fan++)
        if (boxes_meet(&ground->bounds, &fan->box))
            cast_fan(ground, fan);
}

const FanKernels KERNEL_NAME(hsim_fan_kernels) = {cast_fans};
