#include "track/check.h"

#include "course/course.h"
#include "schema/check.h"

/* Each of these says whether its subject is sound, and if not fills `error`. */

static bool size_ok(HsimError *error, const char *name, float size)
{
    return in_range(error, name, (double)size, (double)MIN_COURSE_SIZE_M,
                    (double)MAX_COURSE_SIZE_M);
}

static bool gate_ok(const void *item, HsimError *error)
{
    const HsimGate *gate = item;
    return point_in_world(error, ".position", gate->position) &&
           hsim_is_rotation(error, ".rotation", gate->rotation) &&
           size_ok(error, ".half_width", gate->half_width) &&
           size_ok(error, ".height", gate->height);
}

static bool pad_ok(const void *item, HsimError *error)
{
    const HsimPad *pad = item;
    return point_in_world(error, ".position", pad->position) &&
           hsim_is_rotation(error, ".rotation", pad->rotation) &&
           hsim_vector_in_range(error, ".half_size", pad->half_size, MIN_COURSE_SIZE_M,
                                MAX_COURSE_SIZE_M) &&
           in_range(error, ".strength", (double)pad->strength, 0.0, (double)HSIM_MAX_BOOST);
}

static bool point_ok(const void *item, HsimError *error)
{
    return point_in_world(error, "", *(const HsimVec3 *)item);
}

static bool start_ok(const HsimTrackDef *def, HsimError *error)
{
    return point_in_world(error, "start_position", def->start_position) &&
           in_range(error, "start_yaw", (double)def->start_yaw, -(double)MAX_ANGLE_RAD,
                    (double)MAX_ANGLE_RAD);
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
            return fail_as(error, HSIM_ERROR_BAD_TRACK);
        }
    }
    return HSIM_OK;
}

HsimStatus hsim_track_def_check(const HsimTrackDef *def, HsimError *error)
{
    if (!in_range(error, "laps", def->laps, 1, HSIM_MAX_LAPS) ||
        (def->has_start && !start_ok(def, error)))
        return fail_as(error, HSIM_ERROR_BAD_TRACK);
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
