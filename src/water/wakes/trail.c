#include "water/wakes/trail.h"

#include "math/vec2.h"

#define LAST_POINT (HSIM_TRAIL_POINTS - 1)
/* The straight continuation of a short trail can cross the world's limit. */
#define MAX_COORDINATE_M (HSIM_WORLD_LIMIT_M + HSIM_TRAIL_POINTS * TRAIL_SPACING_M)
/* Long after a crumb has lost all its effect. */
#define MAX_AGE_S 3600.0f

static const Field TRAIL[] = {
    FIELD_ARRAY(Trail, x, -MAX_COORDINATE_M, MAX_COORDINATE_M),
    FIELD_ARRAY(Trail, z, -MAX_COORDINATE_M, MAX_COORDINATE_M),
    FIELD_ARRAY(Trail, age, 0, MAX_AGE_S),
    FIELD_ARRAY(Trail, strength, 0, 1),
    FIELD(Trail, velocity_x, -HSIM_MAX_SPEED_M_S, HSIM_MAX_SPEED_M_S),
    FIELD(Trail, velocity_z, -HSIM_MAX_SPEED_M_S, HSIM_MAX_SPEED_M_S),
    FIELD(Trail, weight, 0, 1),
    FIELD(Trail, point_count, 0, HSIM_TRAIL_POINTS),
};
const FieldTable hsim_trail_fields = FIELD_TABLE(Trail, TRAIL);

/* The four arrays lie end to end, so one move of this many bytes shifts them all by a point. */
#define SHIFT_BYTES (offsetof(Trail, velocity_x) - sizeof(float))

static Vec2 position_of(const Trail *trail, uint32_t point)
{
    return (Vec2){trail->x[point], trail->z[point]};
}

static void set_point(Trail *trail, uint32_t point, Vec2 at, float age, float strength)
{
    trail->x[point] = at.x;
    trail->z[point] = at.z;
    trail->age[point] = age;
    trail->strength[point] = strength;
}

static void start(Trail *trail, Vec2 at, float age)
{
    for (uint32_t i = 0; i < HSIM_TRAIL_POINTS; i++)
        set_point(trail, i, at, age, 0.0f);
    trail->point_count = 2;
}

/* Places the unused crumbs in line with the two oldest points. */
static void continue_straight(Trail *trail)
{
    const uint32_t oldest = trail->point_count - 1;
    const Vec2 end = position_of(trail, oldest);
    const Vec2 back = vec2_sub(end, position_of(trail, oldest - 1));
    const Vec2 step = vec2_scale(back, TRAIL_SPACING_M / max_f(vec2_length(back), NEGLIGIBLE));
    for (uint32_t i = oldest + 1; i < HSIM_TRAIL_POINTS; i++) {
        const Vec2 at = vec2_add(end, vec2_scale(step, (float)(i - oldest)));
        trail->x[i] = clamp_f(at.x, -MAX_COORDINATE_M, MAX_COORDINATE_M);
        trail->z[i] = clamp_f(at.z, -MAX_COORDINATE_M, MAX_COORDINATE_M);
    }
}

/* Moves the head to `to`, and drops evenly spaced crumbs on the way there from the newest. */
static inline void advance(Trail *trail, Vec2 to, float age, float strength)
{
    ASSERT(trail_is_laid(trail));
    const bool has_one_crumb = trail->point_count == 2;
    for (uint32_t dropped = 0; dropped < LAST_POINT; dropped++) {
        const Vec2 newest = position_of(trail, 1);
        const Vec2 way = vec2_sub(to, newest);
        const float squared = vec2_dot(way, way);
        if (squared < TRAIL_SPACING_M * TRAIL_SPACING_M)
            break;
        memmove((float *)trail + 1, trail, SHIFT_BYTES);
        set_point(trail, 1, vec2_add(newest, vec2_scale(way, TRAIL_SPACING_M / sqrtf(squared))),
                  age, strength);
        trail->point_count += trail->point_count < HSIM_TRAIL_POINTS;
    }
    set_point(trail, 0, to, age, strength);
    if (has_one_crumb)
        continue_straight(trail);
}

static float strength_at_speed(HsimVec3 velocity)
{
    const float squared = velocity.x * velocity.x + velocity.z * velocity.z;
    if (squared >= TRAIL_FULL_SPEED_M_S * TRAIL_FULL_SPEED_M_S)
        return 1.0f; /* The usual case needs no square root. */
    return smoothstep_f(TRAIL_IDLE_SPEED_M_S, TRAIL_FULL_SPEED_M_S, sqrtf(squared));
}

void hsim_trail_feed(Trail *trail, float tick_s, HsimVec3 position, HsimVec3 velocity,
                     float altitude)
{
    const float weight = clamp_f(
        1.0f - (altitude - TRAIL_FULL_ALTITUDE_M) * (1.0f / TRAIL_FADE_ALTITUDE_M), 0.0f, 1.0f);
    if (weight == 0.0f && !trail_is_laid(trail))
        return;

    const Vec2 hull = {position.x, position.z};
    const Vec2 move = vec2_sub(hull, position_of(trail, 0));
    if (!trail_is_laid(trail) || vec2_dot(move, move) > TRAIL_RESET_M * TRAIL_RESET_M) {
        start(trail, hull, 0.0f);
    } else {
        for (uint32_t i = 0; i < HSIM_TRAIL_POINTS; i++)
            trail->age[i] = min_f(trail->age[i] + tick_s, MAX_AGE_S);
        advance(trail, hull, 0.0f, min_f(weight * strength_at_speed(velocity), 1.0f));
    }
    trail->velocity_x = velocity.x;
    trail->velocity_z = velocity.z;
    trail->weight = weight;
}

Trail hsim_trail_along(const HsimTrailPoint *points, uint32_t count)
{
    Trail trail = {0};
    for (uint32_t i = 0; i < count; i++) {
        const Vec2 at = {points[i].x, points[i].z};
        const float move = vec2_length(vec2_sub(at, position_of(&trail, 0)));
        if (i == 0 || move > (LAST_POINT - 1) * TRAIL_SPACING_M)
            start(&trail, at, points[i].age); /* Nothing before such a gap would be left. */
        else
            advance(&trail, at, points[i].age, move > TRAIL_RESET_M ? 0.0f : points[i].strength);
    }
    return trail;
}

/* Guesses the crumb that was dropped last from the end of a trail, by continuing its last turn. */
static Vec2 lost_crumb(const Trail *trail)
{
    const Vec2 end = position_of(trail, LAST_POINT);
    const Vec2 middle = position_of(trail, LAST_POINT - 1);
    const Vec2 last = vec2_sub(end, middle);
    const Vec2 earlier = vec2_sub(middle, position_of(trail, LAST_POINT - 2));
    const float twice_cos =
        2.0f * vec2_dot(earlier, last) / max_f(vec2_dot(last, last), NEGLIGIBLE);
    return vec2_add(end, vec2_sub(vec2_scale(last, twice_cos), earlier));
}

/* Undoes the drop of the newest crumb, which becomes the head. */
static void pick_up_crumb(Trail *trail)
{
    const Vec2 lost = lost_crumb(trail);
    const float age = trail->age[LAST_POINT];
    const float strength = trail->strength[LAST_POINT];
    memmove(trail, (const float *)trail + 1, SHIFT_BYTES);
    set_point(trail, LAST_POINT, lost, age, strength);
    trail->point_count -= trail->point_count < HSIM_TRAIL_POINTS;
}

/* Whether `point` is inside the circle that has `from` and `to` at the ends of a diameter. */
static bool lies_between(Vec2 point, Vec2 from, Vec2 to)
{
    return vec2_dot(vec2_sub(point, from), vec2_sub(point, to)) < 0.0f;
}

bool hsim_trail_take_back(Trail *trail, HsimVec3 from, HsimVec3 to)
{
    uint32_t taken = 0;
    for (; taken < LAST_POINT && trail->point_count > 2 &&
           lies_between(position_of(trail, 1), vec2_of(from), vec2_of(to));
         taken++) {
        pick_up_crumb(trail);
        trail->x[LAST_POINT] = clamp_f(trail->x[LAST_POINT], -MAX_COORDINATE_M, MAX_COORDINATE_M);
        trail->z[LAST_POINT] = clamp_f(trail->z[LAST_POINT], -MAX_COORDINATE_M, MAX_COORDINATE_M);
    }
    return taken > 0;
}

/* Moves the head `distance` back along the path. */
static void retract(Trail *trail, float distance)
{
    float length = vec2_length(vec2_sub(position_of(trail, 0), position_of(trail, 1)));
    while (distance > length && trail->point_count > 2) {
        distance -= length;
        length = TRAIL_SPACING_M;
        pick_up_crumb(trail);
    }
    const float share = distance < length ? distance / length : 1.0f;
    const Vec2 head = {lerp_f(trail->x[0], trail->x[1], share),
                       lerp_f(trail->z[0], trail->z[1], share)};
    set_point(trail, 0, head, 0.0f, lerp_f(trail->strength[0], trail->strength[1], share));
}

Trail hsim_trail_before(const Trail *trail, float simulated_s, float water_s)
{
    Trail before = *trail;
    for (uint32_t i = 0; i < HSIM_TRAIL_POINTS; i++)
        before.age[i] = max_f(before.age[i] - water_s, 0.0f);
    const float distance = hypot_f(trail->velocity_x, trail->velocity_z) * simulated_s;
    if (trail_is_laid(trail) && distance > 0.0f)
        retract(&before, distance);
    return before;
}

void hsim_trail_describe(const Trail *trail, HsimTrail *description)
{
    *description = (HsimTrail){0};
    if (!trail_is_laid(trail))
        return;
    const float head_gap = vec2_length(vec2_sub(position_of(trail, 0), position_of(trail, 1)));
    description->point_count = trail->point_count;
    for (uint32_t i = 0; i < trail->point_count; i++) {
        description->points[trail->point_count - 1 - i] = (HsimTrailPoint){
            .x = trail->x[i],
            .z = trail->z[i],
            .behind = i == 0 ? 0.0f : head_gap + TRAIL_SPACING_M * (float)(i - 1),
            .age = trail->age[i],
            .strength = trail->strength[i],
        };
    }
    if (trail->weight > 0.0f)
        description->source = (HsimWakeSource){trail->x[0], trail->z[0], trail->velocity_x,
                                               trail->velocity_z, trail->weight};
}
