#include "surface/floats.h"

#include "base/simd.h"
#include "ground/placement.h"
#include "ground/soup.h"
#include "math/precise.h"

_Static_assert(HSIM_MAX_FLOATS <= MAX_CIRCLES, "every float has a circle");

/* A float of this half-width or less follows the water by SMALL_FOLLOW, and a wider one by less. */
#define SMALL_HALF_WIDTH_M 0.45f
#define SMALL_FOLLOW 0.6f
#define LEAST_FOLLOW 0.15f
#define HALF_WIDTH_WITHOUT_COLLIDER_M 0.5f
#define SPIN_RAD_S 0.05
/* The bed is looked for from this far above the float, so a bridge over it does not count. */
#define BED_SEARCH_LIFT_M 1.0f
/* A float that is narrower than this is an obstacle to a route, however low it lies. */
#define MIN_DECK_WIDTH_M 3.0f
#define FENCE_HEIGHT_M 2.0f

typedef struct ArchetypeMotion {
    float offset, follow;
    double spin;
} ArchetypeMotion;

static const ArchetypeMotion ARCHETYPE_MOTIONS[HSIM_ARCHETYPE_COUNT] = {
    [HSIM_ARCHETYPE_BUOY] = {0.35f, 0.6f, 0.06},
    [HSIM_ARCHETYPE_LOG] = {0.12f, 0.9f, -0.18},
};

static ArchetypeMotion motion_of(const HsimTrackDef *def, const HsimPlacement *placement)
{
    const HsimAsset *asset = &def->assets[placement->asset];
    if (asset->archetype)
        return ARCHETYPE_MOTIONS[asset->archetype];
    const float half_width = asset->collider_count ? hsim_placement_half_width(def, placement)
                                                   : HALF_WIDTH_WITHOUT_COLLIDER_M;
    return (ArchetypeMotion){
        placement->position.y - (float)def->sea.level,
        max_f(SMALL_FOLLOW * SMALL_HALF_WIDTH_M / max_f(half_width, SMALL_HALF_WIDTH_M),
              LEAST_FOLLOW),
        placement->kind == HSIM_PLACEMENT_SPINNING_FLOAT ? SPIN_RAD_S : 0.0};
}

static float farthest_from_y_axis(const Buffer *triangles)
{
    const Triangle *list = triangles->data;
    float farthest = 0.0f;
    for (size_t i = 0; i < 3 * (triangles->size / sizeof *list); i++)
        farthest =
            max_f(farthest, hypot_f(list[i / 3].corners[i % 3].x, list[i / 3].corners[i % 3].z));
    return farthest;
}

/* A prop that holds the float at every yaw that it can have, and stands well above it. */
static HsimProp fence_prop(const FloatType *type, const Buffer *triangles)
{
    Box box = type->shape.bounds;
    box.max.y += FENCE_HEIGHT_M;
    HsimProp prop = {.shape = HSIM_PROP_BOX,
                     .position = vec_lerp(box.min, box.max, 0.5f),
                     .rotation = QUAT_IDENTITY,
                     .size = vec_scale(vec_sub(box.max, box.min), 0.5f)};
    if (type->spin != 0.0) {
        prop.shape = HSIM_PROP_CYLINDER;
        prop.position.x = prop.position.z = 0.0f;
        prop.size.x = farthest_from_y_axis(triangles);
    }
    return prop;
}

/* A fence has no top or bottom, so that nothing takes it for a floor. */
static void keep_walls(Buffer *triangles)
{
    Triangle *list = triangles->data;
    size_t kept = 0;
    for (size_t i = 0; i < triangles->size / sizeof *list; i++)
        if (fabsf(triangle_normal(&list[i]).y) < 0.5f)
            list[kept++] = list[i];
    triangles->size = kept * sizeof *list;
}

static HsimStatus add_fence(FloatType *type, const Buffer *triangles, HsimError *error)
{
    const HsimProp prop = fence_prop(type, triangles);
    Buffer walls = {.allocator = triangles->allocator};
    uint32_t count;
    HsimStatus status =
        hsim_soup_gather(&(HsimTrackDef){.props = &prop, .prop_count = 1}, &walls, &count, error);
    if (status == HSIM_OK) {
        keep_walls(&walls);
        type->reach = max_f(type->reach, farthest_from_y_axis(&walls));
        status = hsim_rigid_shape_make(&type->fence, &walls, error);
    }
    hsim_buffer_free(&walls);
    /* A fence that would pass the world's limit is simply left out. */
    return status == HSIM_ERROR_BAD_TRACK ? HSIM_OK : status;
}

static HsimStatus make_type(FloatType *type, const HsimTrackDef *def, uint32_t placement,
                            HsimError *error)
{
    const ArchetypeMotion motion = motion_of(def, &def->placements[placement]);
    type->follow = motion.follow;
    type->spin = motion.spin;
    Buffer triangles = {.allocator = def->allocator};
    uint32_t count = 0;
    HsimStatus status = hsim_placement_gather(def, placement, &triangles, &count, error);
    if (status == HSIM_OK)
        status = hsim_rigid_shape_make(&type->shape, &triangles, error);
    type->reach = type->shape.radius;
    const HsimVec3 size = vec_sub(type->shape.bounds.max, type->shape.bounds.min);
    if (status == HSIM_OK && min_f(size.x, size.z) < MIN_DECK_WIDTH_M)
        status = add_fence(type, &triangles, error);
    hsim_buffer_free(&triangles);
    return status;
}

static float find_bed(const HsimTrackDef *def, const Ground *fixed, HsimVec3 position)
{
    const float high_tide = (float)(def->sea.level + fabs(def->sea.tide_amplitude));
    position.y = max_f(position.y, high_tide) + BED_SEARCH_LIFT_M;
    const GroundHit hit =
        hsim_ground_cast_down(fixed, hsim_simd_widest(), position, -HSIM_WORLD_LIMIT_M);
    return hit.triangle == NO_TRIANGLE ? -FLT_MAX : hit.height;
}

static float yaw_of(HsimQuat rotation)
{
    const HsimVec3 forward = quat_axes(quat_unit(rotation)).z;
    return atan2_f(forward.x, forward.z);
}

static void count_floats(FloatSet *floats, const HsimTrackDef *def)
{
    FloatTypeIndex types = {0};
    for (uint32_t i = 0; i < def->placement_count; i++) {
        if (placement_floats(def, &def->placements[i])) {
            hsim_float_type_of(&types, def, &def->placements[i]);
            floats->count++;
        }
    }
    floats->type_count = types.count;
}

HsimStatus hsim_floats_build(FloatSet *floats, const HsimTrackDef *def, const Ground *fixed,
                             Arena *arena, HsimError *error)
{
    *floats = (FloatSet){.still_level = (float)def->sea.level};
    count_floats(floats, def);
    if (floats->count == 0)
        return HSIM_OK;
    Circle *circles = hsim_arena_allocate(arena, floats->count, sizeof *circles, error);
    floats->instances = hsim_arena_allocate(arena, floats->count, sizeof(FloatInstance), error);
    floats->types = hsim_arena_allocate(arena, floats->type_count, sizeof(FloatType), error);
    if (!circles || !floats->instances || !floats->types)
        return HSIM_ERROR_NO_MEMORY;

    FloatTypeIndex types = {0};
    for (uint32_t i = 0, next = 0; i < def->placement_count; i++) {
        const HsimPlacement *placement = &def->placements[i];
        if (!placement_floats(def, placement))
            continue;
        FloatType *type = &floats->types[hsim_float_type_of(&types, def, placement)];
        const HsimStatus status = type->shape.ground ? HSIM_OK : make_type(type, def, i, error);
        if (status != HSIM_OK)
            return status;
        circles[next] = (Circle){placement->position.x, placement->position.z, type->reach};
        floats->instances[next++] =
            (FloatInstance){type, i, motion_of(def, placement).offset,
                            find_bed(def, fixed, placement->position), yaw_of(placement->rotation)};
    }
    return hsim_circle_grid_build(&floats->grid, circles, floats->count, arena, error);
}

void hsim_floats_free(FloatSet *floats, const HsimAllocator *allocator)
{
    for (uint32_t i = 0; floats->types && i < floats->type_count; i++) {
        hsim_ground_destroy(floats->types[i].shape.ground, allocator);
        hsim_ground_destroy(floats->types[i].fence.ground, allocator);
    }
}

RigidTransform hsim_float_transform(const FloatSet *floats, uint32_t index, float height,
                                    HsimVec3 normal, double time)
{
    const FloatInstance *instance = &floats->instances[index];
    const Circle *anchor = &floats->grid.circles[index];
    /* Whole turns are taken out in double precision, so the yaw is as exact at a late tick. */
    const double turns = wrap_turns(((double)instance->yaw + instance->type->spin * time) / TAU);
    const HsimQuat heading = quat_from_yaw((float)(turns * TAU));
    if (float_is_beached(instance, height))
        return (RigidTransform){{anchor->x, instance->bed + instance->offset, anchor->z}, heading};
    const HsimVec3 lean = vec_scale((HsimVec3){normal.z, 0.0f, -normal.x}, instance->type->follow);
    return (RigidTransform){{anchor->x, height + instance->offset, anchor->z},
                            quat_mul(quat_from_rotation_vector(lean), heading)};
}
