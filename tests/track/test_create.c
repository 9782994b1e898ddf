/* Tracks from C structs: checks, copies and the hash. */
#include "formats/loading.h"

typedef struct TrackParts {
    HsimTrackDef def;
    HsimGate gate;
    HsimPad pad;
    HsimProp prop;
    HsimVec3 line[3], pickup;
    HsimWaveZone zone;
    HsimWaveStamp stamp;
    HsimLapWeather weather;
} TrackParts;

/* `fill` is what the structs' padding holds. */
static void set_up(TrackParts *parts, int fill)
{
    memset(parts, fill, sizeof *parts);
    parts->gate = (HsimGate){{0, 0, 50}, {0, 0, 0, 1}, 8, 5};
    parts->pad = (HsimPad){{0, 0, 20}, {0, 0, 0, 1}, {2, 6, 3}, 1.5f};
    parts->prop = (HsimProp){HSIM_PROP_BOX, {30, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}, HSIM_MATERIAL_ICE};
    parts->line[0] = parts->pickup = (HsimVec3){0, 0, 0};
    parts->line[1] = (HsimVec3){0, 0, 100};
    parts->line[2] = (HsimVec3){100, 0, 100};
    parts->zone = (HsimWaveZone){0, 0, 0, 30, 40, 10, 2, 1.5, false, 0, 8, 0.5};
    parts->stamp = (HsimWaveStamp){1, 2, 30, 40, 1, 4, 9, 0.5, 6, 25};
    parts->weather.has_beaufort = true;
    parts->weather.beaufort = parts->weather.transition = 2;

    HsimTrackDef *def = &parts->def;
    *def = hsim_track_def();
    def->has_start = true;
    def->gates = &parts->gate;
    def->pads = &parts->pad;
    def->props = &parts->prop;
    def->pickups = &parts->pickup;
    def->gate_count = def->pad_count = def->prop_count = def->pickup_count = 1;
    def->line = parts->line;
    def->line_count = 3;
    def->sea.shore = false;
    def->sea.zones = &parts->zone;
    def->sea.stamps = &parts->stamp;
    def->sea.lap_weather = &parts->weather;
    def->sea.zone_count = def->sea.stamp_count = def->sea.lap_weather_count = 1;
}

static uint64_t hash_of_def(const HsimTrackDef *def)
{
    HsimTrack *track = make_track(def);
    const uint64_t hash = hsim_track_info(track)->hash;
    hsim_track_destroy(track);
    return hash;
}

static void a_track_keeps_no_pointer_of_the_callers(void **state)
{
    (void)state;
    TrackParts parts;
    set_up(&parts, 0);
    char name[] = "Reef";
    parts.def.name = name;
    HsimTrack *track = make_track(&parts.def);
    memset(&parts, 0xFF, sizeof parts);
    name[0] = 'B';

    const HsimTrackInfo *info = hsim_track_info(track);
    assert_string_equal(info->def.name, "Reef");
    assert_true(info->def.gates[0].half_width == 8 && info->def.pads[0].strength == 1.5f);
    assert_true(info->def.line[2].x == 100 && info->def.pickups[0].x == 0);
    assert_true(info->def.sea.zones[0].half_depth == 40 && info->def.sea.stamps[0].speed == 6);
    assert_true(info->def.prop_count == 0 && info->triangle_count == 12 && info->ground_bytes > 0);
    assert_between(info->lap_length, 100, 500);
    hsim_track_destroy(track);
}

static void the_hash_ignores_what_is_not_simulated(void **state)
{
    (void)state;
    TrackParts plain, odd;
    set_up(&plain, 0);
    set_up(&odd, 0xA5);
    odd.def.name = NULL;
    odd.pickup.x = 7;
    odd.def.start_yaw = odd.line[0].x = odd.prop.position.y = -0.0f;
    odd.def.sea.level = -0.0;
    odd.def.sea.waves[HSIM_MAX_WAVES - 1].speed = 9;
    odd.zone.bearing = 2;
    odd.gate.rotation = (HsimQuat){0, 3, 0, 0}; /* Backward, and so turned round. */
    odd.pad.rotation.w = -2;
    assert_int_equal(hash_of_def(&odd.def), hash_of_def(&plain.def));
}

static void the_hash_notices_everything_that_is(void **state)
{
    (void)state;
    TrackParts p;
    set_up(&p, 0);
    const uint64_t plain = hash_of_def(&p.def);
    HsimSeaDef *sea = &p.def.sea;
    /* Each of these is a span of floats or of doubles. */
    const struct {
        void *first;
        size_t size, step;
    } spans[] = {
        {&p.gate, offsetof(HsimGate, rotation.w), sizeof(float)},
        {&p.gate.half_width, 2 * sizeof(float), sizeof(float)},
        {&p.pad, offsetof(HsimPad, rotation.w), sizeof(float)},
        {&p.pad.half_size, 4 * sizeof(float), sizeof(float)},
        {&p.prop.position, sizeof(HsimVec3), sizeof(float)},
        {p.line, sizeof p.line, sizeof(float)},
        {&p.def.start_position, 4 * sizeof(float), sizeof(float)},
        {&p.weather.beaufort, 2 * sizeof(float), sizeof(float)},
        {&sea->state, sizeof sea->state, sizeof(float)},
        {&sea->waves[2], sizeof(HsimWave), sizeof(double)},
        {&sea->level, 4 * sizeof(double), sizeof(double)},
        {&sea->shore_strength, 2 * sizeof(double), sizeof(double)},
        {&p.zone, offsetof(HsimWaveZone, has_bearing), sizeof(double)},
        {&p.zone.surge_period, 2 * sizeof(double), sizeof(double)},
        {&p.stamp, sizeof p.stamp, sizeof(double)},
    };
    for (size_t i = 0; i < COUNT_OF(spans); i++) {
        for (size_t at = 0; at < spans[i].size; at += spans[i].step) {
            set_up(&p, 0);
            void *number = (char *)spans[i].first + at;
            if (spans[i].step == sizeof(float))
                *(float *)number = *(float *)number * 0.9f + 0.01f;
            else
                *(double *)number = *(double *)number * 0.9 + 0.01;
            assert_int_not_equal(hash_of_def(&p.def), plain);
        }
    }
    set_up(&p, 0);
    p.def.laps++;
    assert_int_not_equal(hash_of_def(&p.def), plain);
    set_up(&p, 0);
    p.prop.material = HSIM_MATERIAL_SAND;
    assert_int_not_equal(hash_of_def(&p.def), plain);
}

static void assert_refused(TrackParts *parts, HsimStatus status, const char *message)
{
    HsimError error;
    assert_null(hsim_track_create(&parts->def, &error));
    assert_error(&error, status, message);
    assert_null(hsim_track_create(&parts->def, NULL));
    set_up(parts, 0);
}

static void a_bad_member_is_named(void **state)
{
    (void)state;
    const HsimStatus bad = HSIM_ERROR_BAD_TRACK;
    TrackParts p;
    set_up(&p, 0);
    const struct {
        float *member;
        float value;
        const char *message;
    } faults[] = {
        {&p.def.start_position.y, NAN, "start_position.y: wanted a finite number, found NaN"},
        {&p.def.start_yaw, 1e30f, "start_yaw: wanted a number from -1000 to 1000"},
        {&p.gate.position.z, 10001, "gates[0].position.z: wanted a number from -10000 to 10000"},
        {&p.gate.rotation.w, 0, "gates[0].rotation: wanted a quaternion with some length"},
        {&p.gate.rotation.x, INFINITY, "gates[0].rotation.x: wanted a finite number"},
        {&p.gate.half_width, -6, "gates[0].half_width: wanted a number from 0.001 to 10000"},
        {&p.gate.height, 0, "gates[0].height: "},
        {&p.pad.half_size.y, 0, "pads[0].half_size.y: "},
        {&p.pad.strength, 11, "pads[0].strength: wanted a number from 0 to 10, found 11"},
        {&p.line[2].x, NAN, "line[2].x: "},
        {&p.pickup.x, NAN, "pickups[0].x: "},
        {&p.prop.size.x, NAN, "props[0].size.x: "},
        {&p.def.sea.state.beaufort, 13, "beaufort: "},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        *faults[i].member = faults[i].value;
        assert_refused(&p, bad, faults[i].message);
    }
    p.def.laps = 0;
    assert_refused(&p, bad, "laps: wanted a number from 1 to 1000, found 0");
    p.def.line_count = 1;
    assert_refused(&p, bad, "line: wanted 2 or more points, or none");
    p.def.sea.zones = NULL;
    assert_refused(&p, bad, "sea.zones: wanted a pointer to 1, found NULL");
    p.def.gate_count = HSIM_MAX_GATES + 1;
    assert_refused(&p, HSIM_ERROR_LIMIT, "gates: wanted at most 100000, found 100001");
    p.def.sea.wave_count = HSIM_MAX_WAVES + 1;
    assert_refused(&p, HSIM_ERROR_LIMIT, "sea.waves: wanted at most 16");
    p.def.allocator.release = counting_allocator(NULL).release;
    assert_refused(&p, HSIM_ERROR_BAD_ARGUMENT, "allocator: ");
}

static void null_is_harmless(void **state)
{
    (void)state;
    HsimError error;
    assert_null(hsim_track_create(NULL, &error));
    assert_error(&error, HSIM_ERROR_BAD_ARGUMENT, "def: wanted a pointer");
    assert_null(hsim_track_info(NULL));
    hsim_track_destroy(NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_track_keeps_no_pointer_of_the_callers),
        cmocka_unit_test(the_hash_ignores_what_is_not_simulated),
        cmocka_unit_test(the_hash_notices_everything_that_is),
        cmocka_unit_test(a_bad_member_is_named),
        cmocka_unit_test(null_is_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
