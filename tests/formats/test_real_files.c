/* Tracks and models that other people made, from the outside test data. */
#include <cJSON.h>

#include "formats/loading.h"
#include "race/race_fixture.h"
#include "replay/scenario.h"

typedef struct Census {
    const char *name;
    uint32_t gates;
    double line_length_m; /* Seen from above. */
    uint32_t gates_off_line;
} Census;

static const Census RUNTIME_TRACKS[] = {
    {"alpine-sprint", 4, 1880, 0},
    {"angkor-drowned", 13, 1497, 0},
    {"anti-grav-test", 2, 838.1, 0},
    {"aqualand", 14, 725.3, 0},
    {"big-bay", 4, 1797.7, 3},
    {"bike-validation", 21, 1255.5, 0},
    {"calibration", 4, 32, 0},
    {"canyon-run", 4, 2083.6, 2},
    {"cape-town-drift", 14, 2027.6, 1},
    {"cloud-map", 1, 237.6, 0},
    {"cloud-stress-day", 1, 237.6, 0},
    {"cloud-stress-dune", 1, 237.6, 0},
    {"cloud-stress-dusk", 1, 237.6, 0},
    {"cloud-stress-overcast", 1, 237.6, 0},
    {"cloud-stress-pink", 1, 237.6, 0},
    {"controls-feel-test", 1, 80, 0},
    {"doges-drift", 14, 1365.7, 4},
    {"foam-test", 1, 166.3, 0},
    {"golden-gate-drowned", 15, 1832.2, 1},
    {"kilauea-crown", 12, 1375.6, 0},
    {"liberty-drowned", 13, 1607, 0},
    {"marina-bay-7", 15, 1581.6, 4},
    {"oval-loop", 4, 1076, 0},
    {"prop-showcase", 4, 1325, 0},
    {"seattle-sprint", 14, 3150.3, 8},
    {"seattle", 14, 1673, 0},
    {"shibuya-submerged", 15, 1403.3, 0},
    {"slope-test", 1, 122.3, 0},
    {"template-island", 4, 1726.9, 4},
    {"template-tunnel-island", 4, 1888.8, 0},
    {"template-tunnels", 4, 1771.6, 2},
    {"test-custom-track", 4, 113.2, 0},
    {"test-ring", 4, 124.5, 0}, /* 127.3 m with the kink that its repeated anchor would make. */
    {"test-track", 4, 1771.6, 2},
    {"water-test", 1, 178.2, 0},
};

static HsimTrack *load_outside_track(const char *folder, const char *name)
{
    char relative[128];
    snprintf(relative, sizeof relative, "tracks/%s/%s.json", folder, name);
    const HsimLoadOptions options = skipping_missing();
    HsimError error;
    HsimTrack *track = hsim_track_load(data_path(relative).text, &options, &error);
    if (!track)
        fail_msg("%s", error.message);
    assert_int_equal(count_notices(track, HSIM_NOTICE_UNKNOWN_KEY, ""), 0);
    return track;
}

static double line_length(const HsimTrackDef *def)
{
    double length = 0.0;
    for (uint32_t i = 0; i < def->line_count; i++) {
        const HsimVec3 from = def->line[i], to = def->line[(i + 1) % def->line_count];
        length += hypot(to.x - from.x, to.z - from.z);
    }
    return length;
}

static void every_runtime_track_matches_its_census(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(RUNTIME_TRACKS); i++) {
        const Census *census = &RUNTIME_TRACKS[i];
        HsimTrack *track = load_outside_track("runtime", census->name);
        const HsimTrackDef *def = &hsim_track_info(track)->def;
        const uint32_t off_line = count_notices(track, HSIM_NOTICE_COURSE, "off the line");
        if (def->gate_count != census->gates || off_line != census->gates_off_line ||
            fabs(line_length(def) - census->line_length_m) > 0.06)
            fail_msg("%s: %u gates, %.2f m, %u off the line", census->name, def->gate_count,
                     line_length(def), off_line);
        hsim_track_destroy(track);
    }
}

static void only_the_anti_gravity_test_lacks_anything_but_its_models(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(RUNTIME_TRACKS); i++) {
        const char *name = RUNTIME_TRACKS[i].name;
        HsimTrack *track = load_outside_track("runtime", name);
        const uint32_t others = count_notices(track, HSIM_NOTICE_LEFT_OUT, "") -
                                count_notices(track, HSIM_NOTICE_LEFT_OUT, "\" is missing");
        assert_int_equal(others, strcmp(name, "anti-grav-test") == 0);
        if (strcmp(name, "cape-town-drift") == 0)
            assert_int_equal(count_notices(track, HSIM_NOTICE_LEFT_OUT,
                                           "shipping_container\" is missing (found 313)"),
                             1);
        hsim_track_destroy(track);
    }
}

/* Some gates stand high on a model that is not published, so this brings them down to the sea. */
static HsimTrack *lower_the_gates(HsimTrack *track)
{
    HsimTrackDef def = hsim_track_info(track)->def;
    HsimGate gates[32];
    assert_in_range(def.gate_count, 1, COUNT_OF(gates));
    for (uint32_t i = 0; i < def.gate_count; i++) {
        gates[i] = def.gates[i];
        gates[i].position.y = (float)def.sea.level;
    }
    def.gates = gates;
    HsimTrack *lowered = make_track(&def);
    hsim_track_destroy(track);
    return lowered;
}

static void tracks_with_buoys_restore_in_mid_race_and_everyone_finishes(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        uint32_t floats;
    } TRACKS[] = {{"bike-validation", 42}, {"cape-town-drift", 42}, {"seattle", 54}};
    for (size_t i = 0; i < COUNT_OF(TRACKS); i++) {
        HsimTrack *track = load_outside_track("runtime", TRACKS[i].name);
        if (count_notices(track, HSIM_NOTICE_COURSE, "out of reach") > 0)
            track = lower_the_gates(track);
        assert_int_equal(hsim_track_info(track)->float_count, TRACKS[i].floats);
        HsimWorld *world = race_fixture_world(track, (RaceFixture){.level = HSIM_AI_STANDARD});
        const HsimRaceDef race = hsim_race_def();
        assert_ok(hsim_race_start(world, &race, NULL));
        assert_ok(hsim_world_step(world, 1200));
        const Bytes save = save_of(world);
        assert_ok(hsim_world_step(world, 1200));
        const uint64_t hash = hsim_world_hash(world);
        assert_ok(hsim_world_restore(world, save.data, save.size, NULL));
        assert_ok(hsim_world_step(world, 1200));
        assert_int_equal(hsim_world_hash(world), hash);
        assert_int_equal(ride_to_the_end(world).finishers, 8);
        free(save.data);
        hsim_world_destroy(world);
        hsim_track_destroy(track);
    }
}

static void both_specs_load(void **state)
{
    (void)state;
    HsimTrack *straight = load_outside_track("spec", "calibration");
    HsimTrack *ring = load_outside_track("spec", "test-ring");
    assert_int_equal(hsim_track_info(straight)->def.gate_count, 4);
    assert_int_equal(count_notices(straight, HSIM_NOTICE_COURSE, "the start faces away"), 0);
    assert_int_equal(hsim_track_info(ring)->notice_count, 1);
    assert_int_equal(count_notices(ring, HSIM_NOTICE_COURSE, "the start faces away"), 1);
    hsim_track_destroy(straight);
    hsim_track_destroy(ring);
}

static HsimVec3 vector_of(const cJSON *list)
{
    return (HsimVec3){(float)list->child->valuedouble, (float)list->child->next->valuedouble,
                      (float)list->child->next->next->valuedouble};
}

static void assert_corner(HsimVec3 found, const cJSON *expected)
{
    const HsimVec3 corner = vector_of(expected);
    assert_near(found.x, corner.x, 1e-4);
    assert_near(found.y, corner.y, 1e-4);
    assert_near(found.z, corner.z, 1e-4);
}

static void assert_model_is(const cJSON *expected)
{
    char relative[128];
    snprintf(relative, sizeof relative, "models/%s", expected->string);
    HsimLoadOptions options = hsim_load_options();
    char *model = read_file(data_path(relative).text, &options.model_size);
    options.model = model;
    HsimTrack *track = parse_track("{}", &options);
    const HsimTrackInfo *info = hsim_track_info(track);
    assert_int_equal(info->triangle_count, cJSON_GetObjectItem(expected, "triangles")->valueint);
    assert_corner(info->ground_min, cJSON_GetObjectItem(expected, "min"));
    assert_corner(info->ground_max, cJSON_GetObjectItem(expected, "max"));
    const cJSON *row;
    cJSON_ArrayForEach (row, cJSON_GetObjectItem(expected, "top")) {
        const HsimVec3 x_z_height = vector_of(row);
        const HsimRayHit hit = ground_at(track, x_z_height.x, x_z_height.y);
        assert_true(hit.hit);
        assert_near(hit.position.y, x_z_height.z, 1e-3);
    }
    hsim_track_destroy(track);
    free(model);
}

static void models_read_as_they_do_in_three_js(void **state)
{
    (void)state;
    char *text = read_file(data_path("models/expected.json").text, NULL);
    cJSON *models = cJSON_Parse(text);
    assert_int_equal(cJSON_GetArraySize(models), 5);
    const cJSON *expected;
    cJSON_ArrayForEach (expected, models)
        assert_model_is(expected);
    cJSON_Delete(models);
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_runtime_track_matches_its_census),
        cmocka_unit_test(only_the_anti_gravity_test_lacks_anything_but_its_models),
        cmocka_unit_test(tracks_with_buoys_restore_in_mid_race_and_everyone_finishes),
        cmocka_unit_test(both_specs_load),
        cmocka_unit_test(models_read_as_they_do_in_three_js),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
