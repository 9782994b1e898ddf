#include "track/check.h"

#include "base/error.h"
#include "track/course.h"

/* Each of these says whether its subject is sound, and if not fills `error`. */

static bool number_ok(const char *name, float value, float low, float high, HsimError *error)
{
    return hsim_check_range(error, name, (double)value, (double)low, (double)high) == HSIM_OK;
}

static bool vector_ok(const char *name, HsimVec3 v, float low, float high, HsimError *error)
{
    if (number_ok(".x", v.x, low, high, error) && number_ok(".y", v.y, low, high, error) &&
        number_ok(".z", v.z, low, high, error))
        return true;
    hsim_error_prefix(error, "%s", name);
    return false;
}

static bool position_ok(const char *name, HsimVec3 position, HsimError *error)
{
    return vector_ok(name, position, -HSIM_WORLD_LIMIT_M, HSIM_WORLD_LIMIT_M, error);
}

static bool rotation_ok(HsimQuat q, HsimError *error)
{
    if (!vector_ok(".rotation", (HsimVec3){q.x, q.y, q.z}, -FLT_MAX, FLT_MAX, error) ||
        !number_ok(".rotation.w", q.w, -FLT_MAX, FLT_MAX, error))
        return false;
    if (q.x != 0.0f || q.y != 0.0f || q.z != 0.0f || q.w != 0.0f)
        return true;
    hsim_error_set(error, HSIM_ERROR_BAD_TRACK,
                   ".rotation: wanted a quaternion with some length, found all zeros");
    return false;
}

static bool gate_ok(const void *item, HsimError *error)
{
    const HsimGate *gate = item;
    return position_ok(".position", gate->position, error) && rotation_ok(gate->rotation, error) &&
           number_ok(".half_width", gate->half_width, MIN_COURSE_SIZE_M, MAX_COURSE_SIZE_M,
                     error) &&
           number_ok(".height", gate->height, MIN_COURSE_SIZE_M, MAX_COURSE_SIZE_M, error);
}

static bool pad_ok(const void *item, HsimError *error)
{
    const HsimPad *pad = item;
    return position_ok(".position", pad->position, error) && rotation_ok(pad->rotation, error) &&
           vector_ok(".half_size", pad->half_size, MIN_COURSE_SIZE_M, MAX_COURSE_SIZE_M, error) &&
           number_ok(".strength", pad->strength, 0.0f, HSIM_MAX_BOOST, error);
}

static bool point_ok(const void *item, HsimError *error)
{
    return position_ok("", *(const HsimVec3 *)item, error);
}

static bool start_ok(const HsimTrackDef *def, HsimError *error)
{
    return position_ok("start_position", def->start_position, error) &&
           number_ok("start_yaw", def->start_yaw, -MAX_ANGLE_RAD, MAX_ANGLE_RAD, error);
}

/* Wherever the fault was found, it is the track's. */
static HsimStatus bad_track(HsimError *error)
{
    if (error)
        error->status = HSIM_ERROR_BAD_TRACK;
    return HSIM_ERROR_BAD_TRACK;
}

typedef struct List {
    const char *name;
    const void *items;
    uint32_t count, max_count;
    size_t item_size;
    bool (*item_ok)(const void *item, HsimError *error); /* NULL if another layer checks. */
} List;

static HsimStatus check_list(const List *list, HsimError *error)
{
    if (list->count > list->max_count)
        return hsim_fail(error, HSIM_ERROR_LIMIT, "%s: wanted at most %u, found %u", list->name,
                         list->max_count, list->count);
    if (list->count > 0 && !list->items)
        return hsim_fail(error, HSIM_ERROR_BAD_TRACK, "%s: wanted a pointer to %u, found NULL",
                         list->name, list->count);
    for (uint32_t i = 0; list->item_ok && i < list->count; i++) {
        if (!list->item_ok((const char *)list->items + i * list->item_size, error)) {
            hsim_error_prefix(error, "%s[%u]", list->name, i);
            return bad_track(error);
        }
    }
    return HSIM_OK;
}

HsimStatus hsim_track_def_check(const HsimTrackDef *def, HsimError *error)
{
    if (hsim_check_range(error, "laps", def->laps, 1, HSIM_MAX_LAPS) != HSIM_OK ||
        (def->has_start && !start_ok(def, error)))
        return bad_track(error);
    if (def->line_count == 1)
        return hsim_fail(error, HSIM_ERROR_BAD_TRACK,
                         "line: wanted 2 or more points, or none, found 1");

    const HsimSeaDef *sea = &def->sea;
    const List lists[] = {
        {"gates", def->gates, def->gate_count, HSIM_MAX_GATES, sizeof(HsimGate), gate_ok},
        {"line", def->line, def->line_count, HSIM_MAX_LINE_POINTS, sizeof(HsimVec3), point_ok},
        {"pads", def->pads, def->pad_count, HSIM_MAX_PADS, sizeof(HsimPad), pad_ok},
        {"pickups", def->pickups, def->pickup_count, HSIM_MAX_PICKUPS, sizeof(HsimVec3), point_ok},
        {"sea.waves", sea->waves, sea->wave_count, HSIM_MAX_WAVES, 0, NULL},
        {"sea.zones", sea->zones, sea->zone_count, HSIM_MAX_ZONES, 0, NULL},
        {"sea.stamps", sea->stamps, sea->stamp_count, HSIM_MAX_STAMPS, 0, NULL},
        {"sea.lap_weather", sea->lap_weather, sea->lap_weather_count, HSIM_MAX_LAPS, 0, NULL},
    };
    HsimStatus status = HSIM_OK;
    for (size_t i = 0; status == HSIM_OK && i < COUNT_OF(lists); i++)
        status = check_list(&lists[i], error);
    return status;
}
