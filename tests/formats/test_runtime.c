/* The runtime format. */
#include "formats/loading.h"
#include "math/geometry.h"

#define BAD HSIM_ERROR_BAD_TRACK
#define SQUARE                                                                                     \
    "{'x':0,'y':1,'z':0},{'x':0,'y':1,'z':100},{'x':100,'y':1,'z':100},{'x':100,'y':1,'z':0}"
#define GATE "'position': {'x':0,'y':0,'z':50}, 'halfWidth': 8, 'height': 5"
#define ZONE                                                                                       \
    "'position': {'x':10,'y':0,'z':20}, 'halfWidth': 30, 'halfDepth': 40, 'freqMult': 1.25, "      \
    "'blendRadiusM': 15"
#define STAMP "'amplitude': 1, 'widthM': 4, 'periodS': 9, 'speed': 6, 'approachM': 25"
#define GRID "'origin': {'x': 0, 'z': 0}, 'cellSize': 10"

static void a_file_with_only_water_is_the_default_sea(void **state)
{
    (void)state;
    const HsimTrackDef def = hsim_track_def();
    HsimTrack *track = make_track(&def);
    assert_int_equal(hash_of("{'water': {'height': 0}}"), hsim_track_info(track)->hash);
    hsim_track_destroy(track);
}

static void a_course_equals_the_same_one_from_structs(void **state)
{
    (void)state;
    const HsimVec3 line[] = {{0, 1, 0}, {0, 1, 100}, {100, 1, 100}, {100, 1, 0}};
    HsimTrackDef def = hsim_track_def();
    def.laps = 5;
    def.has_start = true;
    def.start_position = (HsimVec3){1, 2, 3};
    def.start_yaw = 0.25f;
    def.gates = &(HsimGate){{0, 0, 50}, {0, 0.1f, 0, 1}, 8, 5};
    def.pads = &(HsimPad){{4, 5, 6}, {.w = 1}, {2, 6, 3}, 1.5f};
    def.gate_count = def.pad_count = 1;
    def.line = line;
    def.line_count = COUNT_OF(line);
    HsimTrack *expected = make_track(&def);

    HsimTrack *track = parse_track(
        "{'id': 'bay', 'name': 'The Bay', 'lapsToFinish': 5,"
        " 'start': {'position': {'x':1,'y':2,'z':3}, 'yaw': 0.25, 'splineT': null},"
        " 'checkpoints': [{'index': 0, " GATE ", 'rotation': {'x':0, 'y':0.1, 'z':0, 'w':1}}],"
        " 'aiSplines': [{'id': 'cut'}, {'id': 'main', 'points': [" SQUARE "]}],"
        " 'boostPads': [{'position': {'x':4,'y':5,'z':6}, 'halfWidth': 2, 'halfDepth': 3,"
        " 'strength': 1.5}], 'pickupSpawns': [{'x':7,'y':8,'z':9}]}",
        NULL);
    const HsimTrackInfo *info = hsim_track_info(track);
    assert_int_equal(info->hash, hsim_track_info(expected)->hash);
    assert_string_equal(info->def.name, "The Bay");
    assert_true(info->def.pickup_count == 1 && info->def.pickups[0].z == 9.0f);
    hsim_track_destroy(track);
    hsim_track_destroy(expected);
}

static void anchors_become_a_smooth_closed_line(void **state)
{
    (void)state;
    HsimTrack *track =
        parse_track("{'aiSplines': [{'points': [], 'anchors': [" SQUARE "]}]}", NULL);
    const HsimTrackInfo *info = hsim_track_info(track);
    assert_int_equal(info->def.line_count, 48);
    assert_true(info->def.line[12].x == 0.0f && info->def.line[12].z == 100.0f);
    assert_true(info->def.line[6].x == -12.5f && info->def.line[6].z == 50.0f);
    /* Closing the loop by hand adds no kink. */
    assert_int_equal(hash_of("{'aiSplines': [{'anchors': [" SQUARE ",{'x':0,'y':1,'z':0}]}]}"),
                     info->hash);
    hsim_track_destroy(track);

    track = parse_track("{'aiSplines': [{'anchors': [{'x':0,'y':0,'z':0},{'x':0,'y':0,'z':24}]}]}",
                        NULL);
    assert_near(hsim_track_info(track)->def.line[1].z, 2.0, 1e-5);
    assert_near(hsim_track_info(track)->def.line[23].z, 2.0, 1e-5);
    hsim_track_destroy(track);
}

static void spline_t_puts_gates_and_the_start_on_the_line(void **state)
{
    (void)state;
    HsimTrack *track = parse_track("{'aiSplines': [{'points': [" SQUARE "]}],"
                                   " 'start': {'position': {'x':9,'y':7,'z':9}, 'splineT': -0.125},"
                                   " 'checkpoints': [{" GATE ", 'splineT': 0.3125}]}",
                                   NULL);
    const HsimTrackDef *def = &hsim_track_info(track)->def;
    assert_memory_equal(&def->start_position, (&(HsimVec3){50, 7, 0}), sizeof(HsimVec3));
    assert_near(def->start_yaw, -PI / 2, 1e-6);
    assert_memory_equal(&def->gates[0].position, (&(HsimVec3){25, 0, 100}), sizeof(HsimVec3));
    assert_near(quat_axes(def->gates[0].rotation).z.x, 1.0, 1e-6);
    hsim_track_destroy(track);
}

static void the_waters_keys_reach_the_sea(void **state)
{
    (void)state;
    HsimTrack *track = parse_track(
        "{'water': {'height': 2, 'swellBearingDeg': -90,"
        "  'swellSets': {'periodS': 60, 'depth': 0.3, 'phase': 1},"
        "  'tide': {'amplitudeM': 0.5, 'periodS': 200, 'phase': 0.25},"
        "  'waves': [{'dirX': 0.6, 'dirZ': 0.8, 'amplitude': 0.4, 'wavelength': 20, 'speed': 5,"
        "             'phase': 2, 'qBase': 0.7}],"
        "  'look': {'steepness': 9, 'swellScale': 2, 'chopScale': 0.5, 'timeScale': 0.85,"
        "           'pinchDirection': 45, 'shoreWaveStrength': 1.5, 'splashRings': -1, 'foam': "
        "'x'}},"
        " 'sky': {'seaStateBeaufort': 6, 'tint': '#fff'}}",
        NULL);
    const HsimSeaDef *sea = &hsim_track_info(track)->def.sea;
    assert_int_equal(sea->wave_count, 1);
    assert_memory_equal(sea->waves, (&(HsimWave){0.6, 0.8, 0.4, 20, 5, 2, 0.7}), sizeof(HsimWave));
    assert_memory_equal(&sea->state, (&(HsimSeaState){6, 2, 0.5f, 1.5f}), sizeof sea->state);
    assert_true(sea->level == 2 && sea->time_scale == 0.85);
    assert_near(sea->bearing, -PI / 2, 1e-12);
    assert_near(sea->pinch_angle, PI / 4, 1e-12);
    assert_true(sea->set_period == 60 && sea->set_depth == 0.3 && sea->set_phase == 1);
    assert_true(sea->tide_amplitude == 0.5 && sea->tide_period == 200 && sea->tide_phase == 0.25);
    assert_true(sea->shore_strength == 1.5 && sea->ring_strength == 0);
    hsim_track_destroy(track);

    track = parse_track("{'water': {'waves': []}}", NULL);
    assert_int_equal(hsim_track_info(track)->def.sea.wave_count, 0);
    hsim_track_destroy(track);
}

static void zones_stamps_and_lap_weather_reach_the_sea(void **state)
{
    (void)state;
    HsimTrack *track = parse_track(
        "{'waveZones': [{" ZONE ", 'heightMult': 2, 'rotation': {'x': 0, 'y': 3, 'z': 0, 'w': 3},"
        "                'directionDeg': 180, 'surgePeriodS': 8, 'surgeAmplitude': 0.5}],"
        " 'waveStamps': [{'x0': 1, 'z0': 2, 'x1': 30, 'z1': 40, " STAMP ", 'phase01': 0.5}],"
        " 'lapWeather': [{}, {'beaufort': 7, 'transitionSeconds': 2}]}",
        NULL);
    const HsimSeaDef *sea = &hsim_track_info(track)->def.sea;
    const HsimWaveZone *zone = sea->zones;
    assert_true(zone->x == 10 && zone->z == 20 && zone->half_width == 30 && zone->half_depth == 40);
    assert_true(zone->height_mult == 2 && zone->freq_mult == 1.25 && zone->blend_radius == 15);
    assert_true(zone->has_bearing && zone->surge_period == 8 && zone->surge_amplitude == 0.5);
    assert_near(zone->yaw, PI / 2, 1e-12);
    assert_near(zone->bearing, PI, 1e-12);
    assert_memory_equal(sea->stamps, (&(HsimWaveStamp){1, 2, 30, 40, 1, 4, 9, 0.5, 6, 25}),
                        sizeof(HsimWaveStamp));
    assert_true(!sea->lap_weather[0].has_beaufort && sea->lap_weather[0].transition == 5);
    assert_true(sea->lap_weather[1].beaufort == 7 && sea->lap_weather[1].transition == 2);
    hsim_track_destroy(track);
}

static void a_spectrum_is_the_bank_that_its_def_gives(void **state)
{
    (void)state;
    HsimSpectrumDef spectrum = hsim_spectrum_def(HSIM_SPECTRUM_STORM_CROSS);
    spectrum.seed = 7;
    spectrum.wave_count = 9;
    spectrum.peak_wavelength = 40;
    spectrum.chop_spread = 20 * RADIANS_PER_DEGREE;
    spectrum.swell_bias = 0.25;
    HsimTrackDef def = hsim_track_def();
    assert_ok(hsim_sea_set_spectrum(&def.sea, &spectrum, NULL));
    HsimTrack *expected = make_track(&def);
    assert_int_equal(hash_of("{'water': {'spectrum': {'preset': 'storm-cross', 'seed': 7.9,"
                             " 'components': 8.5, 'peakWavelengthM': 40, 'spreadDeg': 20,"
                             " 'swellBias': 0.25}}}"),
                     hsim_track_info(expected)->hash);
    hsim_track_destroy(expected);
}

static void props_and_grids_are_solid(void **state)
{
    (void)state;
    HsimTrack *track = parse_track(
        "{'props': [{'type': 'box', 'position': {'x':-50,'y':1,'z':0}, 'size': {'x':2,'y':3,'z':4},"
        "            'surface': 'ice', 'color': '#fff'}],"
        " 'terrain': [{" GRID ", 'heights': [[1, 2, 3], [4, 5, 6]], 'surface': 'sand'},"
        "             {'origin': {'x': 100, 'z': 0}, 'cellSize': {'x': 2, 'z': 50},"
        "              'heights': [[0, 0], [10, 10]]}]}",
        NULL);
    assert_int_equal(hsim_track_info(track)->triangle_count, 12 + 4 + 2);
    assert_near(ground_at(track, -50, 3).position.y, 4.0, 1e-4);
    assert_int_equal(ground_at(track, -50, 3).material, HSIM_MATERIAL_ICE);
    assert_near(ground_at(track, 15, 5).position.y, 4.0, 1e-4);
    assert_int_equal(ground_at(track, 15, 5).material, HSIM_MATERIAL_SAND);
    assert_near(ground_at(track, 101, 40).position.y, 8.0, 1e-4);
    hsim_track_destroy(track);
}

static void smoothing_rounds_a_hill_and_leaves_a_slope_flat(void **state)
{
    (void)state;
    HsimTrack *hill = parse_track(
        "{'terrain': {" GRID ", 'smooth': 4, 'heights': [[0,0,0], [0,8,0], [0,0,0]]}}", NULL);
    assert_int_equal(hsim_track_info(hill)->triangle_count, 2 * 8 * 8);
    assert_near(ground_at(hill, 10, 10).position.y, 8.0, 1e-4);
    assert_near(ground_at(hill, 5, 10).position.y, 5.0, 1e-4);
    assert_near(ground_at(hill, 10, 15).position.y, 5.0, 1e-4);
    hsim_track_destroy(hill);

    HsimTrack *slope =
        parse_track("{'terrain': {" GRID ", 'smooth': 3, 'heights': [[0,1,2], [2,3,4]]}}", NULL);
    assert_near(ground_at(slope, 17, 2).position.y, 2.1, 1e-4);
    hsim_track_destroy(slope);
}

static void what_is_not_simulated_fails_or_is_listed(void **state)
{
    (void)state;
    static const Refusal REFUSALS[] = {
        {"{'antiGravZones': [{}]}", HSIM_ERROR_UNSUPPORTED, "antiGravZones: anti-gravity"},
        {"{'aiSplines': [{'points': [" SQUARE "], 'antiGrav': true}]}", HSIM_ERROR_UNSUPPORTED,
         "aiSplines[0].antiGrav: anti-gravity"},
        {"{'aiSplines': [{'anchors': [" SQUARE "], 'anchorBankings': [0, 1, 0, 0]}]}",
         HSIM_ERROR_UNSUPPORTED, "aiSplines[0].anchorBankings: anti-gravity"},
        {"{'water': {'look': {'shoalSurf': 0.5}}}", HSIM_ERROR_UNSUPPORTED, "water.look.shoalSurf"},
        {"{'environmentGlb': '/assets/nowhere.glb'}", HSIM_ERROR_IO,
         "environmentGlb: the model '/assets/nowhere.glb' is missing"},
    };
    assert_all_refused(REFUSALS, COUNT_OF(REFUSALS));
    const HsimLoadOptions options = skipping_missing();
    for (size_t i = 0; i < COUNT_OF(REFUSALS); i++) {
        HsimTrack *track = parse_track(REFUSALS[i].json, &options);
        assert_int_equal(count_notices(track, HSIM_NOTICE_LEFT_OUT, "bay.json: "), 1);
        hsim_track_destroy(track);
    }
}

static void a_bad_course_is_named_by_its_keys(void **state)
{
    (void)state;
    static const Refusal REFUSALS[] = {
        {"{'checkpoints': [{'position': {'x':0,'y':0,'z':0}, 'halfWidth': -6}]}", BAD,
         "checkpoints[0].halfWidth: wanted a number above 0, found -6"},
        {"{'checkpoints': [{'position': {'x':0,'y':0,'z':0}, 'halfWidth': 1e9}]}", BAD,
         "above 0 and at most 10000, found 1000000000"},
        {"{'checkpoints': [{" GATE ", 'index': 1}]}", BAD,
         "checkpoints[0].index: wanted 0, its place in the list, found 1"},
        {"{'checkpoints': [{" GATE ", 'rotation': {'x':0, 'y':0, 'z':0, 'w':0}}]}", BAD,
         "checkpoints[0].rotation: wanted a quaternion with some length"},
        {"{'checkpoints': [{" GATE ", 'splineT': 0.5}]}", BAD, "splineT: wanted a line"},
        {"{'aiSplines': [{'id': 'Main'}]}", BAD, "wanted a spline with the id 'main', found none"},
        {"{'aiSplines': [{'points': [" SQUARE "]}, {}]}", BAD, "aiSplines[1]: wanted one spline"},
        {"{'aiSplines': [{'anchors': [{'x':0,'y':0,'z':0}]}]}", BAD,
         "aiSplines[0].anchors: wanted a list of 2 or more, found a list of 1"},
        {"{'aiSplines': [{'antiGrav': 1}]}", BAD, "antiGrav: wanted true or false, found 1"},
        {"{'environmentGlb': ''}", BAD, "environmentGlb: wanted the name of a GLB file"},
        {"{'props': [{'type': 'cone'}]}", BAD, "props[0].type: wanted 'box', 'sphere', "},
        {"{'terrain': {" GRID ", 'surface': 'mud'}}", BAD,
         "terrain.surface: wanted 'default', 'asphalt', 'water', 'sand', 'ice' or 'metal', found"},
        {"{'terrain': {" GRID ", 'heights': [[1, 2], [1, 2, 3]]}}", BAD,
         "terrain.heights[1]: wanted 2 heights, as in the first row, found a list of 3"},
        {"{'terrain': [{'origin': {'x': 9995, 'z': 0}, 'cellSize': 9, 'heights': [[1,2], [1,2]]}]}",
         BAD, "terrain[0].cellSize: the far edge, origin + cell * (columns - 1): wanted"},
    };
    assert_all_refused(REFUSALS, COUNT_OF(REFUSALS));
}

static void a_bad_sea_is_named_by_its_keys(void **state)
{
    (void)state;
    static const Refusal REFUSALS[] = {
        {"{'sky': {'seaStateBeaufort': 13}}", BAD, "wanted a number from 0 to 12, found 13"},
        {"{'water': {'height': 1e9}}", BAD, "water.height: wanted"},
        {"{'water': {'look': {'steepness': '1'}}}", BAD, "water.look.steepness: wanted a number"},
        {"{'water': {'swellSets': {'periodS': 9, 'depth': 99}}}", BAD, "water.swellSets.depth: "},
        {"{'water': {'tide': {'amplitudeM': 1e9, 'periodS': 9}}}", BAD, "water.tide.amplitudeM: "},
        {"{'water': {'waves': [], 'spectrum': {}}}", BAD, "wanted waves or a spectrum, found both"},
        {"{'water': {'spectrum': {'preset': 'calm'}}}", BAD, "preset: wanted 'mixed-sea', "},
        {"{'water': {'spectrum': {'preset': 'mixed-sea', 'peakWavelengthM': -1}}}", BAD,
         "water.spectrum.peakWavelengthM: "},
        {"{'water': {'waves': [{'dirX':99, 'dirZ':0, 'amplitude':1, 'wavelength':9, 'speed':3}]}}",
         BAD, "water.waves[0].dirX: "},
        {"{'water': {'waves': [0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]}}", HSIM_ERROR_LIMIT,
         "water.waves: wanted a list of at most 16, found a list of 17"},
        {"{'waveZones': [{" ZONE ", 'heightMult': 1e9}]}", BAD, "waveZones[0].heightMult: "},
        {"{'waveZones': [{" ZONE ", 'heightMult': 1, 'surgeAmplitude': 1}]}", BAD,
         "waveZones[0].surgePeriodS: wanted a number above 0, found nothing"},
        {"{'waveStamps': [{'x0': 1, 'z0': 2, 'x1': 1, 'z1': 2, " STAMP "}]}", BAD, "waveStamps[0]"},
    };
    assert_all_refused(REFUSALS, COUNT_OF(REFUSALS));
}

static void a_small_file_cannot_ask_for_a_huge_grid(void **state)
{
    (void)state;
    enum {
        SIDE = 150
    };
    static char json[3 * SIDE * SIDE];
    int length = sprintf(json, "{'terrain': {" GRID ", 'smooth': 16, 'heights': [[0");
    for (int i = 1; i < SIDE * SIDE; i++)
        length += sprintf(json + length, i % SIDE ? ",0" : "],[0");
    sprintf(json + length, "]]}}");

    CountingAllocator counter = {0};
    HsimLoadOptions options = hsim_load_options();
    options.allocator = counting_allocator(&counter);
    HsimError error;
    assert_null(try_parse(json, &options, &error));
    assert_error(&error, HSIM_ERROR_LIMIT, "terrain: wanted at most 10000000 triangles");
    assert_true(counter.peak_bytes < 2 * sizeof json);
}

static HsimTrack *parse_a_bit_of_everything(HsimAllocator allocator, HsimError *error)
{
    HsimLoadOptions options = skipping_missing();
    options.allocator = allocator;
    return try_parse("{'aiSplines': [{'anchors': [" SQUARE "]}], 'checkpoints': [{" GATE "}],"
                     " 'waveZones': [{" ZONE ", 'heightMult': 2}], 'Sky': {}, 'propLines': [{}],"
                     " 'environmentGlb': 'nowhere.glb', 'water': {'height': -50},"
                     " 'terrain': {" GRID ", 'smooth': 2, 'heights': [[0, 1], [2, 3]]}}",
                     &options, error);
}

static void any_failed_allocation_is_an_error_with_no_leak(void **state)
{
    (void)state;
    assert_survives_failed_allocations(parse_a_bit_of_everything);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_with_only_water_is_the_default_sea),
        cmocka_unit_test(a_course_equals_the_same_one_from_structs),
        cmocka_unit_test(anchors_become_a_smooth_closed_line),
        cmocka_unit_test(spline_t_puts_gates_and_the_start_on_the_line),
        cmocka_unit_test(the_waters_keys_reach_the_sea),
        cmocka_unit_test(zones_stamps_and_lap_weather_reach_the_sea),
        cmocka_unit_test(a_spectrum_is_the_bank_that_its_def_gives),
        cmocka_unit_test(props_and_grids_are_solid),
        cmocka_unit_test(smoothing_rounds_a_hill_and_leaves_a_slope_flat),
        cmocka_unit_test(what_is_not_simulated_fails_or_is_listed),
        cmocka_unit_test(a_bad_course_is_named_by_its_keys),
        cmocka_unit_test(a_bad_sea_is_named_by_its_keys),
        cmocka_unit_test(a_small_file_cannot_ask_for_a_huge_grid),
        cmocka_unit_test(any_failed_allocation_is_an_error_with_no_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
