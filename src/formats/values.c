#include "formats/values.h"

#include "course/course.h"
#include "schema/check.h"

/* Any length will do, but one this far from 1 is surely no rotation. */
#define MAX_QUATERNION_PART 1e6

float hsim_read_coordinate(Json object, const char *key)
{
    return (float)hsim_json_number(hsim_json_get(object, key), -WORLD_LIMIT_M, WORLD_LIMIT_M);
}

float hsim_read_size(Json object, const char *key)
{
    const double size = hsim_json_positive(hsim_json_get(object, key), (double)MAX_COURSE_SIZE_M);
    return max_f((float)size, MIN_COURSE_SIZE_M);
}

float hsim_read_angle(Json json)
{
    return (float)hsim_json_number_or(json, -(double)MAX_ANGLE_RAD, (double)MAX_ANGLE_RAD, 0.0);
}

HsimVec3 hsim_read_vector(Json json)
{
    HsimVec3 v;
    hsim_json_object(json, "x y z", OTHER_KEYS_IGNORED);
    v.x = hsim_read_coordinate(json, "x");
    v.y = hsim_read_coordinate(json, "y");
    v.z = hsim_read_coordinate(json, "z");
    return v;
}

static float read_part(Json quaternion, const char *key)
{
    return (float)hsim_json_number(hsim_json_get(quaternion, key), -MAX_QUATERNION_PART,
                                   MAX_QUATERNION_PART);
}

HsimQuat hsim_read_rotation(Json json)
{
    const HsimQuat none = {.w = 1.0f};
    if (!json.item || !hsim_json_object(json, "x y z w", OTHER_KEYS_IGNORED))
        return none;
    HsimQuat q;
    q.x = read_part(json, "x");
    q.y = read_part(json, "y");
    q.z = read_part(json, "z");
    q.w = read_part(json, "w");
    if (!hsim_is_rotation(NULL, "", q))
        hsim_json_fail(json, json.reader->malformed, ZERO_ROTATION_MESSAGE);
    return json_ok(json) ? q : none;
}

const char *const hsim_material_names[HSIM_MATERIAL_COUNT] = {
    [HSIM_MATERIAL_DEFAULT] = "default", [HSIM_MATERIAL_ASPHALT] = "asphalt",
    [HSIM_MATERIAL_WATER] = "water",     [HSIM_MATERIAL_SAND] = "sand",
    [HSIM_MATERIAL_ICE] = "ice",         [HSIM_MATERIAL_METAL] = "metal",
};

HsimMaterial hsim_read_material(Json json)
{
    return json.item
               ? (HsimMaterial)hsim_json_choice(json, hsim_material_names, HSIM_MATERIAL_COUNT)
               : HSIM_MATERIAL_DEFAULT;
}

void hsim_leave_out_list(Json list, const char *things)
{
    const uint32_t count = hsim_json_length(list, 0, UINT32_MAX);
    if (count > 0)
        hsim_json_leave_out(list, HSIM_ERROR_UNSUPPORTED, "%s are not simulated (found %u)", things,
                            count);
}
