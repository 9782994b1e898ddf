/* Why four probes? Rides over ripples of several lengths, on one point and on footprints of several
 * sizes, and prints how hard the nose shakes. A footprint ignores what is shorter than itself and
 * still follows what is longer. */
#include <hoversim.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define PI 3.14159265358979323846
#define SPEED_M_S 5.0f
#define SETTLING_TICKS 300
#define MEASURED_TICKS 1200

static HsimError error;

static void require(bool ok)
{
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

/* One sine wave, met at 45 degrees off the bow, as steep at every length. */
static HsimTrack *make_ripples(double wavelength)
{
    HsimTrackDef def = hsim_track_def();
    def.sea.waves[0] = (HsimWave){.dir_x = 1.0,
                                  .amplitude = 0.03 * wavelength,
                                  .wavelength = wavelength,
                                  .speed = 1.25 * sqrt(wavelength)};
    def.sea.wave_count = 1;
    def.sea.bearing = -PI / 4.0;
    return hsim_track_create(&def, &error);
}

/* The root mean square of the pitch rate, in degrees a second. */
static double rms_pitch_rate(const HsimTrack *track, HsimFootprint footprint)
{
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    HsimWorld *world = hsim_world_create(&def, &error);
    require(world);
    HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    racer.footprint = footprint;
    const HsimBikeId bike = hsim_bike_add(world, &racer, &error);
    require(bike);

    HsimBikeState state = {0};
    double squares = 0.0;
    for (int32_t tick = -SETTLING_TICKS; tick < MEASURED_TICKS; tick++) {
        hsim_bike_set_velocity(world, bike, (HsimVec3){0.0f, state.velocity.y, SPEED_M_S}, NULL);
        hsim_world_step(world, 1);
        hsim_bike_get_state(world, bike, &state);
        if (tick >= 0)
            squares += pow(state.pitch_rate * 180.0 / PI, 2.0);
    }
    hsim_world_destroy(world);
    return sqrt(squares / MEASURED_TICKS);
}

int main(void)
{
    HsimFootprint footprints[] = {hsim_footprint(), hsim_footprint(), hsim_footprint(),
                                  hsim_footprint()};
    footprints[0].mode = HSIM_FOOTPRINT_CENTRE_ONLY;
    footprints[1].half_length /= 2.0f;
    footprints[3].half_length *= 2.0f;

    puts("Pitch chatter in degrees a second, by ripple length and by the hull's length");
    printf("%10s %12s %8s %8s %8s\n", "ripple", "centre only", "0.8 m", "1.6 m", "3.2 m");
    bool calmer = true;
    for (int32_t metres = 1; metres <= 32; metres *= 2) {
        HsimTrack *track = make_ripples(metres);
        require(track);
        double shaking[4];
        for (size_t i = 0; i < 4; i++)
            shaking[i] = rms_pitch_rate(track, footprints[i]);
        printf("%8d m %12.2f %8.2f %8.2f %8.2f\n", (int)metres, shaking[0], shaking[1], shaking[2],
               shaking[3]);
        if (metres <= 2)
            calmer &= shaking[2] < 0.5 * shaking[0];
        hsim_track_destroy(track);
    }
    return calmer ? EXIT_SUCCESS : EXIT_FAILURE;
}
