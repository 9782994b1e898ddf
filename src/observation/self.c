/* What a bike senses of itself. */
#include "bike/ride.h"
#include "observation/groups.h"

_Static_assert(HSIM_OBSERVED_BURSTS == MAX_BURSTS, "every burst is observed");

/* A tick reads the footprint at `last_pose`. Placing a bike sets that pose without reading the
 * footprint, so the two then disagree. */
static bool was_placed(const Bike *bike)
{
    const HsimProbe *centre = &bike->reading.probes[HSIM_PROBE_CENTRE];
    const HsimVec3 from = bike->last_pose.position;
    return centre->source == HSIM_SOURCE_NONE || centre->x != from.x || centre->z != from.z ||
           bike->motion.gap != from.y - bike->reading.height;
}

static void observe_motion(const Viewpoint *view, const Bike *bike, HsimObservation *seen)
{
    const Motion *motion = &bike->motion;
    seen->velocity = view_vector(view, motion->velocity);
    seen->pitch = bike->pose.pitch;
    seen->roll = bike->pose.roll;
    seen->yaw_rate = motion->yaw_rate;
    seen->pitch_rate = motion->pitch_rate;
    seen->roll_rate = motion->roll_rate;
    seen->gap = motion->gap;
    seen->slope_forward = motion->slope_forward;
    seen->slope_starboard = motion->slope_starboard;
    seen->grounded = (float)bike_is(bike, BIKE_GROUNDED);
    seen->wet = (float)bike_is(bike, BIKE_WET);
    seen->boosting = (float)bike_is(bike, BIKE_BOOSTING);
    seen->meter = bike->meter;
    seen->burst_time = motion->bursts[0].time;
    seen->drift_side = (float)motion->drift_side;
    seen->drift_charge = motion->drift_charge;
    seen->surface_rate = bike->reading.rate;
    for (size_t i = 0; i < HSIM_PROBE_COUNT; i++) {
        const HsimProbe *probe = &bike->reading.probes[i];
        seen->probe_heights[i] =
            probe->source == HSIM_SOURCE_NONE ? 0.0f : probe->height - bike->pose.position.y;
    }
}

static void observe_condition(const Viewpoint *view, const Bike *bike, HsimObservedCondition *seen)
{
    const Motion *motion = &bike->motion;
    for (size_t i = 0; i < MAX_BURSTS; i++)
        seen->bursts[i] = (HsimObservedBurst){motion->bursts[i].multiplier, motion->bursts[i].time};
    const bool airborne = !bike_is(bike, BIKE_GROUNDED);
    seen->boost_held = (float)bike_is(bike, BIKE_BOOST_HELD);
    seen->drift_cooldown = motion->drift_cooldown;
    seen->mini_turbo_time = motion->mini_turbo_time;
    seen->air_time = airborne ? motion->air_time : 0.0f;
    seen->take_off_grade = airborne ? motion->take_off_grade : 0.0f;
    seen->launched = (float)bike_is(bike, BIKE_LAUNCHED);
    seen->grip = bike->reading.grip;
    seen->wedged_time = (float)view->racer->wedged_ticks * view->context->pool->dt;
}

static HsimObservedMoves observe_moves(const Bike *bike)
{
    const Tricks *tricks = &bike->motion.tricks;
    const bool open = tricks->window == TRICK_WINDOW_OPEN;
    return (HsimObservedMoves){
        .trick_ready = (float)open,
        .trick_held = (float)bike_is(bike, BIKE_TRICK_HELD),
        .trick_lock = tricks->lock_time,
        .trick_climb = open ? tricks->launch_climb : tricks->peak_climb,
        .kick_ready = (float)((bike->moves & HSIM_MOVE_KICK) && !bike->kick_spent),
        .drift_time = bike->motion.drift_time,
        .trick_spent = (float)(tricks->window == TRICK_WINDOW_SPENT),
        .hopping = (float)bike_is(bike, BIKE_HOPPING),
    };
}

static HsimObservedStats observe_stats(const HsimBikeStats *stats)
{
    return (HsimObservedStats){stats->mass,         stats->hover_height, stats->hover_spring,
                               stats->hover_damper, stats->acceleration, stats->top_speed,
                               stats->turn_torque,  stats->lateral_drag, stats->surface_follow,
                               stats->boost};
}

void hsim_observe_self(const Viewpoint *view, uint32_t groups, HsimObservation *seen)
{
    const Bike *bike = view->bike;
    Bike placed;
    if ((groups & (HSIM_OBSERVE_MOTION | HSIM_OBSERVE_CONDITION)) && was_placed(bike)) {
        placed = *bike;
        hsim_bike_read_surface(&placed, view->context->surface);
        bike = &placed;
    }
    if (groups & HSIM_OBSERVE_MOTION)
        observe_motion(view, bike, seen);
    if (groups & HSIM_OBSERVE_CONDITION)
        observe_condition(view, bike, &seen->condition);
    if (groups & HSIM_OBSERVE_MOVES)
        seen->moves = observe_moves(bike);
    if (groups & HSIM_OBSERVE_STATS)
        seen->stats = observe_stats(&bike->stats);
}
