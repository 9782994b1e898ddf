/* The whole surface: tide, zones, shoaling and surf, stamps, rings and wakes on top of the bank. */
#include "probes.h"
#include "reference.h"
#include "wakes.h"
#include "waves.h"

#define SHOALING_DEPTH_M 14.0
#define SURF_DEPTH_M 4.5
#define STAMP_END_FADE_M 6.0
#define RING_LIFE_S 3.5
#define DIFFERENCE_STEP_M 1e-4
/* Long enough to outweigh the rounding of a clock that has run for years. */
#define DIFFERENCE_STEP_S 5e-4

/* The bit of water that is at a point now. */
typedef struct RefParticle {
    double rest_x, rest_z, height;
} RefParticle;

static double water_time(const RefSea *sea)
{
    return sea->seconds * sea->def->time_scale;
}

static double tide(const RefSea *sea)
{
    const HsimSeaDef *def = sea->def;
    const double period = def->tide_period > 0 ? def->tide_period : 1;
    return def->tide_amplitude * sin(TURN * (sea->seconds / period + def->tide_phase));
}

static RefShoreSample bed_at(const RefSea *sea, double x, double z)
{
    if (!sea->shore) {
        return (RefShoreSample){.depth = INFINITY};
    }
    RefShoreSample bed = ref_shore_sample(sea->shore, x, z);
    bed.depth += tide(sea);
    return bed;
}

static double swell_size(const RefSea *sea)
{
    const HsimSeaDef *def = sea->def;
    double size = 0;
    for (size_t w = 0; w < def->wave_count; w++) {
        if (def->waves[w].wavelength >= SWELL_WAVELENGTH_M) {
            size += fabs(live_amplitude(def, &def->waves[w]));
        }
    }
    return size * set_gain(def, water_time(sea));
}

static double shoaling(const RefSea *sea, double depth)
{
    if (depth >= SHOALING_DEPTH_M) {
        return 1;
    }
    if (depth <= 0) {
        return 0;
    }
    const double growth = within(pow(SHOALING_DEPTH_M / depth, 0.25), 1, 1.3);
    /* However large the swell, the factor reaches 1 where shoaling ends, so there is no step. */
    const double breaking = fmax(0.78 / fmax(swell_size(sea), 0.2), 1 / SHOALING_DEPTH_M);
    return fmin(growth, breaking * depth);
}

static double surf(const RefSea *sea, RefShoreSample bed)
{
    if (bed.depth <= 0 || bed.depth >= SURF_DEPTH_M) {
        return 0;
    }
    const double drive = within(swell_size(sea) / 2.72, 0.35, 1.6);
    const double amplitude = fmin(0.7 * drive, 0.5 * bed.depth) *
                             (1 - ease(0, SURF_DEPTH_M, bed.depth)) * sea->def->shore_strength;
    const double phase = TURN / 9 * (bed.distance + 3.5 * water_time(sea));
    return amplitude * (sin(phase) + 0.26 * sin(2 * phase));
}

static RefParticle particle_at(const RefSea *sea, const RefBankTuning *tuning, double x, double z)
{
    RefBank bank;
    RefParticle particle = {0};
    tune_bank(&bank, sea->def, tuning, water_time(sea));
    bank.steps -= sea->three_steps && bank.steps > 0;
    find_rest_points(&bank, &x, &z, &particle.rest_x, &particle.rest_z, 1);
    add_waves(&bank, &particle.rest_x, &particle.rest_z, &particle.height, 1);
    return particle;
}

static double zone_weight(const HsimWaveZone *zone, double x, double z)
{
    const double abeam = (x - zone->x) * cos(zone->yaw) - (z - zone->z) * sin(zone->yaw);
    const double ahead = (x - zone->x) * sin(zone->yaw) + (z - zone->z) * cos(zone->yaw);
    const double outside =
        hypot(fmax(fabs(abeam) - zone->half_width, 0), fmax(fabs(ahead) - zone->half_depth, 0));
    return outside > 0 ? ease(zone->blend_radius, 0, outside) : 1;
}

/* The rest point is cross-faded with the height, so stamps and rings have no step at a border. */
static RefParticle blend_zones(const RefSea *sea, double shoal, double x, double z)
{
    const HsimSeaDef *def = sea->def;
    RefParticle blend = particle_at(sea, &(RefBankTuning){1, 1, def->bearing, shoal}, x, z);
    double surge = 0;
    for (size_t i = 0; i < def->zone_count; i++) {
        const HsimWaveZone *zone = &def->zones[i];
        const double weight = zone_weight(zone, x, z);
        if (weight <= 0) {
            continue;
        }
        const RefBankTuning tuning = {zone->height_mult, zone->freq_mult,
                                      zone->has_bearing ? zone->bearing : def->bearing, shoal};
        const RefParticle own = particle_at(sea, &tuning, x, z);
        blend.rest_x = between(blend.rest_x, own.rest_x, weight);
        blend.rest_z = between(blend.rest_z, own.rest_z, weight);
        blend.height = between(blend.height, own.height, weight);
        if (zone->surge_period > 0) {
            surge += weight * zone->surge_amplitude *
                     fmax(0, sin(TURN * water_time(sea) / zone->surge_period));
        }
    }
    blend.height += surge;
    return blend;
}

static double ridge(double widths)
{
    return fabs(widths) > 6 ? 0 : 1 / (cosh(widths) * cosh(widths));
}

static double stamp_height(const RefSea *sea, const HsimWaveStamp *stamp, double x, double z)
{
    const double travel = stamp->speed * stamp->period;
    const double run_up = fmin(stamp->approach, travel / 1.6);
    const double run_out = 0.6 * run_up;
    const double cycles = water_time(sea) / stamp->period + stamp->phase;
    const double crest = -run_up + (cycles - floor(cycles)) * travel;
    const double life =
        ease(-run_up, -0.55 * run_up, crest) * (1 - ease(0.25 * run_out, run_out, crest));

    const double length = hypot(stamp->x1 - stamp->x0, stamp->z1 - stamp->z0);
    const double unit_x = (stamp->x1 - stamp->x0) / length;
    const double unit_z = (stamp->z1 - stamp->z0) / length;
    const double along = (x - stamp->x0) * unit_x + (z - stamp->z0) * unit_z;
    const double across = (z - stamp->z0) * unit_x - (x - stamp->x0) * unit_z;
    const double ends =
        ease(0, STAMP_END_FADE_M, along) * (1 - ease(length - STAMP_END_FADE_M, length, along));

    const double amplitude = fmin(stamp->amplitude, 0.6 * fmax(bed_at(sea, x, z).depth, 0));
    return amplitude * ends * life * ridge((across - crest) / stamp->width);
}

/* `later` is in water seconds. */
static double ring_height(const RefRing *ring, double later, double x, double z)
{
    const double age = ring->age + later;
    if (age <= 0 || age >= RING_LIFE_S) {
        return 0;
    }
    const double radius = 7 * age;
    const double life = 1 - age / RING_LIFE_S;
    return ring->amplitude * ease(0, 0.25, age) * life * life / sqrt(1 + radius) *
           ridge((hypot(x - ring->x, z - ring->z) - radius) / 2.2);
}

/* `wakes` is the sum of the wakes, and `later` is in simulated seconds. */
static double height_with(const RefSea *now, double wakes, double later, double x, double z)
{
    const HsimSeaDef *def = now->def;
    RefSea sea = *now;
    sea.seconds += later;
    const RefShoreSample bed = bed_at(&sea, x, z);
    const RefParticle water = blend_zones(&sea, shoaling(&sea, bed.depth), x, z);
    double height = def->level + tide(&sea) + water.height + surf(&sea, bed);
    for (size_t i = 0; i < def->stamp_count; i++) {
        height += stamp_height(&sea, &def->stamps[i], water.rest_x, water.rest_z);
    }
    double rings = 0;
    for (size_t i = 0; i < sea.ring_count; i++) {
        rings += def->ring_strength *
                 ring_height(&sea.rings[i], later * def->time_scale, water.rest_x, water.rest_z);
    }
    return height + cap_sum(rings + wakes) * ease(0, 1.5, bed.depth);
}

double ref_height(const RefSea *sea, double x, double z)
{
    double wakes = 0;
    for (size_t i = 0; i < sea->trail_count; i++) {
        const HsimTrail *trail = &sea->trails[i];
        wakes += ref_wake_height(trail, water_time(sea), x, z, trail == sea->own_trail);
    }
    return height_with(sea, wakes, 0, x, z);
}

RefSample ref_sample(const RefSea *sea, double x, double z)
{
    const double step = DIFFERENCE_STEP_M;
    const double wait = DIFFERENCE_STEP_S;
    RefSample sample = {
        .height = ref_height(sea, x, z),
        .slope_x = (ref_height(sea, x + step, z) - ref_height(sea, x - step, z)) / (2 * step),
        .slope_z = (ref_height(sea, x, z + step) - ref_height(sea, x, z - step)) / (2 * step),
        .rate = (height_with(sea, 0, wait, x, z) - height_with(sea, 0, -wait, x, z)) / (2 * wait),
    };
    sample.normal_y = 1 / hypot(1, hypot(sample.slope_x, sample.slope_z));
    sample.normal_x = -sample.slope_x * sample.normal_y;
    sample.normal_z = -sample.slope_z * sample.normal_y;
    return sample;
}

RefFootprint ref_footprint(const RefSea *sea, const HsimFootprintQuery *query)
{
    double x[HSIM_PROBE_COUNT], z[HSIM_PROBE_COUNT], height[HSIM_PROBE_COUNT];
    place_probes(query, x, z);
    for (size_t probe = 0; probe < HSIM_PROBE_COUNT; probe++) {
        height[probe] = ref_height(sea, x[probe], z[probe]);
    }
    return read_probes(query, height);
}

double ref_ring_amplitude(double impact)
{
    return within(0.06 * (impact - 3), 0, 0.45);
}
