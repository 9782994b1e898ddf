#include "ground/placement.h"

#include <inttypes.h>

#include "base/error.h"
#include "ground/props.h"
#include "ground/soup.h"
#include "math/quat.h"

/* A capsule is a cylinder and two spheres. */
#define MAX_PARTS (3 * HSIM_MAX_COLLIDERS)
#define UNIT_SCALE ((HsimVec3){1.0f, 1.0f, 1.0f})

static const HsimCollider ARCHETYPE_COLLIDERS[HSIM_ARCHETYPE_COUNT] = {
    [HSIM_ARCHETYPE_BUOY] = {.shape = HSIM_COLLIDER_CYLINDER,
                             .rotation = {.w = 1.0f},
                             .radius = 0.4f,
                             .height = 0.9f},
    [HSIM_ARCHETYPE_LOG] = {.shape = HSIM_COLLIDER_CYLINDER,
                            .rotation = {.z = 1.0f, .w = 1.0f}, /* A quarter turn. */
                            .radius = 0.3f,
                            .height = 2.4f},
};

typedef struct PlacementParts {
    HsimProp props[MAX_PARTS];
    uint32_t count;
} PlacementParts;

HsimPlacementKind hsim_placement_kind(const HsimTrackDef *def, const HsimPlacement *placement)
{
    if (placement->kind != HSIM_PLACEMENT_SCENERY && def->assets[placement->asset].archetype)
        return HSIM_PLACEMENT_SPINNING_FLOAT;
    return placement->kind;
}

static bool are_alike(const HsimTrackDef *def, const HsimPlacement *a, const HsimPlacement *b)
{
    if (a->asset != b->asset || a->material != b->material)
        return false;
    return def->assets[a->asset].archetype ||
           (a->kind == b->kind && a->scale.x == b->scale.x && a->scale.y == b->scale.y &&
            a->scale.z == b->scale.z);
}

uint32_t hsim_float_type_of(FloatTypeIndex *types, const HsimTrackDef *def,
                            const HsimPlacement *placement)
{
    for (uint32_t age = 1; age <= min_size(types->count, RECENT_FLOAT_TYPES); age++)
        if (are_alike(def, types->recent[(types->count - age) % RECENT_FLOAT_TYPES], placement))
            return types->count - age;
    types->recent[types->count % RECENT_FLOAT_TYPES] = placement;
    return types->count++;
}

static HsimVec3 scaled(HsimVec3 v, HsimVec3 scale)
{
    return (HsimVec3){v.x * scale.x, v.y * scale.y, v.z * scale.z};
}

/* A collider's prop in its placement's frame. A capsule gives its cylinder. */
static HsimProp prop_of(const HsimCollider *collider, HsimVec3 scale)
{
    const float radius = collider->radius * ((scale.x + scale.y + scale.z) / 3.0f);
    HsimProp prop = {.shape = collider->shape == HSIM_COLLIDER_SPHERE ? HSIM_PROP_SPHERE
                                                                      : HSIM_PROP_CYLINDER,
                     .position = scaled(collider->position, scale),
                     .rotation = quat_unit(collider->rotation),
                     .size = {radius, 0.5f * collider->height * scale.y, radius}};
    if (collider->shape == HSIM_COLLIDER_BOX) {
        prop.shape = HSIM_PROP_BOX;
        prop.size = scaled(collider->half_extents, scale);
    }
    prop.size = hsim_prop_size(&prop);
    return prop;
}

float hsim_placement_half_width(const HsimTrackDef *def, const HsimPlacement *placement)
{
    const HsimVec3 size = prop_of(def->assets[placement->asset].colliders, placement->scale).size;
    return max_f(size.x, size.z);
}

static void add_collider(PlacementParts *parts, const HsimCollider *collider, HsimVec3 scale)
{
    const HsimProp prop = prop_of(collider, scale);
    parts->props[parts->count++] = prop;
    if (collider->shape != HSIM_COLLIDER_CAPSULE)
        return;
    const HsimVec3 to_end = vec_scale(quat_axes(prop.rotation).y, prop.size.y);
    HsimProp cap = prop;
    cap.shape = HSIM_PROP_SPHERE;
    cap.position = vec_add(prop.position, to_end);
    parts->props[parts->count++] = cap;
    cap.position = vec_sub(prop.position, to_end);
    parts->props[parts->count++] = cap;
}

/* The props of a placement that is not scenery, in its own frame. */
static void list_parts(const HsimTrackDef *def, const HsimPlacement *placement,
                       PlacementParts *parts)
{
    const HsimAsset *asset = &def->assets[placement->asset];
    parts->count = 0;
    if (asset->archetype)
        add_collider(parts, &ARCHETYPE_COLLIDERS[asset->archetype], UNIT_SCALE);
    else if (asset->collider_count == 0 && placement_floats(def, placement))
        add_collider(parts, &ARCHETYPE_COLLIDERS[HSIM_ARCHETYPE_BUOY], UNIT_SCALE);
    else
        for (uint32_t i = 0; i < asset->collider_count; i++)
            add_collider(parts, &asset->colliders[i], placement->scale);
}

HsimStatus hsim_placement_gather(const HsimTrackDef *def, uint32_t index, Buffer *triangles,
                                 uint32_t *given_count, HsimError *error)
{
    const HsimPlacement *placement = &def->placements[index];
    const RigidTransform frame =
        placement_floats(def, placement)
            ? (RigidTransform){.rotation = QUAT_IDENTITY}
            : (RigidTransform){placement->position, quat_unit(placement->rotation)};
    const Axes axes = quat_axes(frame.rotation);
    PlacementParts parts;
    list_parts(def, placement, &parts);
    for (HsimProp *prop = parts.props; prop < parts.props + parts.count; prop++) {
        prop->position = vec_add(frame.position, axes_to_world(&axes, prop->position));
        prop->rotation = quat_mul(frame.rotation, prop->rotation);
        prop->material = placement->material;
    }
    Buffer own = {.allocator = triangles->allocator};
    uint32_t count = 0;
    HsimStatus status = hsim_soup_gather(
        &(HsimTrackDef){.props = parts.props, .prop_count = parts.count}, &own, &count, error);
    if (status == HSIM_OK)
        status = hsim_buffer_append(triangles, own.data, own.size, error);
    else if (status == HSIM_ERROR_BAD_TRACK)
        hsim_error_set(error, status,
                       "placements[%" PRIu32 "]: wanted its colliders within %g m of 0, found one "
                       "that reaches farther",
                       index, (double)HSIM_WORLD_LIMIT_M);
    *given_count += count;
    hsim_buffer_free(&own);
    return status;
}

HsimStatus hsim_placements_gather_fixed(const HsimTrackDef *def, Buffer *triangles,
                                        uint32_t *given_count, HsimError *error)
{
    HsimStatus status = HSIM_OK;
    for (uint32_t i = 0; status == HSIM_OK && i < def->placement_count; i++)
        if (hsim_placement_kind(def, &def->placements[i]) == HSIM_PLACEMENT_FIXED)
            status = hsim_placement_gather(def, i, triangles, given_count, error);
    return status;
}

static HsimTrackDef solids_of(const HsimPlatform *platform)
{
    return (HsimTrackDef){.meshes = platform->meshes, .mesh_count = platform->mesh_count};
}

HsimStatus hsim_platform_gather(const HsimTrackDef *def, uint32_t index, Buffer *triangles,
                                HsimError *error)
{
    const HsimTrackDef solids = solids_of(&def->platforms[index]);
    uint32_t count;
    const HsimStatus status = hsim_soup_gather(&solids, triangles, &count, error);
    if (status == HSIM_ERROR_BAD_TRACK)
        hsim_error_prefix(error, "platforms[%" PRIu32 "].", index);
    return status;
}

/* Stops soon after `room` is passed. Floats of one type share their triangles. */
static double count_placed_triangles(const HsimTrackDef *def, double room)
{
    double count = 0.0;
    FloatTypeIndex types = {0};
    for (uint32_t i = 0; i < def->placement_count && count <= room; i++) {
        const HsimPlacement *placement = &def->placements[i];
        const uint32_t known = types.count;
        if (placement->kind == HSIM_PLACEMENT_SCENERY ||
            (placement_floats(def, placement) &&
             hsim_float_type_of(&types, def, placement) < known))
            continue;
        PlacementParts parts;
        list_parts(def, placement, &parts);
        count += hsim_soup_count(&(HsimTrackDef){.props = parts.props, .prop_count = parts.count});
    }
    return count;
}

static HsimStatus check_triangles(const HsimTrackDef *def, HsimError *error)
{
    if (def->placement_count == 0 && def->platform_count == 0)
        return HSIM_OK;
    const double fixed = hsim_soup_count(def);
    double platforms = 0.0;
    for (uint32_t i = 0; i < def->platform_count; i++) {
        const HsimTrackDef solids = solids_of(&def->platforms[i]);
        platforms += hsim_soup_count(&solids);
    }
    const double placed = count_placed_triangles(def, HSIM_MAX_TRIANGLES - fixed - platforms);
    if (fixed + platforms + placed <= HSIM_MAX_TRIANGLES)
        return HSIM_OK;
    return hsim_fail(error, HSIM_ERROR_LIMIT,
                     "solid ground: wanted at most %d triangles, found %.0f in meshes, terrain and "
                     "props, %.0f in platforms and at least %.0f in placements",
                     HSIM_MAX_TRIANGLES, fixed, platforms, placed);
}

HsimStatus hsim_placements_check(const HsimTrackDef *def, HsimError *error)
{
    uint32_t floats = 0;
    for (uint32_t i = 0; i < def->placement_count; i++) {
        if (def->placements[i].asset >= def->asset_count)
            return hsim_fail(error, HSIM_ERROR_BAD_TRACK,
                             "placements[%" PRIu32 "].asset: wanted an index below the asset count "
                             "of %" PRIu32 ", found %" PRIu32,
                             i, def->asset_count, def->placements[i].asset);
        floats += placement_floats(def, &def->placements[i]);
    }
    if (floats > HSIM_MAX_FLOATS)
        return hsim_fail(error, HSIM_ERROR_LIMIT,
                         "placements: wanted at most %d that float, found %" PRIu32,
                         HSIM_MAX_FLOATS, floats);
    return check_triangles(def, error);
}
