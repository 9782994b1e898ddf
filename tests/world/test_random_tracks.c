/* Track defs with hostile numbers in them. Each is refused with a message and no leak, or gives a
 * track on which a race stays finite and within every range. */
#include "support/support.h"

#define TRIALS 1500
#define BIKES 3

/* One or more of everything that a def can point to. */
typedef struct RandomTrackParts {
    HsimTrackDef def;
    HsimGate gates[3];
    HsimVec3 line[4], pickup, corners[3];
    HsimPad pad;
    HsimMesh mesh;
    float heights[4];
    HsimTerrain terrain;
    HsimProp prop;
    HsimWaveZone zone;
    HsimWaveStamp stamp;
    HsimLapWeather weather;
} RandomTrackParts;

static void assemble(RandomTrackParts *parts, Random *random)
{
    const HsimQuat level = {0, 0, 0, 1};
    *parts = (RandomTrackParts){
        .def = hsim_track_def(),
        .gates = {{{0, 0, 10}, level, 9, 6},
                  {{40, 0, 60}, level, 9, 6},
                  {{40, 0, -30}, level, 9, 6}},
        .line = {{0, 0, -30}, {0, 0, 60}, {40, 0, 60}, {40, 0, -30}},
        .corners = {{-9, -1, 5}, {9, -1, 5}, {0, 1, 20}},
        .pad = {{0, 0, 0}, level, {9, 3, 9}, 1.5f},
        .mesh = {parts->corners, 3, NULL, 1, HSIM_MATERIAL_SAND},
        .heights = {-3, -3, 2, -3},
        .terrain = {parts->heights, 2, 2, -30, -10, 25, 25, HSIM_MATERIAL_ICE},
        .prop = {random_below(random, HSIM_PROP_SHAPE_COUNT),
                 {6, 0, 0},
                 level,
                 {2, 3, 0.5f},
                 HSIM_MATERIAL_METAL},
        .zone = {0, 0, 0.6, 15, 10, 20, 1.6, 0.8, true, -1.9, 9, 0.8},
        .stamp = {-20, 0, 20, 5, 1.2, 4.5, 7, 0.3, 8, 30},
        .weather = {true, 5, 1},
    };
    HsimTrackDef *def = &parts->def;
    def->has_start = true;
    def->gates = parts->gates;
    def->gate_count = COUNT_OF(parts->gates);
    def->line = parts->line;
    def->line_count = COUNT_OF(parts->line);
    def->pads = &parts->pad;
    def->pickups = &parts->pickup;
    def->meshes = &parts->mesh;
    def->terrains = &parts->terrain;
    def->props = &parts->prop;
    def->sea.zones = &parts->zone;
    def->sea.stamps = &parts->stamp;
    def->sea.lap_weather = &parts->weather;
    def->pad_count = def->pickup_count = def->mesh_count = def->terrain_count = def->prop_count = 1;
    def->sea.zone_count = def->sea.stamp_count = def->sea.lap_weather_count = 1;
    def->sea.shore = random_below(random, 8) == 0; /* It takes a while to bake. */
}

/* Numbers of one size that lie side by side. */
typedef struct RandomTrackRun {
    void *first, *last;
    size_t size;
} RandomTrackRun;

#define RUN(first, last)                                                                           \
    {                                                                                              \
        &parts->first, &parts->last, sizeof parts->first                                           \
    }

/* Returns whether the number that it put in is finite. */
static bool spoil(RandomTrackParts *parts, Random *random)
{
    static const double HOSTILE[] = {NAN,  INFINITY, -INFINITY, 1e300, 1e30, -1e30, 1e-42, 1e-320,
                                     -0.0, 1e-3,     0.01,      -1,    10,   100,   9999,  -1e4};
    const RandomTrackRun runs[] = {
        RUN(def.start_position.x, def.start_yaw),
        RUN(def.sea.waves[0].dir_x, def.sea.waves[0].q_base),
        RUN(def.sea.state.beaufort, def.sea.state.steepness),
        RUN(def.sea.level, def.sea.tide_phase),
        RUN(def.sea.shore_strength, def.sea.ring_strength),
        RUN(gates[0].position.x, gates[2].height),
        RUN(line[0].x, corners[2].z),
        RUN(pad.position.x, pad.strength),
        RUN(heights[0], heights[3]),
        RUN(terrain.origin_x, terrain.cell_z),
        RUN(prop.position.x, prop.size.x),
        RUN(zone.x, zone.freq_mult),
        RUN(zone.bearing, zone.surge_amplitude),
        RUN(stamp.x0, stamp.approach),
        RUN(weather.beaufort, weather.transition),
    };
    const RandomTrackRun *run = &runs[random_below(random, COUNT_OF(runs))];
    const size_t count = (size_t)((char *)run->last - (char *)run->first) / run->size + 1;
    char *number = (char *)run->first + random_below(random, (uint32_t)count) * run->size;
    const double wide = HOSTILE[random_below(random, COUNT_OF(HOSTILE))];
    const float narrow = wide == 1e300 ? FLT_MAX : (float)wide;
    memcpy(number, run->size == sizeof wide ? (const void *)&wide : &narrow, run->size);
    return isfinite(wide);
}

static void assert_a_race_stays_valid(const HsimTrack *track)
{
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.max_bikes = BIKES;
    def.tick_rate = HSIM_MIN_TICK_RATE;
    HsimWorld *world = make_world(&def);
    HsimWorld *checker = make_world(&def);
    start_mixed_race(world, 1);
    for (int32_t second = 0; second < 6; second++) {
        assert_ok(hsim_world_step(world, def.tick_rate));
        HsimError error;
        if (hsim_world_copy(checker, world, &error) != HSIM_OK)
            fail_msg("%s", error.message);
    }
    hsim_world_destroy(checker);
    hsim_world_destroy(world);
}

static void any_def_is_refused_by_name_or_can_be_raced_on(void **state)
{
    (void)state;
    uint32_t taken = 0;
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        Random random = {.seed = trial};
        RandomTrackParts parts;
        assemble(&parts, &random);
        CountingAllocator counter = {.fill = 0xA5};
        parts.def.allocator = counting_allocator(&counter);
        if (trial % 2)
            spoil(&parts, &random);
        const bool finite = spoil(&parts, &random);

        HsimError error;
        HsimTrack *track = hsim_track_create(&parts.def, &error);
        if (track) {
            assert_true(finite);
            assert_a_race_stays_valid(track);
            taken++;
        } else {
            assert_contains(error.message, ": wanted ");
        }
        hsim_track_destroy(track);
        assert_int_equal(counter.live, 0);
    }
    assert_in_range(taken, TRIALS / 5, TRIALS - TRIALS / 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_def_is_refused_by_name_or_can_be_raced_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
