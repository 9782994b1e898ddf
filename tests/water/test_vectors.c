/* The library is held to the recorded heights, within a millimetre. */
#include "recording.h"
#include "water/water_fixture.h"

/* Rows have a tick, x, z, and from `column` on what is wanted there. */
static size_t check_rows(const cJSON *item, const HsimSeaDef *def, int column)
{
    HsimTrack *track = sea_track(def, NULL);
    size_t rows = 0;
    const cJSON *row;
    cJSON_ArrayForEach (row, member(item, "samples")) {
        if (def->zone_count > 0 && cell(row, 3) > 1)
            continue; /* The recording blends zones by another rule. */
        HsimWorld *world = world_at(track, (uint64_t)cell(row, 0));
        const HsimWaterSample s = water_at(world, (float)cell(row, 1), (float)cell(row, 2));
        const float found[] = {s.height, s.normal.x, s.normal.y, s.normal.z, s.rate};
        for (int i = column; i < cJSON_GetArraySize(row); i++)
            assert_near(found[i - column], cell(row, i), MILLIMETRE);
        hsim_world_destroy(world);
        rows++;
    }
    hsim_track_destroy(track);
    return rows;
}

static size_t check_waves(const cJSON *item, HsimSeaDef *def)
{
    return check_rows(item, def, 3);
}

static size_t check_zones(const cJSON *item, HsimSeaDef *def)
{
    HsimWaveZone zones[HSIM_MAX_ZONES];
    read_zones(item, def, zones);
    return check_rows(item, def, 4);
}

static size_t check_stamps(const cJSON *item, HsimSeaDef *def)
{
    HsimWaveStamp stamps[HSIM_MAX_STAMPS];
    read_stamps(item, def, stamps);
    return check_rows(item, def, 3);
}

/* Rows end with the four outer heights, the reach and the forward slope. */
static size_t check_footprints(const cJSON *item, HsimSeaDef *def)
{
    HsimTrack *track = sea_track(def, NULL);
    size_t rows = 0;
    for (const cJSON *row = member(item, "samples")->child; row; row = row->next, rows++) {
        HsimWorld *world = world_at(track, (uint64_t)cell(row, 0));
        const HsimFootprintQuery query = read_query(row);
        HsimFootprintSample read;
        assert_ok(hsim_footprint_samples(world, &query, &read, 1, NULL));
        for (int probe = HSIM_PROBE_BOW; probe < HSIM_PROBE_COUNT; probe++)
            assert_near(read.probes[probe].height, cell(row, 10 + probe), MILLIMETRE);
        assert_near(read.reach, cell(row, 15), MILLIMETRE);
        assert_near(read.slope_forward, cell(row, 16), MILLIMETRE / (2 * cell(row, 15)));
        hsim_world_destroy(world);
    }
    hsim_track_destroy(track);
    return rows;
}

/* Returns false if a ring is still growing in, which the recording's do not. */
static bool splash_until(WaterFixture *fixture, const cJSON *spawn, double tick)
{
    fixture->splashes = (Splashes){0};
    fixture->tick = (uint64_t)fmin(cell(spawn, 0), tick);
    double newest = -INFINITY;
    for (;; water_fixture_tick(fixture)) {
        for (; spawn && cell(spawn, 0) == (double)fixture->tick; spawn = spawn->next) {
            if (hsim_splashes_add(&fixture->splashes, fixture->water, NO_OWNER,
                                  (float)cell(spawn, 1), (float)cell(spawn, 2),
                                  (float)cell(spawn, 3)))
                newest = cell(spawn, 0);
        }
        if ((double)fixture->tick == tick)
            return tick - newest >= 0.25 * TICKS_PER_S;
    }
}

static size_t check_rings(const cJSON *item, HsimSeaDef *def)
{
    def->ring_strength = number(item, "strength");
    WaterFixture fixture = water_fixture_open(def, NULL, HSIM_SIMD_WIDEST);
    size_t rows = 0;
    const cJSON *row;
    cJSON_ArrayForEach (row, member(item, "samples")) {
        if (!splash_until(&fixture, member(item, "spawns")->child, cell(row, 0)))
            continue;
        const RefSea calm = {.def = def, .seconds = cell(row, 0) / TICKS_PER_S};
        if (cell(row, 3) - ref_height(&calm, cell(row, 1), cell(row, 2)) > UNCAPPED_RINGS_M)
            continue;
        water_fixture_refresh(&fixture);
        assert_near(
            water_fixture_height(&fixture, (float)cell(row, 1), (float)cell(row, 2), NO_OWNER),
            cell(row, 3), MILLIMETRE);
        rows++;
    }
    water_fixture_close(&fixture);
    return rows;
}

static void waves_zones_and_stamps_match_the_recording(void **state)
{
    (void)state;
    check_file("vectors/waves.json", check_waves);
    check_file("vectors/zones.json", check_zones);
    check_file("vectors/stamps.json", check_stamps);
}

static void rings_match_the_recording(void **state)
{
    (void)state;
    check_file("vectors/splash.json", check_rings);
}

static void footprints_match_the_recording(void **state)
{
    (void)state;
    check_file("vectors/footprint.json", check_footprints);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waves_zones_and_stamps_match_the_recording),
        cmocka_unit_test(rings_match_the_recording),
        cmocka_unit_test(footprints_match_the_recording),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
