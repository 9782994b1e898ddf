/* Sphere casts. Distances are as in ground/shapes.h, so an overlap at the start is negative. */
#include "ground/traversal.h"

/* Each step tightens the bound on the distance to a box. */
#define ADVANCE_STEPS 3

typedef struct PreparedSphere {
    float origin[3], heading[3];
    float reach; /* The radius, and a margin for rounding. */
    SphereCast exact;
} PreparedSphere;

typedef struct BoxLanes {
    Lanes low[3], high[3];
} BoxLanes;

/* The first triangle that the sphere touches so far. */
typedef struct NearestTouch {
    HsimRayHit hit; /* With no triangle, its distance is the cast's length. */
    uint32_t triangle;
} NearestTouch;

/* A lower bound on the distance to each box, by conservative advancement. The box lies behind the
 * plane through its nearest point, so the sphere can move up to that plane. A box that is widened
 * by the radius would be simpler, but a large sphere would then test all the ground beneath it. */
LANES_INLINE Lanes distance_to_boxes(const PreparedSphere *sphere, const BoxLanes *boxes)
{
    Lanes travelled = lanes_of(0.0f), first_gap = travelled;
    for (uint32_t step = 0; step < ADVANCE_STEPS; step++) {
        Lanes squared = lanes_of(0.0f), closing = squared;
        for (uint32_t axis = 0; axis < 3; axis++) {
            const Lanes centre = sphere->origin[axis] + travelled * sphere->heading[axis];
            const Lanes away =
                lanes_min(lanes_max(centre, boxes->low[axis]), boxes->high[axis]) - centre;
            squared += away * away;
            closing += away * sphere->heading[axis];
        }
        const Lanes distance = lanes_sqrt(squared);
        const Lanes gap = distance - sphere->reach;
        if (step == 0)
            first_gap = gap;
        const Lanes advance =
            lanes_max(gap, lanes_of(0.0f)) * distance / lanes_max(closing, lanes_of(NEGLIGIBLE));
        travelled = lanes_min(travelled + advance, lanes_of(2.0f * LONGEST_RAY_M));
    }
    return lanes_select(MASK_OF(first_gap < 0.0f), first_gap, travelled);
}

LANES_INLINE uint32_t children_in_reach(const BvhNode *node, const PreparedSphere *sphere,
                                        float length, float entries[FAN_OUT])
{
    uint32_t bits = 0;
    for (uint32_t at = 0; at < FAN_OUT; at += LANE_COUNT) {
        BoxLanes boxes;
        for (uint32_t axis = 0; axis < 3; axis++) {
            boxes.low[axis] = lanes_load(&node->sides[LOW_SIDE][axis][at]);
            boxes.high[axis] = lanes_load(&node->sides[HIGH_SIDE][axis][at]);
        }
        const Lanes entry = distance_to_boxes(sphere, &boxes);
        lanes_store(entries + at, entry);
        bits |= mask_bits(MASK_OF(entry <= length)) << at;
    }
    return bits;
}

LANES_INLINE uint32_t triangles_in_reach(const Ground *ground, BvhLeaf leaf,
                                         const PreparedSphere *sphere, float length)
{
    uint32_t bits = 0;
    for (uint32_t at = 0; at < FAN_OUT; at += LANE_COUNT) {
        BoxLanes boxes;
        for (uint32_t axis = 0; axis < 3; axis++) {
            const CornerLanes corners = load_corners(ground, leaf, at, axis, 0.0f);
            boxes.low[axis] = lanes_min(lanes_min(corners.a, corners.b), corners.c);
            boxes.high[axis] = lanes_max(lanes_max(corners.a, corners.b), corners.c);
        }
        bits |= mask_bits(MASK_OF(distance_to_boxes(sphere, &boxes) <= length)) << at;
    }
    return within_leaf(bits, leaf);
}

static void test_leaf(const Ground *ground, BvhLeaf leaf, const PreparedSphere *sphere,
                      NearestTouch *best)
{
    for (uint32_t bits = triangles_in_reach(ground, leaf, sphere, best->hit.distance); bits;
         bits &= bits - 1) {
        const Triangle triangle = leaf_triangle(ground, leaf, lowest_bit(bits));
        const NearestTouch candidate = {hsim_sphere_cast_triangle(&sphere->exact, &triangle),
                                        triangle_id(leaf, lowest_bit(bits))};
        if (candidate.hit.hit && (candidate.hit.distance < best->hit.distance ||
                                  (candidate.hit.distance == best->hit.distance &&
                                   wins_tie(ground, candidate.triangle, best->triangle))))
            *best = candidate;
    }
}

static HsimRayHit cast(const Ground *ground, const HsimRay *ray, float radius)
{
    const SphereCast exact = sphere_cast_of(ray, radius);
    const HsimVec3 origin = ray->origin, heading = vec3d_narrow(exact.heading);
    const float reach = radius + BOX_MARGIN_M, length = min_f(ray->max_distance, LONGEST_RAY_M);
    const Box path = box_widen(box_between(origin, vec_add_scaled(origin, heading, length)),
                               (HsimVec3){reach, reach, reach});
    if (!boxes_meet(&ground->bounds, &path))
        return (HsimRayHit){0};

    const PreparedSphere sphere = {
        {origin.x, origin.y, origin.z}, {heading.x, heading.y, heading.z}, reach, exact};
    NearestTouch best = {{.distance = length}, NO_TRIANGLE};
    BvhTraversal traversal;
    float entries[MAX_PENDING] = {-reach};
    start_traversal(&traversal, ground, &path, 1);
    while (traversal.count > 0) {
        const BvhLink link = traversal.pending[--traversal.count];
        if (entries[traversal.count] > best.hit.distance)
            continue;
        if (link & LEAF_FLAG) {
            test_leaf(ground, leaf_of(link), &sphere, &best);
        } else {
            const BvhNode *node = &ground->nodes[link];
            float found[FAN_OUT];
            const uint32_t bits = children_in_reach(node, &sphere, best.hit.distance, found);
            push_nearest_last(&traversal, entries, node, bits, found);
        }
    }
    if (best.triangle == NO_TRIANGLE)
        return (HsimRayHit){0};
    best.hit.material = material_at(ground, best.triangle);
    return best.hit;
}

const SphereKernels KERNEL_NAME(hsim_sphere_kernels) = {cast};
