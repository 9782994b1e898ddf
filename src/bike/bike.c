#include "bike/bike.h"

void hsim_bike_teleport(Bike *bike, const HsimPose *pose)
{
    bike->pose = (HsimPose){pose->position, wrap_angle(pose->yaw), wrap_angle(pose->pitch),
                            wrap_angle(pose->roll)};
    bike->last_pose = bike->pose;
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
                 .footprint = def->footprint};
    hsim_bike_teleport(&bike, &def->pose);
    return bike;
}
