#include "bike/moves.h"

/* No kick or trick pushes a bike past this many times its top speed. */
#define PUSH_LIMIT_TOP_SPEEDS 1.3f
#define KICK_M_S 14.5f

#define HOP_M_S 4.5f
#define TRICK_PUSH_M_S 3.0f
#define METER_PER_TRICK 0.5f
/* A trick's strength rises to 1 between these two rates of climb. */
#define WEAKEST_TRICK 0.4f
#define WEAKEST_LAUNCH_M_S 2.0f
#define STRONGEST_LAUNCH_M_S 8.0f
#define TRICK_MIN_TOP_SPEEDS 0.25f
#define TRICK_MIN_THROTTLE 0.2f
/* About 7 degrees. Only ground counts, or every wave would offer a trick. */
#define TRICK_MIN_SLOPE 0.12f
/* A slope ends where the ground is less steep than this in every direction. */
#define SLOPE_END_GRADIENT 0.1f
#define TRICK_LOCK_S 0.35f
#define TRICK_BUFFER_S 0.2f
#define PEAK_MEMORY_S 0.3f

/* The best lean falls as a descent steepens, and is least from FULL_DESCENT_RAD on. */
#define BEST_LEAN_ON_LEVEL 0.8f
#define BEST_LEAN_ON_DESCENT 0.4f
#define FULL_DESCENT_RAD ((float)(28.0 * RADIANS_PER_DEGREE))
#define TUCK_AT_FULL_LEAN (-0.5f)
#define TUCK_BOOST_SHARE 0.15f
#define TUCK_SLIDE_SHARE 0.5f

/* An inward drift turns in more sharply, and then takes a wider arc. */
#define INWARD_ENTRY_S 0.25f
#define INWARD_ENTRY_SHARE 1.2f
#define INWARD_ARC_SHARE 0.8f

/* Returns the speed gained. */
static float push_forward(const BikeTick *tick, float most_m_s)
{
    Bike *bike = tick->bike;
    const float room = PUSH_LIMIT_TOP_SPEEDS * bike->stats.top_speed - bike_speed(bike);
    const float gain = clamp_f(room, 0.0f, most_m_s);
    add_forward_speed(tick, gain);
    return gain;
}

static void kick(const BikeTick *tick)
{
    log_event(tick, HSIM_EVENT_KICK, 0, push_forward(tick, KICK_M_S));
}

/* The meter must rise between two of its kicks, or tapping the button would buy a kick a tap. */
static void update_kick(const BikeTick *tick, uint32_t flags_before)
{
    Bike *bike = tick->bike;
    const uint32_t begun = bike->motion.flags & ~flags_before;
    if ((begun & BIKE_ON_PAD) && !bike_is(bike, BIKE_HELD))
        kick(tick);
    if ((begun & BIKE_BOOSTING) && !bike->kick_spent) {
        bike->kick_spent = 1;
        kick(tick);
    }
}

static void leap(Motion *motion, float climb_m_s)
{
    motion->velocity.y += climb_m_s;
    motion->tricks.lock_time = TRICK_LOCK_S;
    motion->tricks.buffer_time = 0.0f;
    motion->tricks.peak_climb = 0.0f;
}

static void hop(const BikeTick *tick)
{
    leap(&tick->bike->motion, HOP_M_S);
    bike_set_flag(tick->bike, BIKE_HOPPING, true);
    log_event(tick, HSIM_EVENT_HOP, 0, 0.0f);
}

static void trick(const BikeTick *tick)
{
    Bike *bike = tick->bike;
    const float share = (bike->motion.tricks.launch_climb - WEAKEST_LAUNCH_M_S) /
                        (STRONGEST_LAUNCH_M_S - WEAKEST_LAUNCH_M_S);
    const float strength = WEAKEST_TRICK + (1.0f - WEAKEST_TRICK) * clamp_f(share, 0.0f, 1.0f);
    push_forward(tick, TRICK_PUSH_M_S * strength);
    leap(&bike->motion, HOP_M_S * strength);
    bike_set_meter(bike, min_f(bike->meter + METER_PER_TRICK, 1.0f));
    bike->motion.tricks.window = TRICK_WINDOW_SPENT;
    log_event(tick, HSIM_EVENT_TRICK, 0, strength);
}

/* The hover's damper takes the climb away at a lip, so the recent peak stands in for it. */
static void track_peak(const BikeTick *tick, bool locked)
{
    Tricks *tricks = &tick->bike->motion.tricks;
    const float climb = tick->bike->motion.velocity.y;
    if (!locked && climb > tricks->peak_climb) {
        tricks->peak_climb = climb;
        tricks->peak_age = 0.0f;
        return;
    }
    tricks->peak_age = count_up(tricks->peak_age, tick->dt);
    if (has_passed(tricks->peak_age, PEAK_MEMORY_S, tick->dt))
        tricks->peak_climb = 0.0f;
}

/* The window opens once for each jump or slope. Turning across a slope does not end it, or a bike
 * could weave along a hillside for a trick at every turn. */
static void update_window(const BikeTick *tick, bool able)
{
    Motion *motion = &tick->bike->motion;
    Tricks *tricks = &motion->tricks;
    const bool steep =
        tricks->window == TRICK_WINDOW_SPENT
            ? hypot_f(motion->slope_forward, motion->slope_starboard) >= SLOPE_END_GRADIENT
            : fabsf(motion->slope_forward) >= TRICK_MIN_SLOPE;
    const bool on_slope = steep && !bike_is(tick->bike, BIKE_WET);
    if (tick->grounded && !on_slope) {
        tricks->window = TRICK_WINDOW_SHUT;
    } else if (able && tricks->window == TRICK_WINDOW_SHUT) {
        tricks->window = TRICK_WINDOW_OPEN;
        tricks->launch_climb = 0.0f;
    }
    if (tricks->window == TRICK_WINDOW_OPEN)
        tricks->launch_climb =
            max_f(tricks->launch_climb, max_f(motion->velocity.y, tricks->peak_climb));
}

static void update_tricks(const BikeTick *tick)
{
    Bike *bike = tick->bike;
    Tricks *tricks = &bike->motion.tricks;
    const bool held = (tick->intent->buttons & BUTTON_TRICK) != 0;
    const bool pressed = held && !bike_is(bike, BIKE_TRICK_HELD);
    bike_set_flag(bike, BIKE_TRICK_HELD, held);

    /* The lock does not run in flight, so that a bike's own hop never earns a trick. */
    if (tick->grounded)
        tricks->lock_time = count_down(tricks->lock_time, tick->dt);
    const bool locked = tricks->lock_time > 0.0f;
    if (!locked)
        bike_set_flag(bike, BIKE_HOPPING, false);
    const bool able = !locked && tick->intent->throttle >= TRICK_MIN_THROTTLE &&
                      tick->query->speed >= TRICK_MIN_TOP_SPEEDS * bike->stats.top_speed;
    track_peak(tick, locked);
    update_window(tick, able);

    if (tricks->window == TRICK_WINDOW_OPEN && (pressed || tricks->buffer_time > 0.0f)) {
        trick(tick);
    } else if (tricks->buffer_time > 0.0f) {
        tricks->buffer_time = count_down(tricks->buffer_time, tick->dt);
        if (tricks->buffer_time == 0.0f && tick->grounded)
            hop(tick);
    } else if (pressed && tick->grounded && tricks->window == TRICK_WINDOW_SHUT && !locked) {
        /* A bike that is climbing may be about to take off, so an early press waits. */
        if (able && tricks->peak_climb >= WEAKEST_LAUNCH_M_S)
            tricks->buffer_time = TRICK_BUFFER_S;
        else
            hop(tick);
    }
}

float hsim_bike_tuck(const Bike *bike)
{
    const float lean = -bike->intent.pitch;
    if (!(bike->moves & HSIM_MOVE_TUCK) || lean <= 0.0f || !bike_is(bike, BIKE_GROUNDED) ||
        bike_is(bike, BIKE_HELD))
        return 0.0f;
    const float descent =
        clamp_f(-atan_f(bike->motion.slope_forward) / FULL_DESCENT_RAD, 0.0f, 1.0f);
    const float best = BEST_LEAN_ON_LEVEL + (BEST_LEAN_ON_DESCENT - BEST_LEAN_ON_LEVEL) * descent;
    return lean <= best ? lean / best
                        : 1.0f + (TUCK_AT_FULL_LEAN - 1.0f) * ((lean - best) / (1.0f - best));
}

/* The entry is timed, since a drift's charge stands still while a mini-turbo runs. */
static float update_inward_drift(const BikeTick *tick)
{
    Motion *motion = &tick->bike->motion;
    motion->drift_time = motion->drift_side != 0 ? count_up(motion->drift_time, tick->dt) : 0.0f;
    return has_reached(motion->drift_time, INWARD_ENTRY_S, tick->dt) ? INWARD_ARC_SHARE
                                                                     : INWARD_ENTRY_SHARE;
}

void hsim_bike_run_moves(const BikeTick *tick, uint32_t flags_before, RideInput *input)
{
    const uint32_t moves = tick->bike->moves;
    if (moves & HSIM_MOVE_KICK)
        update_kick(tick, flags_before);
    if (moves & HSIM_MOVE_TRICKS)
        update_tricks(tick);
    if (moves & HSIM_MOVE_INWARD)
        input->drift_steer *= update_inward_drift(tick);
    const float tuck = hsim_bike_tuck(tick->bike);
    input->boost *= 1.0f + TUCK_BOOST_SHARE * tuck;
    input->lateral_drag *= 1.0f - TUCK_SLIDE_SHARE * tuck;
}

void hsim_bike_change_moves(Bike *bike, uint32_t moves)
{
    bike->moves = moves;
    if (!(moves & HSIM_MOVE_TRICKS)) {
        bike->motion.tricks = (Tricks){0};
        bike_set_flag(bike, BIKE_TRICK_HELD, false);
        bike_set_flag(bike, BIKE_HOPPING, false);
    }
    if (!(moves & HSIM_MOVE_INWARD))
        bike->motion.drift_time = 0.0f;
}
