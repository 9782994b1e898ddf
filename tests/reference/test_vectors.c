/* The oracle is held to heights that were recorded from another implementation. */
#include "water/recording.h"

#define TICK_RATE 60.0
/* The files have seven digits. */
#define BAND 1e-5

static RefSample sample_row(const HsimSeaDef *def, const cJSON *row)
{
    const RefSea sea = {.def = def, .seconds = cell(row, 0) / TICK_RATE};
    return ref_sample(&sea, cell(row, 1), cell(row, 2));
}

static size_t check_waves(const cJSON *item, HsimSeaDef *def)
{
    size_t rows = 0;
    const cJSON *row;
    cJSON_ArrayForEach (row, member(item, "samples")) {
        const RefSample sample = sample_row(def, row);
        const double found[] = {sample.height, sample.normal_x, sample.normal_y, sample.normal_z,
                                sample.rate};
        for (int column = 3; column < cJSON_GetArraySize(row); column++) {
            assert_near(found[column - 3], cell(row, column), BAND);
        }
        rows++;
    }
    return rows;
}

/* The recording turns a zone the other way, and blends zones by another rule. */
static size_t check_zones(const cJSON *item, HsimSeaDef *def)
{
    HsimWaveZone zones[HSIM_MAX_ZONES];
    HsimSeaDef zoned = *def;
    read_zones(item, &zoned, zones);

    size_t rows = 0;
    const cJSON *row;
    cJSON_ArrayForEach (row, member(item, "samples")) {
        const bool blended = cell(row, 3) > 1;
        if (!blended) {
            assert_near(sample_row(&zoned, row).height, cell(row, 4), BAND);
            rows++;
        }
    }
    return rows;
}

static size_t check_stamps(const cJSON *item, HsimSeaDef *def)
{
    HsimWaveStamp stamps[HSIM_MAX_STAMPS];
    HsimSeaDef stamped = *def;
    read_stamps(item, &stamped, stamps);
    return check_waves(item, &stamped);
}

/* Returns false if a ring is still growing in, which the recording's do not. */
static bool spawn_rings(const cJSON *spawns, double tick, RefRing *rings)
{
    size_t born = 0;
    bool grown = true;
    const cJSON *spawn;
    cJSON_ArrayForEach (spawn, spawns) {
        const RefRing ring = {cell(spawn, 1), cell(spawn, 2), ref_ring_amplitude(cell(spawn, 3)),
                              (tick - cell(spawn, 0)) / TICK_RATE};
        if (ring.age >= 0 && ring.amplitude > 0) {
            rings[born++ % HSIM_MAX_RINGS] = ring;
            grown = ring.age >= 0.25;
        }
    }
    return grown;
}

static size_t check_rings(const cJSON *item, HsimSeaDef *def)
{
    def->ring_strength = number(item, "strength");
    size_t rows = 0;
    const cJSON *row;
    cJSON_ArrayForEach (row, member(item, "samples")) {
        RefRing rings[HSIM_MAX_RINGS] = {{0}};
        if (spawn_rings(member(item, "spawns"), cell(row, 0), rings)) {
            const RefSea sea = {def, cell(row, 0) / TICK_RATE, .rings = rings,
                                .ring_count = HSIM_MAX_RINGS};
            const RefSea calm = {.def = def, .seconds = sea.seconds};
            if (cell(row, 3) - ref_height(&calm, cell(row, 1), cell(row, 2)) > UNCAPPED_RINGS_M)
                continue;
            assert_near(ref_height(&sea, cell(row, 1), cell(row, 2)), cell(row, 3), BAND);
            rows++;
        }
    }
    return rows;
}

static size_t check_footprints(const cJSON *item, HsimSeaDef *def)
{
    size_t rows = 0;
    const cJSON *row;
    cJSON_ArrayForEach (row, member(item, "samples")) {
        const HsimFootprintQuery query = read_query(row);
        const RefFootprint read =
            ref_footprint(&(RefSea){.def = def, .seconds = cell(row, 0) / TICK_RATE}, &query);
        for (int probe = HSIM_PROBE_BOW; probe < HSIM_PROBE_COUNT; probe++) {
            assert_near(read.heights[probe], cell(row, 10 + probe), BAND);
        }
        assert_near(read.reach, cell(row, 15), BAND);
        assert_near(read.slope_forward, cell(row, 16), BAND);
        rows++;
    }
    return rows;
}

static void waves_match_the_recording(void **state)
{
    (void)state;
    check_file("vectors/waves.json", check_waves);
}

static void zones_match_the_recording(void **state)
{
    (void)state;
    check_file("vectors/zones.json", check_zones);
}

static void stamps_match_the_recording(void **state)
{
    (void)state;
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
        cmocka_unit_test(waves_match_the_recording),
        cmocka_unit_test(zones_match_the_recording),
        cmocka_unit_test(stamps_match_the_recording),
        cmocka_unit_test(rings_match_the_recording),
        cmocka_unit_test(footprints_match_the_recording),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
