/* The parts of the runtime format's sea that its field tables cannot describe. */
#include "formats/runtime.h"

#include "formats/json_fields.h"
#include "math/precise.h"
#include "water/sea_def.h"

#define MAX_SEED 1e15

/* An angle of the sea, which a file gives in degrees. */
typedef struct SeaAngle {
    const char *member;
    double low_deg, high_deg;
} SeaAngle;

static const SeaAngle ANGLES[] = {{"bearing", -180.0, 180.0}, {"pinch_angle", 0.0, 90.0}};

static Json sea_member(Json root, const char *name)
{
    return hsim_json_member(root, &hsim_sea_fields, name);
}

/* Release 1.0.0 clamped an angle without first wrapping it. */
static void read_angles(Json root, HsimSeaDef *sea, bool as_v1)
{
    for (const SeaAngle *angle = ANGLES; angle < ANGLES + COUNT_OF(ANGLES); angle++) {
        const Json json = sea_member(root, angle->member);
        if (!json.item)
            continue;
        const double low = angle->low_deg, high = angle->high_deg;
        double degrees = hsim_json_any_number(json);
        if (as_v1) {
            degrees = degrees < low ? low : degrees > high ? high : degrees;
        } else {
            const double turns = round_d((degrees - 0.5 * (low + high)) / 360.0);
            degrees = hsim_json_clamp(json, degrees - 360.0 * turns, low, high);
        }
        const Field *field = hsim_fields_find(&hsim_sea_fields, angle->member);
        hsim_field_set(field->type, (uint8_t *)sea + field->offset, degrees * RADIANS_PER_DEGREE);
    }
}

static void read_spectrum(Json root, HsimSeaDef *sea)
{
    const Json json = hsim_json_get_path(root, "water.spectrum");
    if (!hsim_json_given(json))
        return;
    if (hsim_json_given(sea_member(root, "waves")))
        hsim_json_fail(hsim_json_get(root, "water"), HSIM_ERROR_BAD_TRACK,
                       "wanted waves or a spectrum, found both");
    HsimSpectrumDef spectrum = {0};
    hsim_json_read_member(json, &hsim_spectrum_fields, "preset", &spectrum);
    spectrum = hsim_spectrum_def(spectrum.preset);
    hsim_json_read_fields(json, &hsim_spectrum_fields, &spectrum);
    const Json seed = hsim_json_member(json, &hsim_spectrum_fields, "seed");
    spectrum.seed =
        (uint32_t)(int64_t)floor_d(hsim_json_number_or(seed, -MAX_SEED, MAX_SEED, spectrum.seed));
    if (json_ok(json))
        json.reader->status = hsim_sea_set_spectrum(sea, &spectrum, json.reader->error);
}

/* A period or a depth of 0 means that there are no sets, whatever the other keys hold. */
static void read_swell_sets(Json root, HsimSeaDef *sea)
{
    const Json period = sea_member(root, "set_period"), depth = sea_member(root, "set_depth");
    if (!period.owner)
        return;
    const double period_s = hsim_json_clamp(period, hsim_json_any_number(period), 0.0, ANY_NUMBER);
    if (hsim_json_clamp(depth, hsim_json_any_number(depth), 0.0, ANY_NUMBER) > 0.0 &&
        period_s > 0.0) {
        hsim_json_read_member(root, &hsim_sea_fields, "set_period", sea);
        hsim_json_read_member(root, &hsim_sea_fields, "set_depth", sea);
        hsim_json_read_member(root, &hsim_sea_fields, "set_phase", sea);
    }
}

static void read_tide_period(Json root, HsimSeaDef *sea)
{
    const Json period = sea_member(root, "tide_period");
    if (!period.owner)
        return;
    if (hsim_json_any_number(period) > 0.0) {
        hsim_json_read_member(root, &hsim_sea_fields, "tide_period", sea);
    } else {
        sea->tide_period = 1.0;
        hsim_json_note_clamped(period, sea->tide_period);
    }
}

/* The quaternion may have any length but zero. */
static double yaw_of(HsimQuat q)
{
    const double x = (double)q.x, y = (double)q.y, z = (double)q.z, w = (double)q.w;
    return hsim_atan2(2.0 * (x * z + y * w) + 0.0, (w * w + z * z) - (x * x + y * y));
}

static void read_zone(Json json, void *item)
{
    const FieldTable *table = &hsim_zone_fields;
    HsimWaveZone *zone = item;
    hsim_fields_set_defaults(table, zone);
    hsim_json_read_fields(json, table, zone);
    /* A zone has a full position and rotation, of which the sea uses x, z and the yaw. */
    hsim_json_read_struct(hsim_json_get(json, "position"), &hsim_position_fields, &(HsimVec3){0});
    const Json rotation = hsim_json_member(json, table, "yaw");
    if (rotation.item) {
        HsimQuat q;
        hsim_json_read_struct(rotation, &hsim_rotation_fields, &q);
        zone->yaw = yaw_of(q);
    }
    const Json period = hsim_json_member(json, table, "surge_period");
    const Json amplitude = hsim_json_member(json, table, "surge_amplitude");
    if (period.item || amplitude.item) { /* Either one needs the other. */
        hsim_json_positive(period, ANY_NUMBER);
        hsim_json_any_number(amplitude);
    }
    hsim_json_check_fields(json, table, zone);
}

void hsim_read_runtime_sea(Json root, HsimSeaDef *sea)
{
    read_angles(root, sea, false);
    read_spectrum(root, sea);
    read_swell_sets(root, sea);
    read_tide_period(root, sea);
    sea->zones = hsim_json_list(sea_member(root, "zones"), 0, HSIM_MAX_ZONES, sizeof *sea->zones,
                                read_zone, &sea->zone_count);
    hsim_json_check_fields(root, &hsim_sea_fields, sea);

    const Json shoal_surf = hsim_json_get_path(root, "water.look.shoalSurf");
    if (shoal_surf.item && hsim_json_any_number(shoal_surf) < 1.0)
        hsim_json_leave_out(shoal_surf, HSIM_ERROR_UNSUPPORTED, "a value below 1 is not simulated");
    else if (shoal_surf.item)
        hsim_json_clamp(shoal_surf, hsim_json_any_number(shoal_surf), 0.0, 1.0);
}

void hsim_read_sea_v1(Json root, HsimSeaDef *sea)
{
    read_angles(root, sea, true);
    sea->shore = true;
}
