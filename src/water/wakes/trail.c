#include "water/water.h"

/* More than a trail of nothing but the longest jumps. */
#define MAX_ARC_M (HSIM_TRAIL_POINTS * TRAIL_RESET_M)
/* By now a crumb raises nothing, even at the far end of a segment that is fresh. */
#define MAX_AGE_S 3600.0f

static const Field TRAIL[] = {
    FIELD_ARRAY(Trail, x, -HSIM_WORLD_LIMIT_M, HSIM_WORLD_LIMIT_M),
    FIELD_ARRAY(Trail, z, -HSIM_WORLD_LIMIT_M, HSIM_WORLD_LIMIT_M),
    FIELD_ARRAY(Trail, arc, 0, MAX_ARC_M),
    FIELD_ARRAY(Trail, age, 0, MAX_AGE_S),
    FIELD_ARRAY(Trail, strength, 0, 1),
    FIELD(Trail, velocity_x, -HSIM_MAX_SPEED_M_S, HSIM_MAX_SPEED_M_S),
    FIELD(Trail, velocity_z, -HSIM_MAX_SPEED_M_S, HSIM_MAX_SPEED_M_S),
    FIELD(Trail, weight, 0, 1),
    FIELD(Trail, point_count, 0, HSIM_TRAIL_POINTS),
};
const FieldTable hsim_trail_fields = FIELD_TABLE(Trail, TRAIL);

static void grow_older(Trail *trail, float seconds)
{
    const int32_t count = (int32_t)trail->point_count;
    for (int32_t i = 0; i < HSIM_TRAIL_POINTS; i++)
        trail->age[i] = min_f(trail->age[i] + seconds * (float)(i < count), MAX_AGE_S);
}

/* Puts the head at (x, z), `distance` on from the newest crumb. */
static void move_head(Trail *trail, float x, float z, float distance, float strength)
{
    const uint32_t head = trail->point_count - 1;
    trail->x[head] = x;
    trail->z[head] = z;
    trail->arc[head] = min_f(trail->arc[head - 1] + distance, MAX_ARC_M);
    trail->age[head] = 0.0f;
    trail->strength[head] = strength;
}

/* Turns the head into a crumb. The new head is yet to be placed. */
static void leave_crumb(Trail *trail)
{
    if (trail->point_count < HSIM_TRAIL_POINTS) {
        trail->point_count++;
        return;
    }
    const float dropped = trail->arc[1];
    for (uint32_t i = 0; i < HSIM_TRAIL_POINTS; i++)
        trail->arc[i] = max_f(trail->arc[i] - dropped, 0.0f);
    /* The arrays lie end to end, so one move shifts them all and spoils only the head's place. */
    memmove(trail, (const float *)trail + 1, offsetof(Trail, velocity_x) - sizeof(float));
}

static void restart(Trail *trail, float x, float z, float strength)
{
    *trail = (Trail){.x = {x, x}, .z = {z, z}, .strength = {strength, strength}, .point_count = 2};
}

/* Drops evenly spaced crumbs on the way from the newest to (x, z), and ends with the head there. */
static void follow(Trail *trail, float x, float z, float strength)
{
    for (uint32_t laid = 0;; laid++) {
        const float from_x = trail->x[trail->point_count - 2];
        const float from_z = trail->z[trail->point_count - 2];
        const float distance = hypot_f(x - from_x, z - from_z);
        if (distance < TRAIL_SPACING_M || laid == HSIM_TRAIL_POINTS - 1) {
            move_head(trail, x, z, distance, strength);
            return;
        }
        const float share = TRAIL_SPACING_M / distance;
        move_head(trail, lerp_f(from_x, x, share), lerp_f(from_z, z, share), TRAIL_SPACING_M,
                  strength);
        leave_crumb(trail);
    }
}

static void extend(Trail *trail, float x, float z, float strength)
{
    if (!trail_is_laid(trail))
        restart(trail, x, z, 0.0f);
    const float gap_x = x - trail->x[trail->point_count - 1];
    const float gap_z = z - trail->z[trail->point_count - 1];
    const float gap_squared = gap_x * gap_x + gap_z * gap_z;
    if (gap_squared > TRAIL_RESET_M * TRAIL_RESET_M) {
        restart(trail, x, z, strength);
        return;
    }
    if (gap_squared > TRAIL_MAX_SEGMENT_M * TRAIL_MAX_SEGMENT_M) {
        move_head(trail, x, z, sqrtf(gap_squared), strength);
        leave_crumb(trail);
    }
    follow(trail, x, z, strength);
}

/* Most bikes are at speed, and need not wait for the square root. */
static float drive_at(HsimVec3 velocity)
{
    const float squared = velocity.x * velocity.x + velocity.z * velocity.z;
    if (squared >= TRAIL_FULL_SPEED_M_S * TRAIL_FULL_SPEED_M_S)
        return 1.0f;
    return smoothstep_f(TRAIL_IDLE_SPEED_M_S, TRAIL_FULL_SPEED_M_S, sqrtf(squared));
}

void hsim_trail_feed(Trail *trail, const Water *water, HsimVec3 position, HsimVec3 velocity,
                     float altitude)
{
    grow_older(trail, water->tick_s);
    const float weight =
        min_f(1.0f - (altitude - TRAIL_FULL_ALTITUDE_M) * (1.0f / TRAIL_FADE_ALTITUDE_M), 1.0f);
    if (weight <= TRAIL_MIN_WEIGHT) {
        trail->velocity_x = trail->velocity_z = trail->weight = 0.0f;
        return;
    }
    extend(trail, position.x, position.z, min_f(weight * drive_at(velocity), 1.0f));
    trail->velocity_x = velocity.x;
    trail->velocity_z = velocity.z;
    trail->weight = weight;
}

/* Takes the head back along the path, picking up crumbs, but never into the hole under a jump. */
static void retract(Trail *trail, float distance)
{
    for (uint32_t head = trail->point_count - 1;; head--) {
        const float length = trail->arc[head] - trail->arc[head - 1];
        if (length > TRAIL_MAX_SEGMENT_M)
            return;
        if (length > distance || head == 1) {
            const float share = length > distance ? 1.0f - distance / length : 0.0f;
            move_head(trail, lerp_f(trail->x[head - 1], trail->x[head], share),
                      lerp_f(trail->z[head - 1], trail->z[head], share), length * share,
                      trail->strength[head]);
            return;
        }
        distance -= length;
        trail->point_count--;
    }
}

Trail hsim_trail_before(const Trail *trail, const Water *water, float lag)
{
    Trail before = *trail;
    for (uint32_t i = 0; i < before.point_count; i++)
        before.age[i] = max_f(before.age[i] - lag * water->tick_s, 0.0f);
    const float distance =
        hypot_f(trail->velocity_x, trail->velocity_z) * lag / (float)water->tick_rate;
    if (trail_is_laid(trail) && distance > 0.0f)
        retract(&before, distance);
    return before;
}

void hsim_trail_describe(const Trail *trail, HsimTrail *description)
{
    *description = (HsimTrail){0};
    if (!trail_is_laid(trail))
        return;
    const uint32_t head = trail->point_count - 1;
    description->point_count = trail->point_count;
    for (uint32_t i = 0; i <= head; i++) {
        description->points[i] = (HsimTrailPoint){
            .x = trail->x[i],
            .z = trail->z[i],
            .behind = trail->arc[head] - trail->arc[i],
            .age = trail->age[i],
            .strength = trail->strength[i],
        };
    }
    if (trail->weight > 0.0f)
        description->source = (HsimWakeSource){trail->x[head], trail->z[head], trail->velocity_x,
                                               trail->velocity_z, trail->weight};
}
