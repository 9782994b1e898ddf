#include "bike/contact.h"

/* Passes over the pairs in each step: first sharing by mass, then to free any that are jammed. */
#define MAX_PASSES 8
#define MAX_JAM_PASSES 4
/* Sharing by mass settles slowly when a light hull is caught between a heavy one and a wall. Hulls
 * that it leaves deeper in each other than this are jammed. */
#define JAM_DEPTH_M 0.1f
/* An overlap that is not worth another pass. */
#define SETTLED_DEPTH_M 1e-3f
/* Between axes closer than this the way out is ill-defined, and as likely up as sideways. */
#define TANGLED_M 0.02f
/* The golden angle: no number of such turns comes back to the start. */
#define SPREAD_ANGLE_RAD 2.39996323f

/* Level, and away from the other's centre. Bikes placed on one spot fan out all round. */
static HsimVec3 way_out_of_tangle(const Hull *a, const Hull *b, const Pair *pair)
{
    const HsimVec3 apart = vec_sub(a->goal, b->goal);
    const float distance = hypot_f(apart.x, apart.z);
    if (distance > TANGLED_M)
        return (HsimVec3){apart.x / distance, 0.0f, apart.z / distance};
    const SinCos turn = sin_cos(a->bike->pose.yaw + SPREAD_ANGLE_RAD * (float)(pair->b - 1));
    return (HsimVec3){turn.cos, 0.0f, -turn.sin};
}

static Overlap pair_overlap(const Huddle *huddle, const Pair *pair)
{
    const Hull *a = &huddle->hulls[pair->a];
    const Hull *b = &huddle->hulls[pair->b];
    const HsimVec3 apart = vec_sub(a->goal, b->goal);
    if (vec_dot(apart, apart) >= 4.0f * HULL_REACH_M * HULL_REACH_M ||
        hulls_are_parted(apart, a->capsule.half_axis, b->capsule.half_axis, 0.0f))
        return (Overlap){0};
    const Capsule first = {a->goal, a->capsule.half_axis, HULL_RADIUS_M};
    const Capsule second = {b->goal, b->capsule.half_axis, HULL_RADIUS_M};
    Overlap overlap = hsim_capsule_meet_capsule(&first, &second);
    if (overlap.depth > 2.0f * HULL_RADIUS_M - TANGLED_M)
        overlap.normal = way_out_of_tangle(a, b, pair);
    return overlap;
}

/* The share of a jammed pair's closing speed that `a` gives up. Each only ever slows. */
static float share_of_jam(const Hull *a, const Hull *b, HsimVec3 normal)
{
    const float from_a = max_f(-vec_dot(a->velocity, normal), 0.0f);
    const float from_b = max_f(vec_dot(b->velocity, normal), 0.0f);
    return from_a / max_f(from_a + from_b, NEGLIGIBLE);
}

static void part(const Huddle *huddle, Pair *pair, const Overlap *overlap, bool jammed)
{
    Hull *a = &huddle->hulls[pair->a];
    Hull *b = &huddle->hulls[pair->b];
    const HsimVec3 normal = overlap->normal;
    const float mass_a = a->bike->stats.mass;
    const float mass_b = b->bike->stats.mass;
    const float push_share = jammed ? 0.5f : mass_b / (mass_a + mass_b);
    a->goal = vec_add_scaled(a->goal, normal, overlap->depth * push_share);
    b->goal = vec_add_scaled(b->goal, normal, -overlap->depth * (1.0f - push_share));

    const float closing = vec_dot(vec_sub(b->velocity, a->velocity), normal);
    if (closing <= 0.0f)
        return;
    const float share = jammed ? share_of_jam(a, b, normal) : push_share;
    const float change = jammed ? closing : (1.0f + BOUNCE) * closing;
    a->velocity = vec_add_scaled(a->velocity, normal, change * share);
    b->velocity = vec_add_scaled(b->velocity, normal, -change * (1.0f - share));
    note_impact(&pair->impact, closing, overlap);
}

/* Parts the pairs that overlap, and returns the deepest overlap among them. */
static float part_pairs(const Huddle *huddle, bool jammed)
{
    float deepest = 0.0f;
    for (uint32_t i = 0; i < huddle->pair_count; i++) {
        const Overlap overlap = pair_overlap(huddle, &huddle->pairs[i]);
        if (overlap.depth > (jammed ? JAM_DEPTH_M : CONTACT_SLOP_M)) {
            part(huddle, &huddle->pairs[i], &overlap, jammed);
            deepest = max_f(deepest, overlap.depth);
        }
    }
    return deepest;
}

static bool is_at_goal(const Hull *hull)
{
    const HsimVec3 centre = hull->capsule.centre;
    return centre.x == hull->goal.x && centre.y == hull->goal.y && centre.z == hull->goal.z;
}

/* The ground has the last word on each pass, so no push from a hull ends inside it. */
static bool run_pass(const Huddle *huddle, const Surface *surface, bool jammed)
{
    const float deepest = part_pairs(huddle, jammed);
    for (uint32_t i = 0; i < huddle->hull_count; i++)
        if (!is_at_goal(&huddle->hulls[i]))
            hsim_hull_step(&huddle->hulls[i], surface);
    return deepest > SETTLED_DEPTH_M;
}

static void resolve(const Huddle *huddle, const Surface *surface)
{
    for (uint32_t pass = 0; pass < MAX_PASSES + MAX_JAM_PASSES; pass++)
        if (!run_pass(huddle, surface, pass >= MAX_PASSES))
            return;
}

/* How many equal steps keep each within `longest`. */
static inline uint32_t steps_for(float distance, float longest)
{
    const uint32_t whole = (uint32_t)(distance / longest);
    return whole == 0 || (float)whole * longest < distance ? whole + 1 : whole;
}

void hsim_huddle_move(const Huddle *huddle, const Surface *surface, float dt)
{
    float fastest = 0.0f;
    for (uint32_t i = 0; i < huddle->hull_count; i++)
        fastest = max_f(fastest, vec_length(huddle->hulls[i].velocity));
    /* Two hulls close at up to twice the speed of the faster. */
    const uint32_t steps =
        steps_for(fastest * dt, huddle->pair_count ? 0.5f * MAX_STEP_M : MAX_STEP_M);
    const float step_time = dt / (float)steps;

    for (uint32_t step = 1; step <= steps; step++) {
        for (uint32_t i = 0; i < huddle->hull_count; i++) {
            Hull *hull = &huddle->hulls[i];
            hull->goal = vec_add_scaled(hull->capsule.centre, hull->velocity, step_time);
            hsim_hull_step(hull, surface);
        }
        resolve(huddle, surface);
        for (uint32_t i = 0; i < huddle->hull_count; i++) {
            Hull *hull = &huddle->hulls[i];
            const HsimVec3 off =
                vec_sub(hull->capsule.centre, free_position(hull->bike, step_time * (float)step));
            hull->strayed = max_f(hull->strayed, vec_length(off));
            hull->velocity = vec_clamp(hull->velocity, HSIM_MAX_SPEED_M_S);
        }
    }
}
