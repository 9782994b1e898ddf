#include "race/progress.h"

void hsim_progress_reset(const RaceContext *context, const Bike *bike, Racer *racer)
{
    const RoutePoint *point = &context->track->route->points[racer->cursor];
    const Vec2 local = route_local(point, bike->pose.position);
    const CursorOffset offset = {local.z, corridor_holds(context, point, bike, local)};
    racer->gap = racer->credited_gap = measure_gap(context, racer, bike->pose.position, offset);
    restart_stall_timer(racer);
}

/* Gates are scored on the next tick, whose events the host will read. */
void hsim_rules_set_pose(const RaceContext *context, uint32_t slot, const HsimPose *pose)
{
    Bike *bike = &context->pool->bikes[slot];
    Racer *racer = &context->racers[slot];
    const HsimVec3 from = bike->pose.position, to = pose->position;
    hsim_bike_teleport(bike, pose);
    const float distance = vec_length(vec_sub(to, from));
    if (distance == 0.0f || context->track->route->count == 0)
        return;
    if (!racer_is_riding(racer)) {
        hsim_cursor_locate(context, bike, racer);
    } else if (distance > MAX_SHORT_MOVE_M) {
        hsim_cursor_locate(context, bike, racer);
        hsim_progress_reset(context, bike, racer);
        racer->flags |= RACER_MOVED | RACER_TELEPORTED;
        racer->moved_from = to;
    } else {
        progress_update(context, bike, racer, from, false);
        if (!racer_has(racer, RACER_MOVED))
            racer->moved_from = from;
        racer->flags |= RACER_MOVED;
    }
}
