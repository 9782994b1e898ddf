#include "bike/rig.h"

#define GROUND_HALF_SIZE_M 700.0f

uint32_t rig_tick_rates[4] = {30, 60, 120, 240};

void tally_add(Tally *tally, double value)
{
    assert_true(isfinite(value));
    tally->low = tally->count ? fmin(tally->low, value) : value;
    tally->high = tally->count ? fmax(tally->high, value) : value;
    tally->squares += value * value;
    tally->count++;
}

double tally_rms(const Tally *tally)
{
    return sqrt(tally->squares / tally->count);
}

double degrees(double radians)
{
    return radians / RADIANS_PER_DEGREE;
}

float radians(double degrees)
{
    return (float)(degrees * RADIANS_PER_DEGREE);
}

Rig rig_on_flat_water(void **state)
{
    Rig rig = {.track_def = hsim_track_def(),
               .world_def = hsim_world_def(),
               .bike_def = hsim_bike_def(HSIM_BIKE_RACER)};
    rig.track_def.sea.wave_count = 0;
    rig.track_def.sea.shore = false;
    rig.track_def.sea.ring_strength = 0.0;
    rig.world_def.tick_rate = *(const uint32_t *)*state;
    rig.world_def.wakes = false;
    return rig;
}

void rig_use_plain_sea(Rig *rig)
{
    rig->track_def.sea.wave_count = hsim_sea_def().wave_count;
}

void rig_use_tuned_sea(Rig *rig)
{
    rig_use_plain_sea(rig);
    rig->track_def.sea.state.swell_scale = 3.2f;
    rig->track_def.sea.state.chop_scale = 0.9f;
}

void rig_use_sine(Rig *rig, HsimWave wave)
{
    HsimSeaDef *sea = &rig->track_def.sea;
    sea->waves[0] = wave;
    sea->wave_count = 1;
    sea->state.steepness = 0.0f;
    sea->bearing = 0.0;
}

void rig_drain(Rig *rig)
{
    rig->track_def.sea.level = -1000.0;
}

static void add_quad(Rig *rig, const HsimVec3 corners[4])
{
    static const size_t ORDER[] = {0, 1, 2, 0, 2, 3};
    assert_true(rig->ground.vertex_count + COUNT_OF(ORDER) <= COUNT_OF(rig->corners));
    for (size_t i = 0; i < COUNT_OF(ORDER); i++)
        rig->corners[rig->ground.vertex_count++] = corners[ORDER[i]];
    rig->ground.triangle_count += 2;
}

void rig_add_profile(Rig *rig, const Profile *points, size_t count)
{
    const float x = GROUND_HALF_SIZE_M;
    for (const Profile *p = points; p + 1 < points + count; p++)
        add_quad(rig, (HsimVec3[]){{-x, p[0].y, p[0].z},
                                   {-x, p[1].y, p[1].z},
                                   {x, p[1].y, p[1].z},
                                   {x, p[0].y, p[0].z}});
}

void rig_add_plane(Rig *rig, float height, float slope_x, float slope_z)
{
    const float s = GROUND_HALF_SIZE_M;
    HsimVec3 corners[] = {{-s, 0, -s}, {-s, 0, s}, {s, 0, s}, {s, 0, -s}};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        corners[i].y = height + slope_x * corners[i].x + slope_z * corners[i].z;
    add_quad(rig, corners);
}

void rig_start(Rig *rig, float speed)
{
    rig->ground.vertices = rig->corners;
    rig->track_def.meshes = &rig->ground;
    rig->track_def.mesh_count = rig->ground.triangle_count ? 1 : 0;
    rig->world_def.track = rig->track = make_track(&rig->track_def);
    rig->world = make_world(&rig->world_def);

    HsimBikeDef def = rig->bike_def;
    HsimSurfaceSample surface;
    assert_ok(hsim_surface_sample(rig->world, def.pose.position, &surface));
    def.pose.position.y = surface.height + def.stats.hover_height;
    def.velocity = (HsimVec3){speed * sinf(def.pose.yaw), 0.0f, speed * cosf(def.pose.yaw)};
    rig->bike = add_bike(rig->world, &def);
    rig->now = rig->before = state_of(rig->world, rig->bike);
    rig->contacts = 0;
}

void rig_stop(Rig *rig)
{
    hsim_world_destroy(rig->world);
    hsim_track_destroy(rig->track);
}

uint32_t rig_ticks(const Rig *rig, double seconds)
{
    return (uint32_t)lround(seconds * rig->world_def.tick_rate);
}

double rig_time(const Rig *rig)
{
    return (double)hsim_world_tick(rig->world) / rig->world_def.tick_rate;
}

void rig_drive(Rig *rig, HsimControlIntent intent)
{
    assert_ok(hsim_bike_set_intent(rig->world, rig->bike, &intent));
}

void rig_put(Rig *rig, HsimVec3 position, HsimVec3 velocity)
{
    const HsimPose pose = {position, rig->now.yaw, rig->now.pitch, rig->now.roll};
    assert_ok(hsim_bike_set_pose(rig->world, rig->bike, &pose, NULL));
    assert_ok(hsim_bike_set_velocity(rig->world, rig->bike, velocity, NULL));
    rig->now = state_of(rig->world, rig->bike);
}

void rig_hold(Rig *rig, HsimBikeId bike, float speed)
{
    const HsimBikeState now = state_of(rig->world, bike);
    const HsimVec3 velocity = {speed * sinf(now.yaw), now.velocity.y, speed * cosf(now.yaw)};
    assert_ok(hsim_bike_set_velocity(rig->world, bike, velocity, NULL));
}

void rig_step(Rig *rig)
{
    assert_ok(hsim_world_step(rig->world, 1));
    rig->before = rig->now;
    rig->now = state_of(rig->world, rig->bike);
    const HsimEvents events = hsim_world_events(rig->world);
    for (uint32_t i = 0; i < events.count; i++)
        rig->contacts += events.items[i].kind == HSIM_EVENT_GROUND_CONTACT;
}

void rig_run(Rig *rig, double seconds)
{
    for (uint32_t left = rig_ticks(rig, seconds); left > 0; left--)
        rig_step(rig);
}
