/* Laying a trail, and reading one wake. */
#include <string.h>

#include "reference.h"
#include "wakes.h"

#define RESET_GAP_M 6.0

static void start_afresh(RefTrail *trail, RefCrumb crumb)
{
    crumb.arc = crumb.strength = 0;
    *trail = (RefTrail){.crumbs = {crumb}, .crumb_count = 1, .head = crumb};
}

static RefCrumb newest(const RefTrail *trail)
{
    return trail->crumbs[trail->crumb_count - 1];
}

static void add_crumb(RefTrail *trail, RefCrumb crumb)
{
    if (trail->crumb_count == MAX_CRUMBS) {
        memmove(trail->crumbs, trail->crumbs + 1, --trail->crumb_count * sizeof crumb);
    }
    trail->crumbs[trail->crumb_count++] = crumb;
}

static double gap_between(RefCrumb a, RefCrumb b)
{
    return hypot(a.x - b.x, a.z - b.z);
}

static void walk_to(RefTrail *trail, RefCrumb hull)
{
    for (int i = 0; i < MAX_CRUMBS && gap_between(newest(trail), hull) >= CRUMB_SPACING_M; i++) {
        const RefCrumb last = newest(trail);
        const double share = CRUMB_SPACING_M / gap_between(last, hull);
        add_crumb(trail, (RefCrumb){between(last.x, hull.x, share), between(last.z, hull.z, share),
                                    last.arc + CRUMB_SPACING_M, hull.time, hull.strength});
    }
    hull.arc = newest(trail).arc + gap_between(newest(trail), hull);
    trail->head = hull;
}

double ref_wake_weight(double altitude)
{
    return within(1 - (altitude - 0.5) / 1.5, 0, 1);
}

void ref_trail_feed(RefTrail *trail, double time, double x, double z, double weight, double speed)
{
    const RefCrumb hull = {.x = x, .z = z, .time = time, .strength = weight * ease(1.5, 8, speed)};
    if (trail->crumb_count > 0 && gap_between(trail->head, hull) <= RESET_GAP_M) {
        walk_to(trail, hull);
    } else if (trail->crumb_count > 0 || weight > 0) {
        start_afresh(trail, hull);
    }
}

HsimTrail ref_trail_describe(const RefTrail *trail, double time)
{
    HsimTrail description = {.point_count = trail->crumb_count > 0 ? trail->crumb_count + 1 : 0};
    for (uint32_t i = 0; i < description.point_count; i++) {
        const RefCrumb *crumb = i < trail->crumb_count ? &trail->crumbs[i] : &trail->head;
        description.points[i] = (HsimTrailPoint){
            .x = (float)crumb->x,
            .z = (float)crumb->z,
            .behind = (float)(trail->head.arc - crumb->arc),
            .age = (float)(time - crumb->time),
            .strength = (float)crumb->strength,
        };
    }
    return description;
}

double ref_wake_height(const HsimTrail *trail, double time, double x, double z, bool own)
{
    RefWake wake;
    lay_out_wake(&wake, trail, time);
    const RefWake *owner = own ? &wake : NULL;
    double height = 0;
    add_wake(&wake, &x, &z, &owner, &height, 1);
    return height;
}
