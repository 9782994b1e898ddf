/* Handing each query to its kernel. */
#include "ground/tree.h"

/* Rays that are dropped at once, on the stack. */
#define BATCH_RAYS 64

bool hsim_ground_near(const Ground *ground, HsimSimd simd, const Box *box)
{
    return boxes_meet(&ground->bounds, box) && volume_kernels(simd)->is_near(ground, box);
}

Overlap hsim_ground_overlap(const Ground *ground, HsimSimd simd, const Capsule *capsule)
{
    return volume_kernels(simd)->overlap(ground, capsule);
}

void hsim_ground_cast_down_all(const Ground *ground, HsimSimd simd, const VerticalRay *plumbs,
                               GroundHit *drops, size_t count)
{
    drop_kernels(simd)->drop(ground, plumbs, drops, count);
}

GroundHit hsim_ground_cast_down(const Ground *ground, HsimSimd simd, HsimVec3 from, float bottom)
{
    return drop_kernels(simd)->drop_one(ground, &(VerticalRay){from.x, from.z, from.y, bottom});
}

static bool points_down(const HsimRay *ray)
{
    const uint32_t sideways = float_bits(ray->direction.x) | float_bits(ray->direction.z);
    return (sideways & INT32_MAX) == 0 && ray->direction.y < 0.0f;
}

/* It reaches a little too far, so that the distance alone decides a hit at the ray's very end. */
static VerticalRay plumb_of(const HsimRay *ray)
{
    const HsimVec3 from = ray->origin;
    return (VerticalRay){from.x, from.z, from.y, from.y - ray->max_distance - MARGIN_M};
}

static inline HsimRayHit describe_drop(const Ground *ground, const HsimRay *ray, GroundHit drop)
{
    const float distance = ray->origin.y - drop.height;
    if (drop.triangle == NO_TRIANGLE || distance > ray->max_distance)
        return (HsimRayHit){0};
    return (HsimRayHit){distance,
                        {ray->origin.x, drop.height, ray->origin.z},
                        normal_at(ground, drop.triangle),
                        material_at(ground, drop.triangle),
                        true};
}

/* Drops the leading rays that point down. Returns how many that was. */
static size_t drop_some(const Ground *ground, HsimSimd simd, const HsimRay *rays, HsimRayHit *hits,
                        size_t most)
{
    VerticalRay plumbs[BATCH_RAYS];
    GroundHit drops[BATCH_RAYS];
    size_t count = 0;
    do
        plumbs[count] = plumb_of(&rays[count]);
    while (++count < most && points_down(&rays[count]));
    hsim_ground_cast_down_all(ground, simd, plumbs, drops, count);
    for (size_t i = 0; i < count; i++)
        hits[i] = describe_drop(ground, &rays[i], drops[i]);
    return count;
}

void hsim_ground_cast_all(const Ground *ground, HsimSimd simd, const HsimRay *rays,
                          HsimRayHit *hits, size_t count)
{
    for (size_t i = 0; i < count;) {
        if (i + 1 < count && points_down(&rays[i]) && points_down(&rays[i + 1])) {
            i += drop_some(ground, simd, rays + i, hits + i, min_size(count - i, BATCH_RAYS));
        } else {
            hits[i] = hsim_ground_cast(ground, simd, &rays[i]);
            i++;
        }
    }
}

HsimRayHit hsim_ground_cast(const Ground *ground, HsimSimd simd, const HsimRay *ray)
{
    if (!points_down(ray))
        return ray_kernels(simd)->cast(ground, ray);
    const VerticalRay plumb = plumb_of(ray);
    return describe_drop(ground, ray, drop_kernels(simd)->drop_one(ground, &plumb));
}
