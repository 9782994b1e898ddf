#include "bike/ride_fixture.h"

#define GROUND_HALF_SIZE_M 1000.0f

uint32_t ride_tick_rates[4] = {30, 60, 120, 240};

void stats_add(RunningStats *stats, double value)
{
    assert_true(isfinite(value));
    stats->low = stats->count ? fmin(stats->low, value) : value;
    stats->high = stats->count ? fmax(stats->high, value) : value;
    stats->squares += value * value;
    stats->count++;
}

double stats_rms(const RunningStats *stats)
{
    return sqrt(stats->squares / stats->count);
}

double degrees(double radians)
{
    return radians / RADIANS_PER_DEGREE;
}

float radians(double degrees)
{
    return (float)(degrees * RADIANS_PER_DEGREE);
}

RideFixture ride_on_flat_water(void **state)
{
    RideFixture ride = {.track_def = hsim_track_def(),
                        .world_def = hsim_world_def(),
                        .bike_def = hsim_bike_def(HSIM_BIKE_RACER)};
    ride.track_def.sea.wave_count = 0;
    ride.track_def.sea.shore = false;
    ride.track_def.sea.ring_strength = 0.0;
    ride.world_def.tick_rate = *(const uint32_t *)*state;
    ride.world_def.wakes = false;
    return ride;
}

RideFixture ride_on_dry_land(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride_drain(&ride);
    return ride;
}

RideFixture ride_on_a_slope(void **state, float slope_x, float slope_z)
{
    RideFixture ride = ride_on_dry_land(state);
    ride_add_plane(&ride, 0, slope_x, slope_z);
    return ride;
}

void ride_use_plain_sea(RideFixture *ride)
{
    ride->track_def.sea.wave_count = hsim_sea_def().wave_count;
}

void ride_use_tuned_sea(RideFixture *ride)
{
    ride_use_plain_sea(ride);
    ride->track_def.sea.state.swell_scale = 3.2f;
    ride->track_def.sea.state.chop_scale = 0.9f;
}

void ride_use_sine(RideFixture *ride, HsimWave wave)
{
    HsimSeaDef *sea = &ride->track_def.sea;
    sea->waves[0] = wave;
    sea->wave_count = 1;
    sea->state.steepness = 0.0f;
    sea->bearing = 0.0;
}

void ride_drain(RideFixture *ride)
{
    ride->track_def.sea.level = -1000.0;
}

static void add_quad(RideFixture *ride, const HsimVec3 corners[4])
{
    static const size_t ORDER[] = {0, 1, 2, 0, 2, 3};
    assert_true(ride->ground.vertex_count + COUNT_OF(ORDER) <= COUNT_OF(ride->corners));
    for (size_t i = 0; i < COUNT_OF(ORDER); i++)
        ride->corners[ride->ground.vertex_count++] = corners[ORDER[i]];
    ride->ground.triangle_count += 2;
}

void ride_add_profile(RideFixture *ride, const ProfileVertex *points, size_t count)
{
    const float x = GROUND_HALF_SIZE_M;
    for (const ProfileVertex *p = points; p + 1 < points + count; p++)
        add_quad(ride, (HsimVec3[]){{-x, p[0].y, p[0].z},
                                    {-x, p[1].y, p[1].z},
                                    {x, p[1].y, p[1].z},
                                    {x, p[0].y, p[0].z}});
}

void ride_add_plane(RideFixture *ride, float height, float slope_x, float slope_z)
{
    const float s = GROUND_HALF_SIZE_M;
    HsimVec3 corners[] = {{-s, 0, -s}, {-s, 0, s}, {s, 0, s}, {s, 0, -s}};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        corners[i].y = height + slope_x * corners[i].x + slope_z * corners[i].z;
    add_quad(ride, corners);
}

void ride_start(RideFixture *ride, float speed)
{
    ride->ground.vertices = ride->corners;
    ride->track_def.meshes = &ride->ground;
    ride->track_def.mesh_count = ride->ground.triangle_count ? 1 : 0;
    ride->world_def.track = ride->track = make_track(&ride->track_def);
    ride->world = make_world(&ride->world_def);

    HsimBikeDef def = ride->bike_def;
    HsimSurfaceSample surface;
    assert_ok(hsim_surface_sample(ride->world, def.pose.position, &surface));
    def.pose.position.y = surface.height + def.stats.hover_height;
    def.velocity = (HsimVec3){speed * sinf(def.pose.yaw), 0.0f, speed * cosf(def.pose.yaw)};
    ride->bike = add_bike(ride->world, &def);
    ride->now = ride->before = state_of(ride->world, ride->bike);
    ride->contacts = 0;
}

void ride_stop(RideFixture *ride)
{
    hsim_world_destroy(ride->world);
    hsim_track_destroy(ride->track);
}

uint32_t ride_ticks(const RideFixture *ride, double seconds)
{
    return (uint32_t)lround(seconds * ride->world_def.tick_rate);
}

double ride_time(const RideFixture *ride)
{
    return (double)hsim_world_tick(ride->world) / ride->world_def.tick_rate;
}

void ride_drive(RideFixture *ride, HsimControlIntent intent)
{
    assert_ok(hsim_bike_set_intent(ride->world, ride->bike, &intent));
}

void ride_put(RideFixture *ride, HsimVec3 position, HsimVec3 velocity)
{
    const HsimPose pose = {position, ride->now.yaw, ride->now.pitch, ride->now.roll};
    assert_ok(hsim_bike_set_pose(ride->world, ride->bike, &pose, NULL));
    assert_ok(hsim_bike_set_velocity(ride->world, ride->bike, velocity, NULL));
    ride->now = state_of(ride->world, ride->bike);
}

void ride_hold(RideFixture *ride, HsimBikeId bike, float speed)
{
    const HsimBikeState now = state_of(ride->world, bike);
    const HsimVec3 velocity = {speed * sinf(now.yaw), now.velocity.y, speed * cosf(now.yaw)};
    assert_ok(hsim_bike_set_velocity(ride->world, bike, velocity, NULL));
}

void ride_step(RideFixture *ride)
{
    assert_ok(hsim_world_step(ride->world, 1));
    ride->before = ride->now;
    ride->now = state_of(ride->world, ride->bike);
    const HsimEvents events = hsim_world_events(ride->world);
    for (uint32_t i = 0; i < events.count; i++)
        ride->contacts += events.items[i].kind == HSIM_EVENT_GROUND_CONTACT;
}

void ride_run(RideFixture *ride, double seconds)
{
    for (uint32_t left = ride_ticks(ride, seconds); left > 0; left--)
        ride_step(ride);
}

RideTrace ride_trace(RideFixture *ride, double seconds)
{
    RideTrace trace = {0};
    for (uint32_t left = ride_ticks(ride, seconds); left > 0; left--) {
        ride_step(ride);
        stats_add(&trace.speed, ride->now.speed);
        stats_add(&trace.height, ride->now.position.y);
    }
    return trace;
}
