/* Tracks inside replays. */
#include "base/hash.h"
#include "formats/bundle.h"
#include "formats/models.h"

static const HsimAllocator MALLOC;

/* Something in every list. With no shore to bake, it is quick to make. */
static HsimTrack *make_from_structs(HsimAllocator allocator, HsimError *error)
{
    static const HsimVec3 POINTS[] = {{0, 1, 0}, {40, 1, 0}, {0, 1, 40}, {40, 2, 40}};
    static const uint32_t INDICES[] = {1, 2, 3};
    static const float HEIGHTS[] = {1, 2, 3, 4, 5, 6};
    const HsimMesh meshes[] = {{POINTS, 3, NULL, 1, HSIM_MATERIAL_ICE},
                               {POINTS, 4, INDICES, 1, HSIM_MATERIAL_METAL},
                               {NULL, 9, NULL, 0, HSIM_MATERIAL_DEFAULT}};
    HsimTrackDef def = hsim_track_def();
    def.name = "Reef";
    def.allocator = allocator;
    def.has_start = true;
    def.start_yaw = 7.0f;
    def.gates = &(HsimGate){{5, 0, 0}, {0.1f, -0.7f, 0, -0.3f}, 8, 5};
    def.pads = &(HsimPad){{4, 5, 6}, {0, 3, 0, 1}, {2, 6, 3}, 1.5f};
    def.terrains = &(HsimTerrain){HEIGHTS, 3, 2, -50, -50, 4, 5, HSIM_MATERIAL_SAND};
    def.props = &(HsimProp){HSIM_PROP_PIPE, {90, 0, 0}, {1, 2, 3, 4}, {3, 4, 1}, HSIM_MATERIAL_ICE};
    def.gate_count = def.pad_count = def.terrain_count = def.prop_count = 1;
    def.line = def.pickups = POINTS;
    def.line_count = def.pickup_count = 3;
    def.meshes = meshes;
    def.mesh_count = COUNT_OF(meshes);
    def.sea = (HsimSeaDef){.waves = {{1, 0, 0.5, 50, 8, 0.25, 0.5}}, .wave_count = 1};
    def.sea.state = (HsimSeaState){4, 1, 2, 0.5f};
    def.sea.zones = &(HsimWaveZone){1, 2, 0.5, 30, 40, 10, 2, 1.5, true, 1, 8, 0.5};
    def.sea.stamps = &(HsimWaveStamp){1, 2, 30, 40, 1, 4, 9, 0.5, 6, 25};
    def.sea.lap_weather = &(HsimLapWeather){true, 6, 2};
    def.sea.zone_count = def.sea.stamp_count = def.sea.lap_weather_count = 1;
    return hsim_track_create(&def, error);
}

static Buffer bundle_and_destroy(HsimTrack *track)
{
    Buffer bundle = {0};
    assert_non_null(track);
    assert_ok(hsim_bundle_write(track, &bundle, NULL));
    hsim_track_destroy(track);
    return bundle;
}

static void assert_comes_back(HsimTrack *track)
{
    assert_non_null(track);
    const HsimTrackInfo before = *hsim_track_info(track);
    Buffer bundle = bundle_and_destroy(track);
    HsimError error;
    HsimTrack *again = hsim_bundle_read(bundle.data, bundle.size, &MALLOC, &error);
    if (!again)
        fail_msg("%s", error.message);
    const HsimTrackInfo *after = hsim_track_info(again);
    assert_int_equal(after->hash, before.hash);
    assert_int_equal(after->def.point_to_point, before.def.point_to_point);
    assert_int_equal(after->triangle_count, before.triangle_count);
    assert_int_equal(after->notice_count, before.notice_count);
    assert_int_equal(after->def.pickup_count, before.def.pickup_count);

    Buffer second = bundle_and_destroy(again);
    assert_int_equal(second.size, bundle.size);
    assert_memory_equal(second.data, bundle.data, bundle.size);
    hsim_buffer_free(&second);
    hsim_buffer_free(&bundle);
}

static void every_kind_of_track_comes_back_with_its_hash(void **state)
{
    (void)state;
    assert_comes_back(make_from_structs(MALLOC, NULL));
    assert_comes_back(make_builtin("lagoon"));
    HsimTrackDef sprint = hsim_track_def();
    sprint.point_to_point = true;
    assert_comes_back(make_track(&sprint));
    const Model model = triangle_model("{'mesh': 0}");
    assert_comes_back(try_model(&model, NULL, NULL));
    const HsimLoadOptions options = skipping_missing();
    assert_comes_back(parse_track("{'environmentGlb': 'gone.glb', 'propLines': [{}]}", &options));
}

static void the_open_seas_bundle_is_small(void **state)
{
    (void)state;
    Buffer bundle = bundle_and_destroy(make_builtin("open-sea"));
    assert_in_range(bundle.size, 100, 8192);
    hsim_buffer_free(&bundle);
}

static void a_cut_or_padded_bundle_is_refused(void **state)
{
    (void)state;
    Buffer bundles[] = {bundle_and_destroy(make_from_structs(MALLOC, NULL)),
                        bundle_and_destroy(parse_track("{'water': {}}", NULL))};
    for (size_t i = 0; i < COUNT_OF(bundles); i++) {
        const size_t full_size = bundles[i].size;
        assert_ok(hsim_buffer_append(&bundles[i], "x", 1, NULL));
        for (size_t size = 0; size <= full_size + 1; size++) {
            HsimError error;
            HsimTrack *track = hsim_bundle_read(bundles[i].data, size, &MALLOC, &error);
            assert_true(size == full_size ? track != NULL : !track);
            assert_true(track || error.status == HSIM_ERROR_BAD_TRACK);
            hsim_track_destroy(track);
        }
        hsim_buffer_free(&bundles[i]);
    }
}

static void no_damaged_count_takes_much_memory(void **state)
{
    (void)state;
    Buffer bundle = bundle_and_destroy(make_from_structs(MALLOC, NULL));
    uint8_t *bytes = bundle.data;
    uint32_t refused = 0;
    for (size_t i = 0; i < bundle.size; i++) {
        CountingAllocator counter = {0};
        const HsimAllocator allocator = counting_allocator(&counter);
        bytes[i] ^= 0x70;
        HsimTrack *track = hsim_bundle_read(bytes, bundle.size, &allocator, NULL);
        bytes[i] ^= 0x70;
        refused += !track;
        hsim_track_destroy(track);
        assert_int_equal(counter.live, 0);
        assert_in_range(counter.peak_bytes, 0, 20000000);
    }
    assert_in_range(refused, 100, bundle.size - 1);
    hsim_buffer_free(&bundle);
}

static void a_later_kind_of_bundle_is_a_version_error(void **state)
{
    (void)state;
    HsimError error;
    assert_null(hsim_bundle_read("\4\0\0\0", 4, &MALLOC, &error));
    assert_error(&error, HSIM_ERROR_VERSION, "wanted a bundle of kind 1 to 3, found 4");
}

/* If this fails, old replays no longer open: give the new layout a new kind instead. */
static void todays_layout_stays_as_it_is(void **state)
{
    (void)state;
    static const char FILES[] = "\1\0\0\0\1\0\0\0\22\0\0\0{\"lapsToFinish\":7}";
    HsimTrack *track = hsim_bundle_read(FILES, sizeof FILES - 1, &MALLOC, NULL);
    assert_int_equal(hsim_track_info(track)->def.laps, 7);
    hsim_track_destroy(track);

    Buffer bundle = bundle_and_destroy(make_from_structs(MALLOC, NULL));
    assert_int_equal(bundle.size, 833);
    assert_int_equal(hash_bytes(bundle.data, bundle.size), 0xc0da4660013c744e);
    hsim_buffer_free(&bundle);
}

static HsimTrack *make_and_remake(HsimAllocator allocator, HsimError *error)
{
    HsimTrack *track = make_from_structs(allocator, error);
    Buffer bundle = {.allocator = allocator};
    const bool written = track && hsim_bundle_write(track, &bundle, error) == HSIM_OK;
    hsim_track_destroy(track);
    track = written ? hsim_bundle_read(bundle.data, bundle.size, &allocator, error) : NULL;
    hsim_buffer_free(&bundle);
    return track;
}

static void any_failed_allocation_is_an_error_with_no_leak(void **state)
{
    (void)state;
    assert_survives_failed_allocations(make_and_remake);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_track_comes_back_with_its_hash),
        cmocka_unit_test(the_open_seas_bundle_is_small),
        cmocka_unit_test(a_cut_or_padded_bundle_is_refused),
        cmocka_unit_test(no_damaged_count_takes_much_memory),
        cmocka_unit_test(a_later_kind_of_bundle_is_a_version_error),
        cmocka_unit_test(todays_layout_stays_as_it_is),
        cmocka_unit_test(any_failed_allocation_is_an_error_with_no_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
