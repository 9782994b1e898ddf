/* Assets, placements and platforms in a track's def: their shapes, hashes and limits. */
#include "surface/moving_fixture.h"

static void colliders_are_scaled_and_placed(void **state)
{
    (void)state;
    const HsimCollider colliders[] = {
        {HSIM_COLLIDER_BOX, {10, 0, 0}, NO_ROTATION, .half_extents = {1, 1, 0}},
        {HSIM_COLLIDER_SPHERE, {0, 1, 0}, NO_ROTATION, .radius = 1},
        {HSIM_COLLIDER_CYLINDER, {0, 0, 10}, NO_ROTATION, .radius = 1, .height = 4},
        {HSIM_COLLIDER_CAPSULE, {0, 0, -10}, {0, 0, 1, 1}, .radius = 1, .height = 4},
    };
    const HsimAsset asset = {"kit", colliders, COUNT_OF(colliders),
                             .archetype = HSIM_ARCHETYPE_NONE};
    for (HsimPlacementKind kind = HSIM_PLACEMENT_FIXED; kind <= HSIM_PLACEMENT_FLOAT; kind++) {
        /* A half turn, so that the asset's +X is the world's -X. */
        const HsimPlacement placement = {
            0, kind, {100, 20, 0}, {0, 1, 0, 0}, {1, 2, 3}, .material = HSIM_MATERIAL_SAND};
        HsimTrackDef def = hsim_track_def();
        def.sea.wave_count = 0;
        use_placements(&def, &placement, 1);
        def.assets = &asset;
        def.asset_count = 1;
        HsimTrack *track = make_track(&def);
        HsimWorld *world = world_with(track, 8);
        const HsimRayHit box = cast_ray(world, (HsimVec3){90, 50, 0}, DOWN);
        assert_near(box.position.y, 22, 1e-4);
        assert_int_equal(box.material, HSIM_MATERIAL_SAND);
        assert_near(cast_ray(world, (HsimVec3){90, 20, 5}, (HsimVec3){0, 0, -1}).position.z, 0.05,
                    1e-4);
        assert_near(cast_ray(world, (HsimVec3){100, 50, 0}, DOWN).position.y, 24, 1e-3);
        assert_near(cast_ray(world, (HsimVec3){101.9f, 50, -30}, DOWN).position.y, 24, 1e-3);
        assert_near(cast_ray(world, (HsimVec3){0, 20, 30}, (HsimVec3){1, 0, 0}).position.x, 94,
                    1e-3);
        assert_int_equal(hsim_track_info(track)->triangle_count > 0, kind == HSIM_PLACEMENT_FIXED);
        hsim_world_destroy(world);
        hsim_track_destroy(track);
    }
}

static void the_host_can_list_them_and_scenery_is_not_solid(void **state)
{
    (void)state;
    const HsimPlacement placements[] = {
        placed(ASSET_BUOY, HSIM_PLACEMENT_SCENERY, (HsimVec3){0, 0, 0}, 0),
        placed(ASSET_CUBE, HSIM_PLACEMENT_SCENERY, (HsimVec3){0, 0, 0}, 0),
        placed(ASSET_LOG, HSIM_PLACEMENT_FIXED, (HsimVec3){9, 0, 0}, 0),
    };
    BoxPlatform box;
    make_box_platform(&box, (HsimVec3){0, 0, 50}, (HsimVec3){1, 1, 1});
    HsimTrackDef def = hsim_track_def();
    use_placements(&def, placements, COUNT_OF(placements));
    def.platforms = &box.platform;
    def.platform_count = 1;
    HsimTrack *track = make_track(&def);
    const HsimTrackInfo *info = hsim_track_info(track);
    assert_int_equal(info->def.placement_count, 3);
    assert_string_equal(info->def.assets[info->def.placements[2].asset].id, "log");
    assert_int_equal(info->def.placements[2].kind, HSIM_PLACEMENT_SPINNING_FLOAT);
    assert_string_equal(info->def.platforms[0].name, "box");
    assert_true(info->def.platforms[0].position.z == 50);
    assert_int_equal(info->float_count, 1);

    HsimWorld *world = world_with(track, 8);
    HsimGroundPose pose;
    assert_ok(hsim_float_poses(world, 1, &pose, 1, NULL));
    assert_int_equal(pose.index, 2);
    assert_false(cast_ray(world, (HsimVec3){0, 50, 0}, DOWN).hit);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

static uint64_t extended_hash_of(const HsimTrackDef *def, uint64_t first_hash)
{
    HsimTrack *track = make_track(def);
    const HsimTrackInfo info = *hsim_track_info(track);
    hsim_track_destroy(track);
    assert_int_equal(info.hash, first_hash);
    return info.extended_hash;
}

static void they_reach_the_extended_hash_alone(void **state)
{
    (void)state;
    HsimTrackDef def = hsim_track_def();
    HsimTrack *bare = make_track(&def);
    const uint64_t first = hsim_track_info(bare)->hash;
    hsim_track_destroy(bare);

    HsimCollider collider = {.rotation = NO_ROTATION, .half_extents = {1, 1, 1}};
    HsimAsset asset = {"crate", &collider, 1, .archetype = HSIM_ARCHETYPE_NONE};
    HsimPlacement placement = placed(0, HSIM_PLACEMENT_FIXED, (HsimVec3){0}, 0);
    BoxPlatform box;
    make_box_platform(&box, (HsimVec3){0}, (HsimVec3){1, 1, 1});
    uint64_t hashes[6] = {extended_hash_of(&def, first)};
    def.assets = &asset;
    def.placements = &placement;
    def.asset_count = def.placement_count = 1;
    hashes[1] = extended_hash_of(&def, first);
    collider.half_extents.x = 2;
    hashes[2] = extended_hash_of(&def, first);
    placement.kind = HSIM_PLACEMENT_FLOAT;
    hashes[3] = extended_hash_of(&def, first);
    def.platforms = &box.platform;
    def.platform_count = 1;
    hashes[4] = extended_hash_of(&def, first);
    box.corners[0].x = -2;
    hashes[5] = extended_hash_of(&def, first);
    assert_int_equal(hashes[0], 0);
    for (size_t i = 1; i < COUNT_OF(hashes); i++)
        assert_true(hashes[i] != 0 && hashes[i] != hashes[i - 1]);
    asset.id = box.platform.name = "renamed";
    assert_int_equal(extended_hash_of(&def, first), hashes[5]);
}

/* A limit is refused before anything is built. */
static void assert_refused(HsimTrackDef def, HsimStatus status, const char *message)
{
    CountingAllocator counter = {0};
    HsimError error;
    def.allocator = counting_allocator(&counter);
    assert_null(hsim_track_create(&def, &error));
    assert_contains(error.message, message);
    assert_int_equal(error.status, status);
    assert_int_equal(counter.live, 0);
    assert_true(status != HSIM_ERROR_LIMIT || counter.allocations == 0);
}

static void each_limit_is_refused(void **state)
{
    (void)state;
    static HsimPlacement many[HSIM_MAX_PLACEMENTS];
    for (size_t i = 0; i < COUNT_OF(many); i++)
        many[i] = placed(ASSET_BUOY, HSIM_PLACEMENT_FIXED, (HsimVec3){0}, 0);
    HsimTrackDef def = hsim_track_def();
    use_placements(&def, many, HSIM_MAX_PLACEMENTS + 1);
    assert_refused(def, HSIM_ERROR_LIMIT, "placements: wanted at most 100000, found 100001");
    def.placement_count = HSIM_MAX_FLOATS + 1;
    assert_refused(def, HSIM_ERROR_LIMIT, "wanted at most 10000 that float, found 10001");

    const HsimCollider ball = {HSIM_COLLIDER_SPHERE, .rotation = NO_ROTATION, .radius = 1};
    HsimAsset asset = {"ball", &ball, HSIM_MAX_COLLIDERS + 1, .archetype = HSIM_ARCHETYPE_NONE};
    def.assets = &asset;
    def.asset_count = 1;
    assert_refused(def, HSIM_ERROR_LIMIT, "assets[0].colliders: wanted at most 64, found 65");
    asset.collider_count = 1;
    def.placement_count = HSIM_MAX_PLACEMENTS;
    assert_refused(def, HSIM_ERROR_LIMIT, "wanted at most 10000000 triangles");

    def = hsim_track_def();
    def.platform_count = HSIM_MAX_PLATFORMS + 1;
    assert_refused(def, HSIM_ERROR_LIMIT, "platforms: wanted at most 256, found 257");
}

static void a_bad_member_is_named(void **state)
{
    (void)state;
    HsimPlacement placement =
        placed(ASSET_COUNT, HSIM_PLACEMENT_FIXED, (HsimVec3){9999.5f, 0, 0}, 0);
    HsimTrackDef def = hsim_track_def();
    use_placements(&def, &placement, 1);
    assert_refused(def, HSIM_ERROR_BAD_TRACK, "placements[0].asset: wanted an index below");
    placement.asset = ASSET_CUBE;
    assert_refused(def, HSIM_ERROR_BAD_TRACK, "placements[0]: wanted its colliders within 10000 m");
    placement.scale.y = 0;
    assert_refused(def, HSIM_ERROR_BAD_TRACK, "placements[0].scale.y");

    BoxPlatform box;
    make_box_platform(&box, (HsimVec3){0}, (HsimVec3){1, NAN, 1});
    def = hsim_track_def();
    def.platforms = &box.platform;
    def.platform_count = 1;
    assert_refused(def, HSIM_ERROR_BAD_TRACK, "platforms[0].meshes[0].vertices[0].y");
}

static void running_out_of_memory_leaks_nothing(void **state)
{
    (void)state;
    const HsimPlacement placements[] = {placed(ASSET_BUOY, HSIM_PLACEMENT_FLOAT, (HsimVec3){0}, 0),
                                        placed(ASSET_CUBE, HSIM_PLACEMENT_FIXED, (HsimVec3){0}, 0)};
    BoxPlatform box;
    make_box_platform(&box, (HsimVec3){0}, (HsimVec3){1, 1, 1});
    HsimTrackDef def = hsim_track_def();
    def.sea.shore = false;
    use_placements(&def, placements, COUNT_OF(placements));
    def.platforms = &box.platform;
    def.platform_count = 1;
    for (size_t fail_at = 1;; fail_at++) {
        CountingAllocator counter = {.fail_at = fail_at, .fill = 0xA5};
        HsimError error;
        def.allocator = counting_allocator(&counter);
        HsimTrack *track = hsim_track_create(&def, &error);
        hsim_track_destroy(track);
        assert_int_equal(counter.live, 0);
        assert_int_equal(track != NULL, counter.allocations < fail_at);
        if (track)
            break;
        assert_int_equal(error.status, HSIM_ERROR_NO_MEMORY);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colliders_are_scaled_and_placed),
        cmocka_unit_test(the_host_can_list_them_and_scenery_is_not_solid),
        cmocka_unit_test(they_reach_the_extended_hash_alone),
        cmocka_unit_test(each_limit_is_refused),
        cmocka_unit_test(a_bad_member_is_named),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
