#include "ground/rigid.h"

#include "base/hash.h"

/* A ray that has crossed a face goes on from this far beyond it. */
#define PAST_FACE_M 0.005f
#define MAX_CROSSINGS 16
#define NO_EXIT FLT_MAX

static uint64_t corner_hash(HsimVec3 corner)
{
    corner = vec_add(corner, (HsimVec3){0}); /* Adding zero turns -0 into 0. */
    return hash_bytes(&corner, sizeof corner) | 1;
}

/* In a closed mesh an even number of triangles share each edge, so the edges' hashes cancel. */
static bool is_closed(const Triangle *triangles, size_t count)
{
    uint64_t unmatched = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t a = corner_hash(triangles[i].corners[0]);
        const uint64_t b = corner_hash(triangles[i].corners[1]);
        const uint64_t c = corner_hash(triangles[i].corners[2]);
        unmatched ^= a * b ^ b * c ^ c * a;
    }
    return unmatched == 0;
}

HsimStatus hsim_rigid_shape_make(RigidShape *shape, const Buffer *triangles, HsimError *error)
{
    const Triangle *list = triangles->data;
    const size_t count = triangles->size / sizeof *list;
    Ground *ground = hsim_ground_create(list, count, &triangles->allocator, error);
    if (!ground)
        return HSIM_ERROR_NO_MEMORY;
    float radius = 0.0f;
    for (size_t i = 0; i < 3 * count; i++)
        radius = max_f(radius, vec_length(list[i / 3].corners[i % 3]));
    *shape = (RigidShape){ground, hsim_ground_info(ground).bounds, radius + BOX_MARGIN_M,
                          is_closed(list, count)};
    return HSIM_OK;
}

static HsimVec3 vec_abs(HsimVec3 v)
{
    return (HsimVec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
}

static HsimVec3 point_to_world(const PosedShape *posed, HsimVec3 local)
{
    return vec_add(posed->position, axes_to_world(&posed->axes, local));
}

static HsimVec3 point_to_local(const PosedShape *posed, HsimVec3 point)
{
    return axes_to_local(&posed->axes, vec_sub(point, posed->position));
}

/* Within the speed limit, since a hull may be given it. */
static HsimVec3 velocity_at(const PosedShape *posed, HsimVec3 local)
{
    const HsimVec3 arm = axes_to_world(&posed->axes, local);
    return vec_clamp(vec_add(posed->velocity, vec_cross(posed->angular_velocity, arm)),
                     HSIM_MAX_SPEED_M_S);
}

Box hsim_posed_bounds(const PosedShape *posed)
{
    const Box *own = &posed->shape->bounds;
    const Axes spread = {vec_abs(posed->axes.x), vec_abs(posed->axes.y), vec_abs(posed->axes.z)};
    const HsimVec3 centre = point_to_world(posed, vec_lerp(own->min, own->max, 0.5f));
    const HsimVec3 half = axes_to_world(&spread, vec_scale(vec_sub(own->max, own->min), 0.5f));
    return box_widen((Box){centre, centre},
                     vec_add(half, (HsimVec3){BOX_MARGIN_M, BOX_MARGIN_M, BOX_MARGIN_M}));
}

/* The ray is first advanced to the bounding sphere, in double precision, so that one from far away
 * loses nothing as it is turned into the shape's frame. */
HsimRayHit hsim_posed_cast(const PosedShape *posed, HsimSimd simd, const HsimRay *ray, float radius)
{
    const Vec3d unit = vec3d_unit(vec3d_of(ray->direction));
    const Vec3d offset = vec3d_sub(vec3d_of(ray->origin), vec3d_of(posed->position));
    const double reach = (double)(posed->shape->radius + radius);
    const double to_nearest = -vec3d_dot(offset, unit);
    const double skipped = to_nearest > reach ? to_nearest - reach : 0.0;
    if (vec3d_dot(offset, offset) - to_nearest * to_nearest > reach * reach ||
        to_nearest < -reach || skipped > (double)ray->max_distance)
        return (HsimRayHit){0};

    const HsimVec3 start = vec3d_narrow(vec3d_sub(offset, vec3d_scale(unit, -skipped)));
    const HsimRay own = {axes_to_local(&posed->axes, start),
                         axes_to_local(&posed->axes, vec3d_narrow(unit)),
                         (float)((double)ray->max_distance - skipped)};
    HsimRayHit hit = hsim_ground_cast_sphere(posed->shape->ground, simd, &own, radius);
    if (!hit.hit)
        return hit;
    const double distance = skipped + (double)hit.distance;
    hit.distance = min_f((float)distance, ray->max_distance);
    hit.velocity = velocity_at(posed, hit.position);
    hit.position =
        radius > 0.0f
            ? point_to_world(posed, hit.position)
            : vec3d_narrow(vec3d_sub(vec3d_of(ray->origin), vec3d_scale(unit, -distance)));
    hit.normal = axes_to_world(&posed->axes, hit.normal);
    return hit;
}

void hsim_posed_overlap(const PosedShape *posed, HsimSimd simd, const Capsule *capsule,
                        GroundContact *deepest)
{
    const Capsule own = {point_to_local(posed, capsule->centre),
                         axes_to_local(&posed->axes, capsule->half_axis), capsule->radius};
    const Box box =
        box_widen((Box){own.centre, own.centre},
                  vec_add(vec_abs(own.half_axis), (HsimVec3){own.radius, own.radius, own.radius}));
    if (!boxes_meet(&posed->shape->bounds, &box))
        return;
    const Penetration overlap = hsim_ground_overlap(posed->shape->ground, simd, &own);
    if (overlap.depth > deepest->overlap.depth)
        *deepest = (GroundContact){{overlap.depth, axes_to_world(&posed->axes, overlap.normal),
                                    point_to_world(posed, overlap.point), overlap.material},
                                   velocity_at(posed, overlap.point),
                                   true};
}

/* The distance to the first face, if the ray crosses an odd number of them; otherwise NO_EXIT. */
static float distance_out(const Ground *ground, HsimSimd simd, HsimVec3 from, HsimVec3 direction)
{
    float first = NO_EXIT;
    for (uint32_t crossings = 0; crossings < MAX_CROSSINGS; crossings++) {
        const HsimRayHit hit = hsim_ground_cast(ground, simd, &(HsimRay){from, direction, FLT_MAX});
        if (!hit.hit)
            return crossings % 2 ? first : NO_EXIT;
        if (crossings == 0)
            first = hit.distance;
        from = vec_add_scaled(hit.position, direction, PAST_FACE_M);
    }
    return NO_EXIT;
}

/* A ray counts two faces that coincide as one, so the majority of the six rays decides. */
bool hsim_posed_encloses(const PosedShape *posed, HsimSimd simd, HsimVec3 point,
                         HsimRay exits[EXIT_COUNT])
{
    static const HsimVec3 WAYS[EXIT_COUNT] = {{0, 1, 0}, {1, 0, 0},  {-1, 0, 0},
                                              {0, 0, 1}, {0, 0, -1}, {0, -1, 0}};
    const HsimVec3 own = point_to_local(posed, point);
    if (!posed->shape->closed || !boxes_meet(&posed->shape->bounds, &(Box){own, own}))
        return false;
    for (uint32_t i = 0, against = 0; i < EXIT_COUNT; i++) {
        const float distance = distance_out(posed->shape->ground, simd, own, WAYS[i]);
        against += distance == NO_EXIT;
        if (2 * against >= EXIT_COUNT)
            return false;
        exits[i] = (HsimRay){point, axes_to_world(&posed->axes, WAYS[i]), distance};
    }
    return true;
}
