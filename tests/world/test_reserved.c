/* The room at the ends of public structs: it is refused unless zero, and no file holds it. */
#include "support/support.h"

/* With the last word of the room in `object` set, the call must fail and name it. With that word
 * cleared, the same call must succeed. */
#define assert_room_is_checked(object, succeeded)                                                  \
    do {                                                                                           \
        HsimError error = {0};                                                                     \
        (object).reserved[COUNT_OF((object).reserved) - 1] = 7;                                    \
        assert_false(succeeded);                                                                   \
        assert_contains(error.message, "reserved[");                                               \
        assert_contains(error.message, "]: wanted 0, found 7");                                    \
        (object).reserved[COUNT_OF((object).reserved) - 1] = 0;                                    \
        assert_true(succeeded);                                                                    \
    } while (0)

#define assert_room_is_zero(object)                                                                \
    assert_memory_equal((object).reserved, (uint32_t[COUNT_OF((object).reserved)]){0},             \
                        sizeof(object).reserved)

static bool made_track(HsimTrack *track)
{
    const bool made = track != NULL;
    hsim_track_destroy(track);
    return made;
}

static void a_track_checks_the_room_of_each_of_its_parts(void **state)
{
    (void)state;
    const HsimVec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
    const HsimMesh mesh = {.vertices = corners, .vertex_count = 3, .triangle_count = 1};
    HsimAsset asset = {.id = "buoy", .archetype = HSIM_ARCHETYPE_BUOY};
    HsimPlacement placement = {.rotation.w = 1, .scale = {1, 1, 1}};
    HsimPlatform platform = {.meshes = &mesh, .mesh_count = 1, .rotation.w = 1};
    HsimTrackDef def = hsim_track_def();
    def.assets = &asset;
    def.placements = &placement;
    def.platforms = &platform;
    def.asset_count = def.placement_count = def.platform_count = 1;
    assert_room_is_checked(def, made_track(hsim_track_create(&def, &error)));
    assert_room_is_checked(def.sea, made_track(hsim_track_create(&def, &error)));
    assert_room_is_checked(asset, made_track(hsim_track_create(&def, &error)));
    assert_room_is_checked(placement, made_track(hsim_track_create(&def, &error)));
    assert_room_is_checked(platform, made_track(hsim_track_create(&def, &error)));
    HsimSpectrumDef spectrum = hsim_spectrum_def(HSIM_SPECTRUM_MIXED_SEA);
    assert_room_is_checked(spectrum, hsim_sea_set_spectrum(&def.sea, &spectrum, &error) == HSIM_OK);

    HsimWorldDef world_def = hsim_world_def();
    HsimTrack *track = make_track(&def);
    world_def.track = track;
    HsimWorld *world = make_world(&world_def);
    HsimPlatformMove move = {.rotation.w = 1};
    assert_room_is_checked(move, hsim_platform_move(world, 0, &move, &error) == HSIM_OK);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

static void each_reader_checks_the_room_of_its_options(void **state)
{
    (void)state;
    HsimLoadOptions load = hsim_load_options();
    assert_room_is_checked(load, made_track(hsim_track_builtin("open-sea", &load, &error)));
    HsimBikeFile *file = NULL;
    assert_room_is_checked(load, file = hsim_bike_file_parse("{}", 2, &load, &error));
    hsim_bike_file_destroy(file);
    HsimScriptOptions options = hsim_script_options();
    HsimScript *script = NULL;
    assert_room_is_checked(options, script = hsim_script_parse("[]", 2, &options, &error));
    hsim_script_destroy(script);
}

static void a_recorded_race_checks_the_room_of_each_def(void **state)
{
    (void)state;
    HsimTrack *track = make_builtin("open-sea");
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    HsimWorld *world = NULL;
    assert_room_is_checked(def, world = hsim_world_create(&def, &error));
    HsimRecorderDef recording = hsim_recorder_def();
    HsimRecorder *recorder = NULL;
    assert_room_is_checked(recording, recorder = hsim_recorder_create(world, &recording, &error));
    HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    HsimBikeId bike = 0;
    assert_room_is_checked(racer, bike = hsim_bike_add(world, &racer, &error));
    HsimRaceDef race = hsim_race_def();
    assert_room_is_checked(race, hsim_race_start(world, &race, &error) == HSIM_OK);
    HsimRaceEntry entry = {0};
    assert_room_is_checked(entry, hsim_race_enter(world, bike, &entry, &error) == HSIM_OK);
    HsimHit hit = {0};
    assert_room_is_checked(hit, hsim_bike_hit(world, bike, &hit, &error) == HSIM_OK);
    HsimCast cast = {.ray.direction.y = -1, .targets = HSIM_TARGET_ALL};
    HsimCastHit found;
    assert_room_is_checked(cast, hsim_world_cast(world, 1, &cast, &found, 1, &error) == HSIM_OK);

    const void *bytes;
    size_t size;
    assert_ok(hsim_recorder_get_bytes(recorder, &bytes, &size, NULL));
    HsimReplay *replay = hsim_replay_open(bytes, size, NULL, NULL);
    hsim_recorder_destroy(recorder);
    HsimPlayerDef playing = hsim_player_def();
    assert_room_is_checked(playing,
                           hsim_replay_verify(replay, &playing, NULL, NULL, 0, &error) == HSIM_OK);
    HsimRerecordDef again = hsim_rerecord_def();
    again.finish_race = false;
    assert_room_is_checked(again, recorder = hsim_replay_rerecord(replay, &again, &error));
    hsim_recorder_destroy(recorder);
    hsim_replay_destroy(replay);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

static void results_come_with_their_room_cleared(void **state)
{
    (void)state;
    HsimTrack *track = make_builtin("open-sea");
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    HsimWorld *world = make_world(&def);
    start_mixed_race(world, 1);
    struct {
        HsimBikeDef def;
        HsimBikeState bike;
        HsimRaceState race;
        HsimRaceProgress leader;
        HsimRouteSample route;
    } found;
    memset(&found, 0xff, sizeof found);
    hsim_race_standings(world, &found.leader, 1);
    assert_ok(hsim_bike_get_def(world, found.leader.bike, &found.def));
    assert_ok(hsim_bike_get_state(world, found.leader.bike, &found.bike));
    assert_ok(hsim_race_get_state(world, &found.race));
    assert_ok(hsim_route_sample(track, 0, &found.route));
    assert_room_is_zero(found.def);
    assert_room_is_zero(found.bike);
    assert_room_is_zero(found.race);
    assert_room_is_zero(found.leader);
    assert_room_is_zero(found.route);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

/* A host need only write the member of the union that its command uses. */
static void the_rest_of_a_commands_union_is_not_read(void **state)
{
    (void)state;
    const HsimWorldDef def = hsim_world_def();
    HsimWorld *world = make_world(&def);
    HsimCommand command;
    memset(&command, 0xff, sizeof command);
    command.kind = HSIM_COMMAND_ADD_BIKE;
    command.as.def = hsim_bike_def(HSIM_BIKE_RACER);
    assert_ok(hsim_world_apply(world, &command, NULL));

    char text[HSIM_COMMAND_JSON_SIZE];
    size_t length;
    assert_ok(hsim_command_to_json(&command, text, sizeof text, &length, NULL));
    assert_contains(text, "hover_height");
    assert_null(strstr(text, "reserved"));
    hsim_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_track_checks_the_room_of_each_of_its_parts),
        cmocka_unit_test(each_reader_checks_the_room_of_its_options),
        cmocka_unit_test(a_recorded_race_checks_the_room_of_each_def),
        cmocka_unit_test(results_come_with_their_room_cleared),
        cmocka_unit_test(the_rest_of_a_commands_union_is_not_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
