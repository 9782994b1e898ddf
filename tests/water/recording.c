#include "recording.h"

const cJSON *member(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

double number(const cJSON *object, const char *key)
{
    assert_non_null(member(object, key));
    return member(object, key)->valuedouble;
}

double cell(const cJSON *row, int column)
{
    return cJSON_GetArrayItem(row, column)->valuedouble;
}

static HsimSeaDef read_sea(const cJSON *file, const cJSON *sea)
{
    HsimSeaDef def = {
        .state = {4, 1, 1, (float)number(sea, "steepness")},
        .level = number(sea, "base_y"),
        .bearing = number(sea, "bearing_deg") * RADIANS_PER_DEGREE,
        .pinch_angle = number(sea, "pinch_deg") * RADIANS_PER_DEGREE,
        .time_scale = 1,
        .set_period = number(sea, "set_period_s"),
        .set_depth = number(sea, "set_depth"),
        .set_phase = number(sea, "set_phase"),
    };
    const cJSON *wave;
    cJSON_ArrayForEach (wave, member(member(file, "banks"), member(sea, "bank")->valuestring)) {
        def.waves[def.wave_count++] =
            (HsimWave){number(wave, "dir_x"),      number(wave, "dir_z"), number(wave, "amplitude"),
                       number(wave, "wavelength"), number(wave, "speed"), number(wave, "phase"),
                       number(wave, "q_base")};
    }
    return def;
}

void check_file(const char *name, CheckCase *check)
{
    char *text = read_file(data_path(name).text, NULL);
    cJSON *file = cJSON_Parse(text);
    size_t rows = 0;
    const cJSON *item;
    cJSON_ArrayForEach (item, member(file, "cases")) {
        const cJSON *sea = member(item, "sea");
        HsimSeaDef def = sea ? read_sea(file, sea) : (HsimSeaDef){0};
        rows += check(item, &def);
    }
    assert_true(rows > 300);
    cJSON_Delete(file);
    free(text);
}

void read_zones(const cJSON *item, HsimSeaDef *def, HsimWaveZone zones[HSIM_MAX_ZONES])
{
    const cJSON *zone;
    cJSON_ArrayForEach (zone, member(item, "zones")) {
        zones[def->zone_count++] = (HsimWaveZone){
            .x = number(zone, "x"),
            .z = number(zone, "z"),
            .yaw = -number(zone, "yaw_deg") * RADIANS_PER_DEGREE,
            .half_width = number(zone, "half_width"),
            .half_depth = number(zone, "half_depth"),
            .blend_radius = number(zone, "blend_radius"),
            .height_mult = number(zone, "height_mult"),
            .freq_mult = number(zone, "freq_mult"),
            .has_bearing = cJSON_IsNumber(member(zone, "direction_deg")),
            .bearing = number(zone, "direction_deg") * RADIANS_PER_DEGREE,
            .surge_period = number(zone, "surge_period_s"),
            .surge_amplitude = number(zone, "surge_amplitude"),
        };
    }
    def->zones = zones;
}

void read_stamps(const cJSON *item, HsimSeaDef *def, HsimWaveStamp stamps[HSIM_MAX_STAMPS])
{
    const cJSON *stamp;
    cJSON_ArrayForEach (stamp, member(item, "stamps")) {
        stamps[def->stamp_count++] = (HsimWaveStamp){
            number(stamp, "x0"),       number(stamp, "z0"),        number(stamp, "x1"),
            number(stamp, "z1"),       number(stamp, "amplitude"), number(stamp, "width"),
            number(stamp, "period_s"), number(stamp, "phase01"),   number(stamp, "speed"),
            number(stamp, "approach")};
    }
    def->stamps = stamps;
}

HsimFootprintQuery read_query(const cJSON *row)
{
    const double x = cell(row, 4), y = cell(row, 5), z = cell(row, 6), w = cell(row, 7);
    return (HsimFootprintQuery){
        .footprint = hsim_footprint(),
        .position = {(float)cell(row, 1), (float)cell(row, 2), (float)cell(row, 3)},
        .yaw = (float)atan2(2 * (x * z + y * w), 1 - 2 * (x * x + y * y)),
        .speed = (float)hypot(cell(row, 8), cell(row, 10)),
    };
}
