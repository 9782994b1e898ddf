/* Each limit is met exactly, is refused before memory is taken for it, and below it memory follows
 * the job. The limits of JSON, triangles and gates are tested beside their own code. */
#include "formats/loading.h"
#include "replay/scenario.h"

#define KB ((size_t)1024)
#define UNTURNED ((HsimQuat){0, 0, 0, 1})

static HsimVec3 on_ring(uint32_t index, uint32_t count)
{
    const float angle = TAU_F * (float)index / (float)count;
    return (HsimVec3){500 * cosf(angle), 0, 500 * sinf(angle)};
}

/* ---- At and past a limit ---- */

/* With no `message`, the def must be taken. */
static void check_world(HsimWorldDef def, const char *message)
{
    CountingAllocator counter = {0};
    def.allocator = counting_allocator(&counter);
    if (!message) {
        HsimWorld *world = make_world(&def);
        assert_ok(hsim_world_step(world, 1));
        hsim_world_destroy(world);
        return;
    }
    HsimError error;
    assert_null(hsim_world_create(&def, &error));
    assert_contains(error.message, message);
    assert_int_equal(counter.allocations, 0);
}

static void a_world_takes_its_limits_and_nothing_past_them(void **state)
{
    (void)state;
    HsimWorldDef def;
#define CHECK_WORLD(member, value, message)                                                        \
    (def = hsim_world_def(), def.member = (value), check_world(def, message))
    CHECK_WORLD(max_bikes, 256, NULL);
    CHECK_WORLD(max_bikes, UINT32_MAX, "max_bikes: wanted a number from 1 to 256");
    CHECK_WORLD(tick_rate, 30, NULL);
    CHECK_WORLD(tick_rate, 240, NULL);
    CHECK_WORLD(tick_rate, 29, "tick_rate: wanted a number from 30 to 240, found 29");
    CHECK_WORLD(tick_rate, 241, "tick_rate: wanted a number from 30 to 240, found 241");
    CHECK_WORLD(max_events, HSIM_MAX_EVENTS + 1, "max_events: wanted");
    CHECK_WORLD(start_tick, HSIM_MAX_TICK + 1, "start_tick: wanted");
}

static void a_bike_may_stand_at_10_km_and_no_farther(void **state)
{
    (void)state;
    const HsimWorldDef def = hsim_world_def();
    HsimWorld *world = make_world(&def);
    HsimBikeDef bike = hsim_bike_def(HSIM_BIKE_RACER);
    bike.pose.position = (HsimVec3){10000, 10000, -10000};
    add_bike(world, &bike);
    bike.pose.position.z = nextafterf(-10000, -INFINITY);
    HsimError error;
    assert_int_equal(hsim_bike_add(world, &bike, &error), 0);
    assert_contains(error.message, "position.z: wanted a number from -10000 to 10000");
    hsim_world_destroy(world);
}

static void assert_track_refused(HsimTrackDef def, const char *message)
{
    CountingAllocator counter = {0};
    def.allocator = counting_allocator(&counter);
    HsimError error;
    assert_null(hsim_track_create(&def, &error));
    assert_contains(error.message, message);
    assert_in_range(counter.peak_bytes, 0, 16 * KB);
}

/* The lists are NULL, so the counts must be refused before any item is read. */
static void a_track_that_claims_too_much_takes_no_memory(void **state)
{
    (void)state;
    HsimTrackDef def;
#define CHECK_TRACK(member, value, message)                                                        \
    (def = hsim_track_def(), def.member = (value), assert_track_refused(def, message))
    CHECK_TRACK(laps, 1001, "laps: wanted a number from 1 to 1000, found 1001");
    CHECK_TRACK(line_count, 2000001, "line: wanted at most 2000000, found 2000001");
    CHECK_TRACK(pad_count, 10001, "pads: wanted at most 10000, found 10001");
    CHECK_TRACK(pickup_count, 100001, "pickups: wanted at most 100000, found 100001");
    CHECK_TRACK(sea.zone_count, 33, "sea.zones: wanted at most 32, found 33");
    CHECK_TRACK(sea.stamp_count, 33, "sea.stamps: wanted at most 32, found 33");
    CHECK_TRACK(sea.lap_weather_count, 1001, "lap_weather: wanted at most 1000, found 1001");
}

static void a_grid_past_10_km_is_refused_before_its_triangles_are_made(void **state)
{
    (void)state;
    static const float HEIGHTS[100 * 100];
    HsimTrackDef def = hsim_track_def();
    def.terrain_count = 1;
    def.terrains = &(HsimTerrain){HEIGHTS, 100, 100, .cell_x = 1, .cell_z = 102};
    assert_track_refused(def, "(rows - 1): wanted a number from -10000 to 10000, found 10098");
}

static void a_model_or_a_replay_past_1_gb_is_refused_unread(void **state)
{
    (void)state;
    static const char BYTE = 0;
    const size_t size = KB * KB * KB + 1;
    HsimError error;
    assert_null(hsim_replay_open(&BYTE, size, NULL, &error));
    assert_error(&error, HSIM_ERROR_LIMIT, "found 1073741825");
    HsimLoadOptions options = hsim_load_options();
    options.model = &BYTE;
    options.model_size = size;
    assert_null(try_parse("{'environmentGlb': 'bay.glb'}", &options, &error));
    assert_error(&error, HSIM_ERROR_LIMIT, "found 1073741825");
}

/* ---- Below the limits ---- */

/* Does a job of that size, and frees what it made. */
typedef void LimitJob(uint32_t size, HsimAllocator allocator);

static size_t peak_bytes(LimitJob *job, uint32_t size)
{
    CountingAllocator counter = {0};
    job(size, counting_allocator(&counter));
    assert_int_equal(counter.live, 0);
    return counter.peak_bytes;
}

/* A list that doubles may be caught just after it has. The lower bound proves that it is the job's
 * memory that was measured. */
static void assert_linear(LimitJob *job, uint32_t size)
{
    assert_between((double)peak_bytes(job, 10 * size) / (double)peak_bytes(job, size), 3, 15);
}

static void build(HsimTrackDef def, HsimAllocator allocator)
{
    def.allocator = allocator;
    hsim_track_destroy(make_track(&def));
}

static void build_triangles(uint32_t count, HsimAllocator allocator)
{
    const uint32_t columns = 51, rows = count / 100 + 1;
    float *heights = calloc((size_t)columns * rows, sizeof *heights);
    HsimTrackDef def = hsim_track_def();
    def.sea.shore = false; /* Its size is fixed. */
    def.terrains = &(HsimTerrain){heights, columns, rows, .cell_x = 2, .cell_z = 2};
    def.terrain_count = 1;
    build(def, allocator);
    free(heights);
}

static void build_line(uint32_t count, HsimAllocator allocator)
{
    HsimVec3 *line = calloc(count, sizeof *line);
    for (uint32_t i = 0; i < count; i++)
        line[i] = on_ring(i, count);
    HsimTrackDef def = hsim_track_def();
    def.line = line;
    def.line_count = count;
    def.gates = &(HsimGate){line[0], UNTURNED, 10, 6};
    def.gate_count = 1;
    build(def, allocator);
    free(line);
}

static void build_pads(uint32_t count, HsimAllocator allocator)
{
    HsimPad *pads = calloc(count, sizeof *pads);
    for (uint32_t i = 0; i < count; i++)
        pads[i] = (HsimPad){on_ring(i, count), UNTURNED, {1, 1, 1}, 2};
    HsimTrackDef def = hsim_track_def();
    def.pads = pads;
    def.pad_count = count;
    build(def, allocator);
    free(pads);
}

static void read_cues(uint32_t count, HsimAllocator allocator)
{
    char *text = calloc(count, sizeof "{\"tick\":4294967295},]");
    int length = 0;
    for (uint32_t i = 0; i < count; i++)
        length += sprintf(text + length, "%c{\"tick\":%u}", i ? ',' : '[', count - i);
    text[length++] = ']';
    HsimScriptOptions options = hsim_script_options();
    options.allocator = allocator;
    HsimScript *script = hsim_script_parse(text, (size_t)length, &options, NULL);
    assert_non_null(script);
    hsim_script_destroy(script);
    free(text);
}

static void record_and_verify(uint32_t ticks, HsimAllocator allocator)
{
    HsimWorldDef def = hsim_world_def();
    def.max_bikes = 1;
    HsimWorld *world = make_world(&def);
    HsimRecorderDef recording = hsim_recorder_def();
    recording.allocator = allocator;
    HsimRecorder *recorder = hsim_recorder_create(world, &recording, NULL);
    assert_ok(hsim_world_step(world, ticks));
    const Bytes file = recording_of(recorder);
    HsimReplay *replay = hsim_replay_open(file.data, file.size, &allocator, NULL);
    assert_verifies(replay);
    hsim_replay_destroy(replay);
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(world);
    free(file.data);
}

static void create_world(uint32_t bikes, HsimAllocator allocator)
{
    HsimWorldDef def = hsim_world_def();
    def.max_bikes = bikes;
    def.allocator = allocator;
    hsim_world_destroy(make_world(&def));
}

static void a_track_ten_times_as_large_takes_ten_times_the_memory(void **state)
{
    (void)state;
    assert_linear(build_triangles, 5000);
    assert_linear(build_line, 20000);
    assert_linear(build_pads, HSIM_MAX_PADS / 10);
}

static void so_do_ten_times_the_cues_the_recorded_ticks_or_the_bikes(void **state)
{
    (void)state;
    assert_linear(read_cues, 2000);
    assert_linear(record_and_verify, 5000);
    assert_linear(create_world, HSIM_MAX_BIKES / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_takes_its_limits_and_nothing_past_them),
        cmocka_unit_test(a_bike_may_stand_at_10_km_and_no_farther),
        cmocka_unit_test(a_track_that_claims_too_much_takes_no_memory),
        cmocka_unit_test(a_grid_past_10_km_is_refused_before_its_triangles_are_made),
        cmocka_unit_test(a_model_or_a_replay_past_1_gb_is_refused_unread),
        cmocka_unit_test(a_track_ten_times_as_large_takes_ten_times_the_memory),
        cmocka_unit_test(so_do_ten_times_the_cues_the_recorded_ticks_or_the_bikes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
