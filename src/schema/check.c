#include "schema/check.h"

static bool part_in_range(HsimError *error, const char *name, const char *part, float value,
                          float low, float high)
{
    if (in_range(error, part, (double)value, (double)low, (double)high))
        return true;
    hsim_error_prefix(error, "%s", name);
    return false;
}

bool hsim_vector_in_range(HsimError *error, const char *name, HsimVec3 v, float low, float high)
{
    return part_in_range(error, name, ".x", v.x, low, high) &&
           part_in_range(error, name, ".y", v.y, low, high) &&
           part_in_range(error, name, ".z", v.z, low, high);
}

bool hsim_is_rotation(HsimError *error, const char *name, HsimQuat q)
{
    if (!hsim_vector_in_range(error, name, (HsimVec3){q.x, q.y, q.z}, -FLT_MAX, FLT_MAX) ||
        !part_in_range(error, name, ".w", q.w, -FLT_MAX, FLT_MAX))
        return false;
    if (q.x != 0.0f || q.y != 0.0f || q.z != 0.0f || q.w != 0.0f)
        return true;
    hsim_error_set(error, HSIM_ERROR_BAD_TRACK, "%s: " ZERO_ROTATION_MESSAGE, name);
    return false;
}
