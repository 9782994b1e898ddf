/* The name, the scale and the group of each column. */
#include "observation/groups.h"

_Static_assert(sizeof(HsimObservation) == HSIM_OBSERVATION_FLOATS * sizeof(float),
               "an observation is its floats and nothing else");

#define INDEX_OF(member) (offsetof(HsimObservation, member) / sizeof(float))

/* Where each group starts, and then where the last one ends. */
static const uint32_t GROUP_STARTS[] = {
    INDEX_OF(velocity),      INDEX_OF(water_heights), INDEX_OF(gates), INDEX_OF(rivals),
    INDEX_OF(ranges),        INDEX_OF(condition),     INDEX_OF(race),  INDEX_OF(pads),
    INDEX_OF(route),         INDEX_OF(moves),         INDEX_OF(stats), INDEX_OF(sea),
    HSIM_OBSERVATION_FLOATS,
};

_Static_assert(COUNT_OF(GROUP_STARTS) == GROUP_COUNT + 1 &&
                   HSIM_OBSERVE_ALL == (1 << GROUP_COUNT) - 1,
               "every group has a start");

#define SPEED_SCALE_M_S 20.0f
#define HEIGHT_SCALE_M 2.0f
#define RISE_SCALE_M 5.0f
#define WIDTH_SCALE_M 10.0f

typedef struct NamedColumn {
    const char *name;
    float scale;
} NamedColumn;

/* NOLINTBEGIN(bugprone-macro-parentheses): these arguments are parts of a member's name. */
/* clang-format off */
#define COLUMN(member, scale) [INDEX_OF(member)] = {#member, scale}
#define VECTOR(member, x_scale, y_scale, z_scale) \
    COLUMN(member.x, x_scale), COLUMN(member.y, y_scale), COLUMN(member.z, z_scale)
#define PROBE(i) COLUMN(probe_heights[i], HEIGHT_SCALE_M)
#define WATER(i) COLUMN(water_heights[i], HEIGHT_SCALE_M)
#define RANGE(i) COLUMN(ranges[i], HSIM_OBSERVED_RANGE_M)
#define GATE(i, distance) \
    COLUMN(gates[i].present, 1), VECTOR(gates[i].offset, distance, RISE_SCALE_M, distance), \
    COLUMN(gates[i].facing_x, 1), COLUMN(gates[i].facing_z, 1), \
    COLUMN(gates[i].half_width, WIDTH_SCALE_M)
#define RIVAL(i) \
    COLUMN(rivals[i].present, 1), VECTOR(rivals[i].offset, 50, RISE_SCALE_M, 50), \
    VECTOR(rivals[i].velocity, SPEED_SCALE_M_S, 5, SPEED_SCALE_M_S)
#define BURST(i) COLUMN(condition.bursts[i].multiplier, 2), COLUMN(condition.bursts[i].time, 1)
#define PAD(i) \
    COLUMN(pads[i].present, 1), VECTOR(pads[i].offset, 50, RISE_SCALE_M, 50), \
    COLUMN(pads[i].half_width, WIDTH_SCALE_M), COLUMN(pads[i].strength, 2)
#define ROUTE_POINT(i, distance) \
    VECTOR(route[i].offset, distance, RISE_SCALE_M, distance), \
    COLUMN(route[i].facing_x, 1), COLUMN(route[i].facing_z, 1), \
    COLUMN(route[i].port_width, WIDTH_SCALE_M), COLUMN(route[i].starboard_width, WIDTH_SCALE_M), \
    COLUMN(route[i].min_speed, SPEED_SCALE_M_S)

static const NamedColumn COLUMNS[HSIM_OBSERVATION_FLOATS] = {
    VECTOR(velocity, 5, 5, SPEED_SCALE_M_S),
    COLUMN(pitch, 0.5f), COLUMN(roll, 0.5f),
    COLUMN(yaw_rate, 1), COLUMN(pitch_rate, 2), COLUMN(roll_rate, 2),
    COLUMN(gap, HEIGHT_SCALE_M), COLUMN(slope_forward, 0.25f), COLUMN(slope_starboard, 0.25f),
    COLUMN(grounded, 1), COLUMN(wet, 1), COLUMN(boosting, 1),
    COLUMN(meter, 1), COLUMN(burst_time, 1),
    COLUMN(drift_side, 1), COLUMN(drift_charge, 2),
    COLUMN(surface_rate, 2),
    PROBE(0), PROBE(1), PROBE(2), PROBE(3), PROBE(4),

    WATER(0), WATER(1), WATER(2), WATER(3), WATER(4), WATER(5), WATER(6), WATER(7),
    GATE(0, 50), GATE(1, 100), GATE(2, 150),
    RIVAL(0), RIVAL(1), RIVAL(2), RIVAL(3),
    RANGE(0), RANGE(1), RANGE(2), RANGE(3), RANGE(4), RANGE(5), RANGE(6),

    BURST(0), BURST(1), BURST(2), BURST(3),
    COLUMN(condition.boost_held, 1), COLUMN(condition.drift_cooldown, 0.25f),
    COLUMN(condition.mini_turbo_time, 1), COLUMN(condition.air_time, 1),
    COLUMN(condition.take_off_grade, 1), COLUMN(condition.launched, 1),
    COLUMN(condition.grip, 1), COLUMN(condition.wedged_time, 2),

    COLUMN(race.countdown, 3), COLUMN(race.missed_gate, 1),
    COLUMN(race.laps_left, 3), COLUMN(race.distance_left, 1000),
    COLUMN(race.stalled_time, 10), COLUMN(race.lost_time, 5),

    PAD(0), PAD(1),
    ROUTE_POINT(0, 5), ROUTE_POINT(1, 10), ROUTE_POINT(2, 20),
    ROUTE_POINT(3, 35), ROUTE_POINT(4, 55), ROUTE_POINT(5, 80),

    COLUMN(moves.trick_ready, 1), COLUMN(moves.trick_held, 1), COLUMN(moves.trick_lock, 0.35f),
    COLUMN(moves.trick_climb, 5), COLUMN(moves.kick_ready, 1), COLUMN(moves.drift_time, 1),
    COLUMN(moves.trick_spent, 1), COLUMN(moves.hopping, 1),

    COLUMN(stats.mass, 150), COLUMN(stats.hover_height, 1), COLUMN(stats.hover_spring, 30),
    COLUMN(stats.hover_damper, 10), COLUMN(stats.acceleration, 20), COLUMN(stats.top_speed, 30),
    COLUMN(stats.turn_torque, 4), COLUMN(stats.lateral_drag, 8),
    COLUMN(stats.surface_follow, 1), COLUMN(stats.boost, 2),

    COLUMN(sea.beaufort, 4), COLUMN(sea.swell_scale, 2), COLUMN(sea.chop_scale, 1),
    COLUMN(sea.steepness, 1),
};
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */

uint32_t hsim_column_runs(uint32_t groups, ColumnRun runs[GROUP_COUNT])
{
    uint32_t count = 0;
    for (uint32_t group = 0; group < GROUP_COUNT; group++) {
        if (!(groups >> group & 1))
            continue;
        if (group == 0 || !(groups >> (group - 1) & 1))
            runs[count++] = (ColumnRun){GROUP_STARTS[group], 0};
        runs[count - 1].count = GROUP_STARTS[group + 1] - runs[count - 1].first;
    }
    return count;
}

uint32_t hsim_observation_columns(uint32_t groups, HsimObservationColumn *columns,
                                  uint32_t capacity)
{
    uint32_t count = 0;
    for (uint32_t group = 0; group < GROUP_COUNT; group++) {
        if (!(groups >> group & 1))
            continue;
        for (uint32_t i = GROUP_STARTS[group]; i < GROUP_STARTS[group + 1]; i++, count++)
            if (columns && count < capacity)
                columns[count] = (HsimObservationColumn){COLUMNS[i].name, COLUMNS[i].scale,
                                                         (HsimObservationGroup)(1u << group)};
    }
    return count;
}
