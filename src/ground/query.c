/* Each query is handed to its kernel here. */
#include "ground/bvh.h"

/* This many vertical rays are cast together, from the stack. */
#define BATCH_RAYS 64

bool hsim_ground_may_be_near(const Ground *ground, const Box *box)
{
    const TopGrid *tops = &ground->tops;
    if (max_f(box->max.x - box->min.x, box->max.z - box->min.z) <= 2.0f * TOP_REACH_M) {
        const uint32_t cell = cell_under(&tops->cells, 0.5f * (box->min.x + box->max.x),
                                         0.5f * (box->min.z + box->max.z));
        if (box->min.y > tops->heights[cell])
            return false;
    }
    return boxes_meet(&ground->bounds, box);
}

bool hsim_ground_near(const Ground *ground, HsimSimd simd, const Box *box)
{
    return ground->triangle_count > 0 && hsim_ground_may_be_near(ground, box) &&
           volume_kernels(simd)->is_near(ground, box);
}

Penetration hsim_ground_overlap(const Ground *ground, HsimSimd simd, const Capsule *capsule)
{
    return volume_kernels(simd)->overlap(ground, capsule);
}

bool hsim_ground_touches(const Ground *ground, HsimSimd simd, const Capsule *capsule)
{
    return volume_kernels(simd)->touches(ground, capsule);
}

void hsim_ground_cast_down_all(const Ground *ground, HsimSimd simd, const VerticalRay *rays,
                               GroundHit *hits, size_t count)
{
    vertical_ray_kernels(simd)->cast_all(ground, rays, hits, count);
}

GroundHit hsim_ground_cast_down(const Ground *ground, HsimSimd simd, HsimVec3 from, float bottom)
{
    return vertical_ray_kernels(simd)->cast_one(ground,
                                                &(VerticalRay){from.x, from.z, from.y, bottom});
}

static bool points_down(const HsimRay *ray)
{
    const uint32_t sideways = float_bits(ray->direction.x) | float_bits(ray->direction.z);
    return (sideways & INT32_MAX) == 0 && ray->direction.y < 0.0f;
}

/* The result reaches a little too far, so that the distance alone decides a hit at the ray's very
 * end. */
static VerticalRay vertical_ray_of(const HsimRay *ray)
{
    const HsimVec3 from = ray->origin;
    return (VerticalRay){from.x, from.z, from.y, from.y - ray->max_distance - BOX_MARGIN_M};
}

/* It writes in place, because copying a struct that was just built member by member stalls. */
static inline void describe_hit(const Ground *ground, const HsimRay *ray, GroundHit found,
                                HsimRayHit *hit)
{
    const HsimVec3 origin = ray->origin;
    const float distance = origin.y - found.height;
    const bool missed = found.triangle == NO_TRIANGLE || distance > ray->max_distance;
    memset(hit, 0, sizeof *hit);
    if (missed)
        return;
    hit->distance = distance;
    hit->position = (HsimVec3){origin.x, found.height, origin.z};
    hit->normal = normal_at(ground, found.triangle);
    hit->material = material_at(ground, found.triangle);
    hit->hit = true;
}

/* Casts the leading rays that point down, and returns how many there were. */
static size_t cast_down_run(const Ground *ground, HsimSimd simd, const HsimRay *rays,
                            HsimRayHit *hits, size_t most)
{
    VerticalRay verticals[BATCH_RAYS];
    GroundHit found[BATCH_RAYS];
    size_t count = 0;
    do
        verticals[count] = vertical_ray_of(&rays[count]);
    while (++count < most && points_down(&rays[count]));
    hsim_ground_cast_down_all(ground, simd, verticals, found, count);
    for (size_t i = 0; i < count; i++)
        describe_hit(ground, &rays[i], found[i], &hits[i]);
    return count;
}

void hsim_ground_cast_all(const Ground *ground, HsimSimd simd, const HsimRay *rays,
                          HsimRayHit *hits, size_t count)
{
    for (size_t i = 0; i < count;) {
        if (i + 1 < count && points_down(&rays[i]) && points_down(&rays[i + 1])) {
            i += cast_down_run(ground, simd, rays + i, hits + i, min_size(count - i, BATCH_RAYS));
        } else {
            hsim_ground_cast_to(ground, simd, &rays[i], &hits[i]);
            i++;
        }
    }
}

void hsim_ground_cast_to(const Ground *ground, HsimSimd simd, const HsimRay *ray, HsimRayHit *hit)
{
    if (!points_down(ray)) {
        *hit = ray_kernels(simd)->cast(ground, ray);
        return;
    }
    const VerticalRay vertical = vertical_ray_of(ray);
    describe_hit(ground, ray, vertical_ray_kernels(simd)->cast_one(ground, &vertical), hit);
}

HsimRayHit hsim_ground_cast(const Ground *ground, HsimSimd simd, const HsimRay *ray)
{
    if (!points_down(ray))
        return ray_kernels(simd)->cast(ground, ray);
    HsimRayHit hit;
    hsim_ground_cast_to(ground, simd, ray, &hit);
    return hit;
}

HsimRayHit hsim_ground_cast_sphere(const Ground *ground, HsimSimd simd, const HsimRay *ray,
                                   float radius)
{
    return radius > 0.0f ? sphere_kernels(simd)->cast(ground, ray, radius)
                         : hsim_ground_cast(ground, simd, ray);
}
