#include "bike/bike.h"

/* The hover's damper absorbs a weaker push upward. */
#define MIN_LAUNCH_M_S 3.0f

void hsim_bike_teleport(Bike *bike, const HsimPose *pose)
{
    bike->pose = (HsimPose){pose->position, wrap_angle(pose->yaw), wrap_angle(pose->pitch),
                            wrap_angle(pose->roll)};
    bike->last_pose = bike->pose;
    bike->motion.remainder_x = bike->motion.remainder_z = 0.0f;
}

void hsim_bike_add_velocity(Bike *bike, HsimVec3 change)
{
    bike->motion.velocity = vec_clamp(vec_add(bike->motion.velocity, change), HSIM_MAX_SPEED_M_S);
    if (change.y >= MIN_LAUNCH_M_S)
        bike_set_flag(bike, BIKE_LAUNCHED, true);
}

void hsim_bike_place(Bike *bike, const HsimPose *pose)
{
    hsim_bike_teleport(bike, pose);
    bike->motion = (Motion){0};
    bike->reading = (HsimFootprintSample){0};
}

Bike hsim_bike_make(HsimBikeId id, const HsimBikeDef *def)
{
    Bike bike = {.id = id,
                 .tags = def->tags,
                 .ai_level = def->ai_level,
                 .motion = {.velocity = def->velocity},
                 .stats = def->stats,
                 .footprint = def->footprint,
                 .moves = def->moves,
                 .filter = def->filter.category ? def->filter : DEFAULT_FILTER};
    hsim_bike_teleport(&bike, &def->pose);
    return bike;
}
