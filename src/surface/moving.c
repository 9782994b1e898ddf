#include "surface/moving.h"

/* No ray meets ground farther off. */
#define LONGEST_RAY_M (8.0f * HSIM_WORLD_LIMIT_M)
/* This exceeds the rounding error of a point anywhere on a ray. */
#define RAY_MARGIN_M (1.0f / 32.0f)

static PosedShape float_in_still_water(const FloatSet *floats, uint32_t index)
{
    const FloatType *type = floats->instances[index].type;
    return posed_at_rest(
        type->fence.ground ? &type->fence : &type->shape,
        hsim_float_transform(floats, index, floats->still_level, (HsimVec3){0, 1, 0}, 0.0));
}

static PosedShape float_on_waves(const MovingGround *moving, uint32_t index)
{
    const FloatInstance *instance = &moving->floats->instances[index];
    const Circle *anchor = &moving->floats->grid.circles[index];
    float height, slope_x, slope_z, rate;
    hsim_water_sample_points(moving->water, &(WaterPoints){.count = 1,
                                                           .x = &anchor->x,
                                                           .z = &anchor->z,
                                                           .height = &height,
                                                           .slope_x = &slope_x,
                                                           .slope_z = &slope_z,
                                                           .rate = &rate});
    const double time =
        ((double)*moving->tick - (double)moving->water_lag) / moving->water->tick_rate;
    PosedShape posed = posed_at_rest(&instance->type->shape,
                                     hsim_float_transform(moving->floats, index, height,
                                                          normal_of_slope(slope_x, slope_z), time));
    posed.velocity.y = float_is_beached(instance, height) ? 0.0f : rate;
    return posed;
}

PosedShape hsim_moving_pose_float(const MovingGround *moving, uint32_t index)
{
    FloatCache *cache = moving->cache;
    if (!moving->water)
        return float_in_still_water(moving->floats, index);
    if (!cache)
        return float_on_waves(moving, index);
    const uint32_t slot = index % CACHED_FLOATS;
    if (!(cache->filled >> slot & 1) || cache->floats[slot] != index) {
        cache->filled |= 1u << slot;
        cache->floats[slot] = index;
        cache->poses[slot] = float_on_waves(moving, index);
    }
    return cache->poses[slot];
}

static PosedShape pose_platform(const MovingGround *moving, const PosedPlatform *platform)
{
    PosedShape posed = platform->posed;
    if (moving->lag > 0.0f && platform->sweep > 0.0f) {
        const RigidTransform earlier = hsim_platform_transform(platform, moving->lag);
        posed.position = earlier.position;
        posed.axes = quat_axes(earlier.rotation);
    }
    return posed;
}

/* Visits the solid platforms and then the floats that may be in a box. */
typedef struct ShapeSearch {
    const MovingGround *moving;
    const Box *box;
    uint32_t next_platform;
    CircleSearch floats;
} ShapeSearch;

static ShapeSearch search_box(const MovingGround *moving, const Box *box)
{
    ShapeSearch search = {.moving = moving, .box = box};
    if (moving->floats)
        search.floats = hsim_circle_search(&moving->floats->grid, box);
    return search;
}

static bool next_shape(ShapeSearch *search, PosedShape *posed)
{
    const MovingGround *moving = search->moving;
    while (search->next_platform < moving->platform_count) {
        const PosedPlatform *platform = &moving->platforms[search->next_platform++];
        if (!platform->floor_only && boxes_meet(&platform->bounds, search->box)) {
            *posed = pose_platform(moving, platform);
            return true;
        }
    }
    uint32_t index;
    if (!moving->floats || !hsim_circle_search_next(&search->floats, &index))
        return false;
    *posed = hsim_moving_pose_float(moving, index);
    return true;
}

void hsim_moving_overlap(const MovingGround *moving, const Capsule *capsule, GroundContact *deepest)
{
    const float radius = capsule->radius;
    const Box box = box_widen(box_between(vec_sub(capsule->centre, capsule->half_axis),
                                          vec_add(capsule->centre, capsule->half_axis)),
                              (HsimVec3){radius, radius, radius});
    if (!moving_is_near(moving, &box))
        return;
    ShapeSearch search = search_box(moving, &box);
    for (PosedShape posed; next_shape(&search, &posed);)
        hsim_posed_overlap(&posed, moving->simd, capsule, deepest);
}

bool hsim_moving_encloses(const MovingGround *moving, HsimVec3 point, HsimRay exits[EXIT_COUNT])
{
    const Box box = {point, point};
    ShapeSearch search = search_box(moving, &box);
    for (PosedShape posed; next_shape(&search, &posed);)
        if (hsim_posed_encloses(&posed, moving->simd, point, exits))
            return true;
    return false;
}

float hsim_moving_sweep_in(const MovingGround *moving, const Box *box)
{
    float farthest = 0.0f;
    for (uint32_t i = 0; i < moving->platform_count; i++)
        if (boxes_meet(&moving->platforms[i].bounds, box))
            farthest = max_f(farthest, moving->platforms[i].sweep);
    return farthest;
}

/* A ray or a sphere in the course of its cast. */
typedef struct MovingCast {
    const HsimRay *ray;
    HsimVec3 heading; /* Of unit length. */
    float radius;
    HsimRayHit *first;
    uint32_t index; /* Of the float or platform that `first` is on. */
} MovingCast;

static float length_left(const MovingCast *cast)
{
    return cast->first->hit ? max_f(cast->first->distance, 0.0f)
                            : min_f(cast->ray->max_distance, LONGEST_RAY_M);
}

static Box box_along(const MovingCast *cast, float from, float to)
{
    const float reach = cast->radius + RAY_MARGIN_M;
    return box_widen(box_between(vec_add_scaled(cast->ray->origin, cast->heading, from),
                                 vec_add_scaled(cast->ray->origin, cast->heading, to)),
                     (HsimVec3){reach, reach, reach});
}

static void keep_nearer(MovingCast *cast, const HsimRayHit *hit, HsimGroundKind kind,
                        uint32_t index)
{
    if (hit->hit && (!cast->first->hit || hit->distance < cast->first->distance)) {
        *cast->first = *hit;
        cast->first->kind = kind;
        cast->index = index;
    }
}

/* Whether the cast's line passes over or under the circle. */
static bool passes(const MovingCast *cast, const Circle *circle)
{
    const HsimVec3 heading = cast->heading;
    const float across = (circle->x - cast->ray->origin.x) * heading.z -
                         (circle->z - cast->ray->origin.z) * heading.x;
    return fabsf(across) <=
           (circle->radius + cast->radius + RAY_MARGIN_M) * hypot_f(heading.x, heading.z) +
               NEGLIGIBLE;
}

/* Narrows `*from` and `*to`, distances along a ray, to where one coordinate is within a range. */
static void clip_to_range(float origin, float heading, float low, float high, float *from,
                          float *to)
{
    const float per_m = 1.0f / (fabsf(heading) > NEGLIGIBLE ? heading : NEGLIGIBLE);
    const float at_low = (low - RAY_MARGIN_M - origin) * per_m;
    const float at_high = (high + RAY_MARGIN_M - origin) * per_m;
    *from = max_f(*from, min_f(at_low, at_high));
    *to = min_f(*to, max_f(at_low, at_high));
}

/* The ray is taken a cell's or the sphere's width at a time, nearest first, so that a hit ends the
 * search. */
static void cast_at_floats(const MovingGround *moving, MovingCast *cast)
{
    const CircleGrid *grid = &moving->floats->grid;
    const HsimVec3 origin = cast->ray->origin, heading = cast->heading;
    float from = 0.0f, end = length_left(cast);
    const Box bounds = box_widen(grid->bounds, (HsimVec3){cast->radius, 0.0f, cast->radius});
    clip_to_range(origin.x, heading.x, bounds.min.x, bounds.max.x, &from, &end);
    clip_to_range(origin.z, heading.z, bounds.min.z, bounds.max.z, &from, &end);
    const float cells_per_m = max_f(fabsf(heading.x), fabsf(heading.z)) * grid->cells.x.cells_per_m;
    const float piece = max_f(1.0f / max_f(cells_per_m, NEGLIGIBLE), 2.0f * cast->radius);
    while (from <= min_f(end, length_left(cast))) {
        const Box box = box_along(cast, from, min_f(from + piece, end));
        CircleSearch search = hsim_circle_search(grid, &box);
        for (uint32_t index; hsim_circle_search_next(&search, &index);) {
            if (passes(cast, &grid->circles[index])) {
                const PosedShape posed = hsim_moving_pose_float(moving, index);
                const HsimRayHit hit =
                    hsim_posed_cast(&posed, moving->simd, cast->ray, cast->radius);
                keep_nearer(cast, &hit, HSIM_GROUND_FLOAT,
                            moving->floats->instances[index].placement);
            }
        }
        from += piece;
    }
}

uint32_t hsim_moving_cast_sphere(const MovingGround *moving, const HsimRay *ray, float radius,
                                 HsimRayHit *first)
{
    MovingCast cast = {ray, vec3d_narrow(vec3d_unit(vec3d_of(ray->direction))), radius, first, 0};
    const Box path = box_along(&cast, 0.0f, length_left(&cast));
    for (uint32_t i = 0; i < moving->platform_count; i++) {
        const PosedPlatform *platform = &moving->platforms[i];
        if (boxes_meet(&platform->bounds, &path)) {
            const PosedShape posed = pose_platform(moving, platform);
            const HsimRayHit hit = hsim_posed_cast(&posed, moving->simd, ray, radius);
            if (!platform->floor_only || hit.normal.y >= MIN_FLOOR_NORMAL_Y)
                keep_nearer(&cast, &hit, HSIM_GROUND_PLATFORM, i);
        }
    }
    if (moving->floats)
        cast_at_floats(moving, &cast);
    return cast.index;
}

void hsim_moving_cast(const MovingGround *moving, const HsimRay *ray, HsimRayHit *first)
{
    hsim_moving_cast_sphere(moving, ray, 0.0f, first);
}
