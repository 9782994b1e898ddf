#include "collision/contact_helpers.h"

#include "collision/body.h"

HsimBikeDef racer_at(float x, float z, float yaw, float speed)
{
    HsimBikeDef def = hsim_bike_def(HSIM_BIKE_RACER);
    def.pose = (HsimPose){.position = {x, def.stats.hover_height, z}, .yaw = yaw};
    def.velocity = (HsimVec3){speed * sin_cos(yaw).sin, 0, speed * sin_cos(yaw).cos};
    return def;
}

void drive(HsimWorld *world, HsimBikeId bike, float throttle, float steer)
{
    assert_ok(hsim_bike_set_intent(world, bike,
                                   &(HsimControlIntent){.throttle = throttle, .steer = steer}));
}

HsimEvent only_event(const HsimWorld *world, HsimEventKind kind)
{
    assert_int_equal(count_events(world, kind), 1);
    const HsimEvent *event = hsim_world_events(world).items;
    while (event->kind != kind)
        event++;
    return *event;
}

static Capsule capsule_of(const HsimWorld *world, HsimBikeId id)
{
    const HsimBikeState state = state_of(world, id);
    return body_capsule(
        &(Body){.position = state.position, .yaw = state.yaw, .pitch = state.pitch});
}

float hull_overlap(const HsimWorld *world, HsimBikeId a, HsimBikeId b)
{
    const Capsule first = capsule_of(world, a);
    const Capsule second = capsule_of(world, b);
    return hsim_capsule_overlap(&first, &second).depth;
}
