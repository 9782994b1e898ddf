#include "formats/colliders.h"

#include "formats/json_fields.h"
#include "formats/values.h"

static const char *const SHAPE_NAMES[HSIM_COLLIDER_SHAPE_COUNT] = {
    [HSIM_COLLIDER_BOX] = "box",
    [HSIM_COLLIDER_SPHERE] = "sphere",
    [HSIM_COLLIDER_CYLINDER] = "cylinder",
    [HSIM_COLLIDER_CAPSULE] = "capsule",
};

/* These start at HSIM_ARCHETYPE_BUOY. */
static const char *const ARCHETYPE_NAMES[HSIM_ARCHETYPE_COUNT - 1] = {"buoy", "log"};

static HsimVec3 read_triple(Json list)
{
    double v[3] = {0};
    hsim_json_numbers(list, COUNT_OF(v), COUNT_OF(v), WORLD_LIMIT_M, v);
    return (HsimVec3){(float)v[0], (float)v[1], (float)v[2]};
}

void hsim_read_collider_shape(Json object, const char *extents_key, HsimCollider *collider)
{
    collider->shape = (HsimColliderShape)hsim_json_choice(hsim_json_get(object, "shape"),
                                                          SHAPE_NAMES, COUNT_OF(SHAPE_NAMES));
    if (collider->shape == HSIM_COLLIDER_BOX) {
        const Json extents = hsim_json_get(object, extents_key);
        collider->half_extents = read_triple(extents);
        for (Json json = hsim_json_first(extents); json.item; json = hsim_json_next(json))
            hsim_json_number(json, 0.0, WORLD_LIMIT_M);
        return;
    }
    collider->radius = (float)hsim_json_number(hsim_json_get(object, "radius"), 0.0, WORLD_LIMIT_M);
    if (collider->shape != HSIM_COLLIDER_SPHERE)
        collider->height =
            (float)hsim_json_number(hsim_json_get(object, "height"), 0.0, 2.0 * WORLD_LIMIT_M);
}

void hsim_read_collider_pose(Json object, HsimCollider *collider)
{
    const Json position = hsim_json_get(object, "position");
    const Json rotation = hsim_json_get(object, "rotation");
    if (hsim_json_is_list(position))
        collider->position = read_triple(position);
    else if (position.item)
        hsim_json_read_struct(position, &hsim_position_fields, &collider->position);
    collider->rotation = (HsimQuat){.w = 1.0f};
    if (rotation.item)
        hsim_json_read_struct(rotation, &hsim_rotation_fields, &collider->rotation);
}

HsimArchetype hsim_read_archetype(Json json)
{
    if (!hsim_json_given(json))
        return HSIM_ARCHETYPE_NONE;
    return (HsimArchetype)(HSIM_ARCHETYPE_BUOY +
                           hsim_json_choice(json, ARCHETYPE_NAMES, COUNT_OF(ARCHETYPE_NAMES)));
}

HsimArchetype hsim_archetype_named(const char *name)
{
    for (uint32_t i = 0; i < COUNT_OF(ARCHETYPE_NAMES); i++) {
        if (strcmp(name, ARCHETYPE_NAMES[i]) == 0)
            return (HsimArchetype)(HSIM_ARCHETYPE_BUOY + i);
    }
    return HSIM_ARCHETYPE_NONE;
}
