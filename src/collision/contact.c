#include "collision/contact.h"

#include "math/vec2.h"

/* This is less than a hull's radius, so that a substep cannot skip a wall with no thickness. */
#define MAX_SUBSTEP_M 0.4f
/* Each substep makes passes over the pairs. The first passes share each push by mass, and the last
 * ones free any pair that is still jammed. */
#define MAX_PASSES 8
#define MAX_JAM_PASSES 4
/* Sharing by mass settles slowly when a light hull is caught between a heavy one and a wall. Hulls
 * that it leaves deeper in each other than this are jammed. */
#define JAM_DEPTH_M 0.1f
/* An overlap that is not worth another pass. */
#define SETTLED_DEPTH_M 1e-3f
/* Axes closer than this give an ill-defined normal, which is as likely to point up as sideways. */
#define CROSSED_AXES_M 0.02f
/* The golden angle: no number of such turns comes back to the start. */
#define SPREAD_ANGLE_RAD 2.39996323f

/* The yaw rate that a hit adds, for each m/s of velocity change and each metre of lever arm. */
#define YAW_KICK_PER_M2 0.5f
#define MAX_KICKED_YAW_RATE_RAD_S 6.0f
/* A hit within 18 degrees of the hull's axis is square, and turns nothing. */
#define SQUARE_HIT_COSINE 0.95f

void hsim_body_kick_yaw(SolverBody *body, HsimVec3 offset, HsimVec3 change)
{
    const float along = change.x * body->heading.sin + change.z * body->heading.cos;
    if (fabsf(along) > SQUARE_HIT_COSINE * hypot_f(change.x, change.z))
        return;
    const float limit = max_f(fabsf(body->yaw_rate), MAX_KICKED_YAW_RATE_RAD_S);
    const float kick =
        YAW_KICK_PER_M2 * body->start->turn_share * (offset.z * change.x - offset.x * change.z);
    body->yaw_rate = clamp_f(body->yaw_rate + kick, -limit, limit);
}

/* The normal for hulls whose axes cross is level, and points away from the other's centre. Bodies
 * that share one spot spread out in all directions. */
static HsimVec3 fallback_normal(const SolverBody *a, const SolverBody *b, const BodyPair *pair)
{
    const HsimVec3 offset = vec_sub(a->target, b->target);
    const float distance = hypot_f(offset.x, offset.z);
    if (distance > CROSSED_AXES_M)
        return (HsimVec3){offset.x / distance, 0.0f, offset.z / distance};
    const SinCos turn = sin_cos(a->start->yaw + SPREAD_ANGLE_RAD * (float)(pair->b - 1));
    return (HsimVec3){turn.cos, 0.0f, -turn.sin};
}

static Penetration pair_overlap(const Island *island, const BodyPair *pair)
{
    const SolverBody *a = &island->bodies[pair->a];
    const SolverBody *b = &island->bodies[pair->b];
    const HsimVec3 offset = vec_sub(a->target, b->target);
    if (vec_dot(offset, offset) >= 4.0f * HULL_REACH_M * HULL_REACH_M ||
        hulls_are_separated(offset, a->capsule.half_axis, b->capsule.half_axis, 0.0f))
        return (Penetration){0};
    const Capsule first = {a->target, a->capsule.half_axis, HULL_RADIUS_M};
    const Capsule second = {b->target, b->capsule.half_axis, HULL_RADIUS_M};
    Penetration overlap = hsim_capsule_overlap(&first, &second);
    if (overlap.depth > 2.0f * HULL_RADIUS_M - CROSSED_AXES_M)
        overlap.normal = fallback_normal(a, b, pair);
    return overlap;
}

/* The share of a jammed pair's closing speed that `a` gives up. Each only ever slows. */
static float share_of_jam(const SolverBody *a, const SolverBody *b, HsimVec3 normal)
{
    const float from_a = max_f(-vec_dot(a->velocity, normal), 0.0f);
    const float from_b = max_f(vec_dot(b->velocity, normal), 0.0f);
    return from_a / max_f(from_a + from_b, NEGLIGIBLE);
}

static float closing_speed(const SolverBody *a, const SolverBody *b, HsimVec3 normal)
{
    return vec_dot(vec_sub(b->velocity, a->velocity), normal);
}

/* The share of a push that `a` takes. */
static float share_by_mass(const SolverBody *a, const SolverBody *b)
{
    return b->start->mass / (a->start->mass + b->start->mass);
}

/* Stops two bodies from closing along `normal`, which points toward `a`. */
static void apply_impulse(SolverBody *a, SolverBody *b, HsimVec3 normal, bool jammed)
{
    const float closing = closing_speed(a, b, normal);
    if (closing <= 0.0f)
        return;
    const float share = jammed ? share_of_jam(a, b, normal) : share_by_mass(a, b);
    const float restitution = max_f(a->start->restitution, b->start->restitution);
    const float change = jammed ? closing : (1.0f + restitution) * closing;
    a->velocity = vec_add_scaled(a->velocity, normal, change * share);
    b->velocity = vec_add_scaled(b->velocity, normal, -change * (1.0f - share));
}

/* Hulls at different heights meet on a sloping normal, which alone would turn their speed into a
 * leap. So the level part of the hit is taken first, and only that part turns them. */
static void apply_level_impulse(SolverBody *a, SolverBody *b, const Penetration *overlap,
                                bool jammed)
{
    const float length = hypot_f(overlap->normal.x, overlap->normal.z);
    if (length < LEAST_DIRECTION)
        return;
    const HsimVec3 before_a = a->velocity, before_b = b->velocity;
    apply_impulse(a, b, (HsimVec3){overlap->normal.x / length, 0.0f, overlap->normal.z / length},
                  jammed);
    hsim_body_kick_yaw(a, vec_sub(overlap->point, a->target), vec_sub(a->velocity, before_a));
    hsim_body_kick_yaw(b, vec_sub(overlap->point, b->target), vec_sub(b->velocity, before_b));
}

static void resolve_contact(const Island *island, BodyPair *pair, const Penetration *overlap,
                            bool jammed)
{
    SolverBody *a = &island->bodies[pair->a];
    SolverBody *b = &island->bodies[pair->b];
    const HsimVec3 normal = overlap->normal;
    const float closing = closing_speed(a, b, normal);
    if (closing > 0.0f) {
        apply_level_impulse(a, b, overlap, jammed);
        apply_impulse(a, b, normal, jammed);
        keep_hardest_impact(&pair->impact, closing, overlap);
    }
    const float share = jammed ? 0.5f : share_by_mass(a, b);
    a->target = vec_add_scaled(a->target, normal, overlap->depth * share);
    b->target = vec_add_scaled(b->target, normal, -overlap->depth * (1.0f - share));
    a->touched = b->touched = true;
}

/* Resolves the pairs that overlap, and returns the deepest overlap among them. */
static float resolve_pairs(const Island *island, bool jammed)
{
    float deepest = 0.0f;
    for (uint32_t i = 0; i < island->pair_count; i++) {
        const Penetration overlap = pair_overlap(island, &island->pairs[i]);
        if (overlap.depth > (jammed ? JAM_DEPTH_M : CONTACT_SLOP_M)) {
            resolve_contact(island, &island->pairs[i], &overlap, jammed);
            deepest = max_f(deepest, overlap.depth);
        }
    }
    return deepest;
}

static bool is_at_target(const SolverBody *body)
{
    const HsimVec3 centre = body->capsule.centre;
    return centre.x == body->target.x && centre.y == body->target.y && centre.z == body->target.z;
}

/* The ground is resolved last in each pass, so that one body cannot push another into it. */
static bool run_pass(const Island *island, const Surface *surface, bool jammed)
{
    const float deepest = resolve_pairs(island, jammed);
    for (uint32_t i = 0; i < island->body_count; i++)
        if (!is_at_target(&island->bodies[i]))
            hsim_body_advance(&island->bodies[i], surface);
    return deepest > SETTLED_DEPTH_M;
}

static void resolve_island(const Island *island, const Surface *surface)
{
    for (uint32_t pass = 0; pass < MAX_PASSES + MAX_JAM_PASSES; pass++)
        if (!run_pass(island, surface, pass >= MAX_PASSES))
            return;
}

/* The number of equal substeps that keeps each one within `longest`. */
static inline uint32_t substep_count(float distance, float longest)
{
    const uint32_t whole = (uint32_t)(distance / longest);
    return whole == 0 || (float)whole * longest < distance ? whole + 1 : whole;
}

/* The farthest that a platform moves in this tick, of those that the island can reach when its
 * bodies go `travel` by themselves. A push from one platform can bring them to another. */
static float platform_sweep(const Island *island, const Surface *surface, float travel)
{
    Box centres = EMPTY_BOX;
    for (uint32_t i = 0; i < island->body_count; i++) {
        const HsimVec3 centre = island->bodies[i].capsule.centre;
        centres = box_join(centres, (Box){centre, centre});
    }
    for (float sweep = 0.0f;;) {
        const float reach = HULL_REACH_M + 2.0f * (travel + sweep);
        const Box within = box_widen(centres, (HsimVec3){reach, reach, reach});
        const float found = hsim_moving_sweep_in(&surface->moving, &within);
        if (found <= sweep)
            return sweep;
        sweep = found;
    }
}

/* One of the equal parts of a move. */
static void run_substep(const Island *island, const Surface *surface, float step_time)
{
    for (uint32_t i = 0; i < island->body_count; i++) {
        SolverBody *body = &island->bodies[i];
        body->target = vec_add_scaled(body->capsule.centre, body->velocity, step_time);
        hsim_body_advance(body, surface);
    }
    resolve_island(island, surface);
}

void hsim_island_move(const Island *island, const Surface *surface, float dt)
{
    float fastest = 0.0f;
    for (uint32_t i = 0; i < island->body_count; i++)
        fastest = max_f(fastest, vec_length(island->bodies[i].velocity));
    const float sweep =
        surface->moving.platform_count ? platform_sweep(island, surface, fastest * dt) : 0.0f;
    /* A hull closes with another, or with a platform, at up to twice the speed of the faster. */
    const uint32_t steps =
        substep_count(max_f(fastest * dt, sweep),
                      island->pair_count || sweep > 0.0f ? 0.5f * MAX_SUBSTEP_M : MAX_SUBSTEP_M);
    const float step_time = dt / (float)steps;

    for (uint32_t step = 1; step <= steps; step++) {
        Surface midway;
        if (sweep > 0.0f) {
            midway = *surface;
            midway.moving.lag = (float)(steps - step) / (float)steps;
        }
        run_substep(island, sweep > 0.0f ? &midway : surface, step_time);
        for (uint32_t i = 0; i < island->body_count; i++) {
            SolverBody *body = &island->bodies[i];
            if (surface->fixed && step == steps)
                hsim_body_escape(body, surface);
            const HsimVec3 off = vec_sub(
                body->capsule.centre, vec_add_scaled(body->start->position, body->start->velocity,
                                                     step_time * (float)step));
            body->deviation = max_f(body->deviation, vec_length(off));
            body->velocity = vec_clamp(body->velocity, HSIM_MAX_SPEED_M_S);
        }
    }
}
