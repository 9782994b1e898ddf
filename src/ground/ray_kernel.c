/* Rays in any direction. */
#include "ground/traversal.h"

/* The first triangle on a ray so far. */
typedef struct NearestHit {
    float distance;
    uint32_t triangle;
} NearestHit;

/* The slab test on one axis. Each box is widened by BOX_MARGIN_M. */
typedef struct RaySlab {
    float per_m; /* Distance along the ray for each metre on the axis. */
    float entry_origin, exit_origin;
    uint32_t entry_side; /* LOW_SIDE or HIGH_SIDE. */
} RaySlab;

/* What the tests against boxes and triangles precompute from a ray. */
typedef struct PreparedRay {
    RaySlab slabs[3];
    ShearedRay sheared;
} PreparedRay;

LANES_INLINE RaySlab slab_of(float origin, float heading)
{
    const float per_m = 1.0f / (fabsf(heading) > NEGLIGIBLE ? heading : NEGLIGIBLE);
    const float margin = copysignf(BOX_MARGIN_M, per_m);
    return (RaySlab){per_m, origin + margin, origin - margin, per_m > 0.0f ? LOW_SIDE : HIGH_SIDE};
}

LANES_INLINE ShearedRay shear_ray(HsimVec3 origin, Vec3d unit)
{
    const double heading[3] = {unit.x, unit.y, unit.z};
    uint32_t along = fabs(unit.y) > fabs(unit.x) ? 1 : 0;
    along = fabs(unit.z) > fabs(heading[along]) ? 2 : along;
    const uint32_t first = along == 0 ? 1 : 0;
    const uint32_t second = along == 2 ? 1 : 2;
    return (ShearedRay){
        .origin = {origin.x, origin.y, origin.z},
        .along = along,
        .across = {first, second},
        .shear = {heading[first] / heading[along], heading[second] / heading[along]},
        .scale = 1.0 / heading[along]};
}

/* The children that the ray enters within `length`, and at what distances. */
LANES_INLINE uint32_t children_on_ray(const BvhNode *node, const PreparedRay *ray, float length,
                                      float entries[FAN_OUT])
{
    uint32_t bits = 0;
    for (uint32_t at = 0; at < FAN_OUT; at += LANE_COUNT) {
        Lanes entry = lanes_of(0.0f);
        Lanes leave = lanes_of(length);
        for (uint32_t axis = 0; axis < 3; axis++) {
            const RaySlab *slab = &ray->slabs[axis];
            const Lanes first = lanes_load(&node->sides[slab->entry_side][axis][at]);
            const Lanes last = lanes_load(&node->sides[1 - slab->entry_side][axis][at]);
            entry = lanes_max(entry, (first - slab->entry_origin) * slab->per_m);
            leave = lanes_min(leave, (last - slab->exit_origin) * slab->per_m);
        }
        lanes_store(entries + at, entry);
        bits |= mask_bits(MASK_OF(entry <= leave)) << at;
    }
    return bits;
}

LANES_INLINE CornerLanes load_sheared(const Ground *ground, BvhLeaf leaf, uint32_t at,
                                      const ShearedRay *sheared, uint32_t i, CornerLanes along)
{
    const uint32_t axis = sheared->across[i];
    const CornerLanes across = load_corners(ground, leaf, at, axis, sheared->origin[axis]);
    const float shear = (float)sheared->shear[i];
    return (CornerLanes){across.a - along.a * shear, across.b - along.b * shear,
                         across.c - along.c * shear};
}

LANES_INLINE Lanes total_size(CornerLanes corners)
{
    return lanes_abs(corners.a) + lanes_abs(corners.b) + lanes_abs(corners.c);
}

/* Every triangle that hsim_ray_triangle_distance() could accept within `length`. */
LANES_INLINE uint32_t triangles_on_ray(const Ground *ground, BvhLeaf leaf,
                                       const ShearedRay *sheared, float length)
{
    const float end = length / (float)sheared->scale;
    uint32_t bits = 0;
    for (uint32_t at = 0; at < FAN_OUT; at += LANE_COUNT) {
        const CornerLanes y =
            load_corners(ground, leaf, at, sheared->along, sheared->origin[sheared->along]);
        const CornerLanes x = load_sheared(ground, leaf, at, sheared, 0, y);
        const CornerLanes z = load_sheared(ground, leaf, at, sheared, 1, y);
        const CornerLanes weights = {z.b * x.c - x.b * z.c, z.c * x.a - x.c * z.a,
                                     z.a * x.b - x.a * z.b};
        const Lanes slack = (total_size(x) + total_size(z) + BOX_MARGIN_M) * BOX_MARGIN_M;
        const Mask inside =
            MASK_OF(lanes_min(lanes_min(weights.a, weights.b), weights.c) >= -slack) |
            MASK_OF(lanes_max(lanes_max(weights.a, weights.b), weights.c) <= slack);
        bits |= mask_bits(inside & corners_meet(x, -BOX_MARGIN_M, BOX_MARGIN_M) &
                          corners_meet(z, -BOX_MARGIN_M, BOX_MARGIN_M) &
                          corners_meet(y, min_f(end, 0.0f) - BOX_MARGIN_M,
                                       max_f(end, 0.0f) + BOX_MARGIN_M))
                << at;
    }
    return within_leaf(bits, leaf);
}

static NearestHit first_on_ray(const Ground *ground, const PreparedRay *ray, const Box *path,
                               float length)
{
    NearestHit best = {length, NO_TRIANGLE};
    BvhTraversal traversal;
    float entries[MAX_PENDING];
    start_traversal(&traversal, ground, path, MAX_START_CELLS);
    memset(entries, 0, MAX_START_CELLS * sizeof *entries);
    while (traversal.count > 0) {
        const BvhLink link = traversal.pending[--traversal.count];
        if (entries[traversal.count] > best.distance)
            continue;
        if (!(link & LEAF_FLAG)) {
            const BvhNode *node = &ground->nodes[link];
            float found[FAN_OUT];
            const uint32_t bits = children_on_ray(node, ray, best.distance, found);
            push_nearest_last(&traversal, entries, node, bits, found);
            continue;
        }
        const BvhLeaf leaf = leaf_of(link);
        for (uint32_t bits = triangles_on_ray(ground, leaf, &ray->sheared, best.distance); bits;
             bits &= bits - 1) {
            const uint32_t index = lowest_bit(bits);
            const Triangle triangle = leaf_triangle(ground, leaf, index);
            const NearestHit candidate = {hsim_ray_triangle_distance(&ray->sheared, &triangle),
                                          triangle_id(leaf, index)};
            if (candidate.distance >= 0.0f &&
                (candidate.distance < best.distance ||
                 (candidate.distance == best.distance &&
                  wins_tie(ground, candidate.triangle, best.triangle))))
                best = candidate;
        }
    }
    return best;
}

static HsimRayHit cast(const Ground *ground, const HsimRay *ray)
{
    const Vec3d unit = vec3d_unit(vec3d_of(ray->direction));
    const HsimVec3 heading = vec3d_narrow(unit);
    const float length = min_f(ray->max_distance, LONGEST_RAY_M);
    const Box path =
        box_widen(box_between(ray->origin, vec_add_scaled(ray->origin, heading, length)),
                  (HsimVec3){BOX_MARGIN_M, BOX_MARGIN_M, BOX_MARGIN_M});
    if (!boxes_meet(&ground->bounds, &path))
        return (HsimRayHit){0};
    const PreparedRay prepared = {{slab_of(ray->origin.x, heading.x),
                                   slab_of(ray->origin.y, heading.y),
                                   slab_of(ray->origin.z, heading.z)},
                                  shear_ray(ray->origin, unit)};
    const NearestHit best = first_on_ray(ground, &prepared, &path, length);
    if (best.triangle == NO_TRIANGLE)
        return (HsimRayHit){0};
    const HsimVec3 normal = normal_at(ground, best.triangle);
    return (HsimRayHit){.distance = fabsf(best.distance),
                        .position = vec_add_scaled(ray->origin, heading, best.distance),
                        .normal =
                            vec_dot(normal, heading) > 0.0f ? vec_scale(normal, -1.0f) : normal,
                        .material = material_at(ground, best.triangle),
                        .hit = true};
}

const RayKernels KERNEL_NAME(hsim_ray_kernels) = {cast};
