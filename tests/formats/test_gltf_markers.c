/* Courses that are made of a model's markers. */
#include "formats/models.h"

#define BAD HSIM_ERROR_BAD_TRACK
#define GATE(index)                                                                                \
    "'extras': {'kind': 'checkpoint', 'half_width': 9, 'height': 5, 'index': " index "}"

/* A parent that turns a quarter about Y and moves by 100 m holds the start and two gates. */
#define LEVEL                                                                                      \
    "{'mesh': 0, 'children': [1, 6, 7, 8]},"                                                       \
    "{'children': [2, 3, 4, 5], 'rotation': [0, 1, 0, 1], 'translation': [100, 0, 0]},"            \
    "{'translation': [9, 1, -20], 'extras': {'kind': 'start', 'index': 1}},"                       \
    "{'translation': [0, 1, -10], 'extras': {'kind': 'start', 'index': 0}},"                       \
    "{'translation': [60, 0, 0], 'rotation': [0, 1, 0, 0], " GATE(                                 \
        "7") "},"                                                                                  \
             "{'scale': [-3, 2, 4], " GATE(                                                        \
                 "2") "},"                                                                         \
                      "{'translation': [1, 2, 3], 'extras': {'kind': 'pickup_spawn'}},"            \
                      "{'translation': [5, 0, 6], 'rotation': [0, 1, 0, 1], 'extras': {'kind': "   \
                      "'wave_zone',"                                                               \
                      " 'half_width': 20, 'half_depth': 30, 'direction_deg': 90, "                 \
                      "'surge_period_s': 0}},"
#define LINE(points) "{'extras': {'kind': 'ai_spline', 'branch': 'main', 'points': [" points "]}}"
#define Y_UP_LINE LINE("60,1,0, 140,1,0, 140,1,-60, 60,1,-60")
#define Z_UP_LINE LINE("60,0,1, 140,0,1, 140,60,1, 60,60,1")

static void assert_vector(HsimVec3 found, HsimVec3 wanted)
{
    assert_near(found.x, wanted.x, 1e-5);
    assert_near(found.y, wanted.y, 1e-5);
    assert_near(found.z, wanted.z, 1e-5);
}

static HsimTrack *load_with_json(const char *json, const Model *model)
{
    HsimLoadOptions options = hsim_load_options();
    options.model = model->bytes;
    options.model_size = model->size;
    return parse_track(json, &options);
}

static void markers_make_the_course_of_a_track_that_has_none(void **state)
{
    (void)state;
    HsimTrack *track = load_model(triangle_model(LEVEL Y_UP_LINE));
    const HsimTrackDef *def = &hsim_track_info(track)->def;
    assert_int_equal(hsim_track_info(track)->notice_count, 0);
    assert_int_equal(def->laps, 3);
    assert_true(def->has_start);
    assert_vector(def->start_position, (HsimVec3){90, 1, 0});
    assert_near(def->start_yaw, 90 * RADIANS_PER_DEGREE, 1e-6);

    assert_int_equal(def->gate_count, 2);
    assert_vector(def->gates[0].position, (HsimVec3){100, 0, 0});
    assert_vector(def->gates[1].position, (HsimVec3){100, 0, -60});
    assert_true(def->gates[0].half_width == 9 && def->gates[0].height == 5);
    assert_near(def->gates[0].rotation.y, sqrt(0.5), 1e-6);
    assert_near(def->gates[1].rotation.y, -sqrt(0.5), 1e-6);

    assert_int_equal(def->line_count, 4);
    assert_vector(def->line[2], (HsimVec3){140, 1, -60});
    assert_int_equal(def->pickup_count, 1);
    assert_vector(def->pickups[0], (HsimVec3){1, 2, 3});

    assert_int_equal(def->sea.zone_count, 1);
    const HsimWaveZone *zone = def->sea.zones;
    assert_true(zone->x == 5 && zone->z == 6 && zone->half_width == 20 && zone->half_depth == 30);
    assert_true(zone->height_mult == 1.5 && zone->freq_mult == 1 && zone->blend_radius == 20);
    assert_near(zone->yaw, 90 * RADIANS_PER_DEGREE, 1e-6);
    assert_near(zone->bearing, 90 * RADIANS_PER_DEGREE, 1e-12);
    hsim_track_destroy(track);
}

static void a_line_in_blenders_axes_gives_the_same_course(void **state)
{
    (void)state;
    HsimTrack *y_up = load_model(triangle_model(LEVEL Y_UP_LINE));
    HsimTrack *z_up = load_model(triangle_model(LEVEL Z_UP_LINE));
    assert_vector(hsim_track_info(z_up)->def.line[2], (HsimVec3){140, 1, -60});
    assert_int_not_equal(hsim_track_info(y_up)->extended_hash, 0);
    assert_int_equal(hsim_track_info(z_up)->extended_hash, hsim_track_info(y_up)->extended_hash);
    hsim_track_destroy(y_up);
    hsim_track_destroy(z_up);
}

static void a_gate_keeps_any_rotation(void **state)
{
    (void)state;
    Random random = {.seed = 5};
    for (int i = 0; i < 24; i++) {
        float q[4];
        for (int part = 0; part < 4; part++)
            q[part] = (float)random_below(&random, 199) - 99.0f;
        char nodes[256], json[256];
        snprintf(nodes, sizeof nodes,
                 "{'rotation': [%g, %g, %g, %g], 'scale': [3, 2, 5], " GATE("0") "}", q[0], q[1],
                 q[2], q[3]);
        snprintf(json, sizeof json,
                 "{'checkpoints': [{'position': {'x': 0, 'y': 0, 'z': 0}, 'halfWidth': 9,"
                 " 'height': 5, 'rotation': {'x': %g, 'y': %g, 'z': %g, 'w': %g}}]}",
                 q[0], q[1], q[2], q[3]);
        HsimTrack *marked = load_model(triangle_model(nodes)), *written = parse_track(json, NULL);
        const HsimQuat a = hsim_track_info(marked)->def.gates[0].rotation;
        const HsimQuat b = hsim_track_info(written)->def.gates[0].rotation;
        assert_near(fabsf(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w), 1, 1e-6);
        hsim_track_destroy(marked);
        hsim_track_destroy(written);
    }
}

static void markers_are_ignored_when_the_json_has_a_course(void **state)
{
    (void)state;
    const char *json = "{'start': {'position': {'x': 0, 'y': 0, 'z': -30}}, 'checkpoints':"
                       " [{'position': {'x': 0, 'y': 0, 'z': -20}, 'halfWidth': 9, 'height': 5}]}";
    const Model marked = triangle_model(LEVEL LINE("'faulty'"));
    const Model plain = triangle_model("{'mesh': 0}");
    HsimTrack *with = load_with_json(json, &marked), *without = load_with_json(json, &plain);
    const HsimTrackInfo *info = hsim_track_info(with);
    assert_int_equal(info->hash, hsim_track_info(without)->hash);
    assert_int_equal(info->extended_hash, 0);
    assert_int_equal(info->notice_count + info->def.pickup_count, 0);
    hsim_track_destroy(with);
    hsim_track_destroy(without);
}

static void the_json_keeps_what_it_gives_besides_a_course(void **state)
{
    (void)state;
    const Model model = triangle_model(LEVEL Y_UP_LINE);
    HsimTrack *track =
        load_with_json("{'lapsToFinish': 5, 'pickupSpawns': [{'x': 7, 'y': 8, 'z': 9}]}", &model);
    const HsimTrackDef *def = &hsim_track_info(track)->def;
    assert_true(def->laps == 5 && def->gate_count == 2 && def->pickup_count == 1);
    assert_vector(def->pickups[0], (HsimVec3){7, 8, 9});
    hsim_track_destroy(track);
}

static void a_marker_that_is_passed_over_gets_a_notice(void **state)
{
    (void)state;
    HsimTrack *track =
        load_model(triangle_model(LEVEL "{'children': [9, 10], 'extras': {'kind': 'ai_spline'}}, "
                                        "{'extras': {'kind': 'Checkpoint'}},"
                                        "{'extras': {'half_width': 9, 'height': 5}}"));
    assert_int_equal(hsim_track_info(track)->def.line_count, 0);
    assert_int_equal(count_notices(track, HSIM_NOTICE_LEFT_OUT, "ai_spline has no points"), 1);
    assert_int_equal(count_notices(track, HSIM_NOTICE_UNKNOWN_KEY, "is not a marker; did you"), 1);
    assert_int_equal(count_notices(track, HSIM_NOTICE_UNKNOWN_KEY, "the sizes of a gate"), 1);
    hsim_track_destroy(track);
}

static void a_bad_marker_fails_or_is_listed(void **state)
{
    (void)state;
    static const struct {
        const char *node;
        HsimStatus status;
        const char *message;
    } FAULTS[] = {
        {"{" GATE("2") "}", BAD, "wanted an index that no other checkpoint has, found 2"},
        {"{" GATE("-1") "}", BAD, "nodes[8].extras.index: wanted"},
        {"{'extras': {'kind': 'checkpoint'}}", BAD, "nodes[8].extras.half_width: wanted"},
        {"{'scale': [1, 1, 0], " GATE("3") "}", BAD, "nodes[8]: wanted a marker that faces"},
        {"{'translation': [1e5, 0, 0], " GATE("3") "}", HSIM_ERROR_LIMIT, "within 10000 m"},
        {LINE("1,2,3, 4,5,6, 7"), BAD, "points: wanted three numbers for each point"},
        {"{'extras': {'kind': 'wave_zone', 'half_width': 9, 'half_depth': 9, 'height_mult': 1e9}}",
         BAD, "height_mult: wanted a number from 0 to 20"},
    };
    const HsimLoadOptions options = skipping_missing();
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++) {
        char nodes[1500];
        snprintf(nodes, sizeof nodes, "%s%s", LEVEL, FAULTS[i].node);
        const Model model = triangle_model(nodes);
        assert_model_refused(model, FAULTS[i].status, FAULTS[i].message);
        HsimTrack *track = try_model(&model, &options, NULL);
        assert_non_null(track);
        assert_int_equal(hsim_track_info(track)->def.gate_count, 0);
        assert_int_equal(count_notices(track, HSIM_NOTICE_LEFT_OUT, FAULTS[i].message), 1);
        hsim_track_destroy(track);
    }
}

static void a_model_alone_is_a_track_that_can_be_raced(void **state)
{
    (void)state;
    const Model model = triangle_model(LEVEL Z_UP_LINE);
    const Path path = write_scratch_file("scratch/alone/level.glb", model.bytes, model.size);
    HsimTrack *file = hsim_track_load(path.text, NULL, NULL);
    HsimTrack *memory = hsim_track_parse(model.bytes, model.size, NULL, NULL);
    assert_true(file && memory);
    assert_string_equal(hsim_track_info(file)->def.name, "level.glb");
    assert_int_equal(hsim_track_info(file)->hash, hsim_track_info(memory)->hash);
    assert_int_equal(hsim_track_info(file)->extended_hash, hsim_track_info(memory)->extended_hash);

    HsimWorldDef def = hsim_world_def();
    def.track = file;
    def.max_bikes = 2;
    HsimWorld *world = make_world(&def);
    start_mixed_race(world, 1);
    uint32_t finishes = 0;
    for (int second = 0; second < 60 && finishes < 2; second++) {
        hsim_world_step(world, def.tick_rate);
        finishes += count_events(world, HSIM_EVENT_FINISH);
    }
    assert_int_equal(finishes, 2);
    hsim_world_destroy(world);
    hsim_track_destroy(file);
    hsim_track_destroy(memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(markers_make_the_course_of_a_track_that_has_none),
        cmocka_unit_test(a_line_in_blenders_axes_gives_the_same_course),
        cmocka_unit_test(a_gate_keeps_any_rotation),
        cmocka_unit_test(markers_are_ignored_when_the_json_has_a_course),
        cmocka_unit_test(the_json_keeps_what_it_gives_besides_a_course),
        cmocka_unit_test(a_marker_that_is_passed_over_gets_a_notice),
        cmocka_unit_test(a_bad_marker_fails_or_is_listed),
        cmocka_unit_test(a_model_alone_is_a_track_that_can_be_raced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
