#include "trace.h"

#include "text.h"

/* A tenth of a millimetre, and a two-hundredth of a degree. */
#define DECIMALS 4
/* Enough to give back the steps of 1/32000 in which intents move. */
#define INTENT_DECIMALS 5
#define MAX_COLUMNS 40

/* In the order of the three functions that write them. */
void trace_header(FILE *file)
{
    fputs("tick,time_s,bike,"
          "x_m,y_m,z_m,yaw_rad,pitch_rad,roll_rad,vx_m_s,vy_m_s,vz_m_s,speed_m_s,ride_height_m,"
          "meter,grounded,wet,submerged,boosting,drift_side,"
          "in_throttle,in_steer,in_pitch,in_brake,in_boost,in_drift,"
          "distance_m,lap,next_gate,place,rescues,finished\n",
          file);
}

static char *real_cell(char *at, double value, int decimals)
{
    at = put_rounded(at, value, decimals);
    *at = ',';
    return at + 1;
}

static char *whole_cell(char *at, uint64_t value)
{
    at = put_whole(at, value);
    *at = ',';
    return at + 1;
}

static char *state_cells(char *at, const HsimWorld *world, HsimBikeId bike)
{
    HsimBikeState state;
    hsim_bike_get_state(world, bike, &state);
    const float reals[] = {state.position.x, state.position.y, state.position.z, state.yaw,
                           state.pitch,      state.roll,       state.velocity.x, state.velocity.y,
                           state.velocity.z, state.speed,      state.gap,        state.meter};
    for (size_t i = 0; i < COUNT_OF(reals); i++)
        at = real_cell(at, (double)reals[i], DECIMALS);
    const bool flags[] = {state.grounded, state.wet, state.submerged, state.boosting};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        at = whole_cell(at, flags[i]);
    return real_cell(at, state.drift_side, 0);
}

static char *intent_cells(char *at, const HsimWorld *world, HsimBikeId bike)
{
    HsimControlIntent intent;
    hsim_bike_get_intent(world, bike, &intent);
    const float axes[] = {intent.throttle, intent.steer, intent.pitch, intent.brake};
    for (size_t i = 0; i < COUNT_OF(axes); i++)
        at = real_cell(at, (double)axes[i], INTENT_DECIMALS);
    return whole_cell(whole_cell(at, intent.boost), intent.drift);
}

static char *progress_cells(char *at, const HsimRaceProgress *progress)
{
    at = real_cell(at, progress->distance, DECIMALS);
    const uint32_t counts[] = {progress->lap, progress->next_gate, progress->place,
                               progress->rescues, progress->finished};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        at = whole_cell(at, counts[i]);
    return at;
}

void trace_tick(FILE *file, Heat *heat)
{
    heat_rank(heat);
    char row[MAX_COLUMNS * NUMBER_SIZE];
    char *const after_time = real_cell(whole_cell(row, heat->ticks), heat->race.time, DECIMALS);
    for (uint32_t i = 0; i < heat->entrant_count; i++) {
        const HsimBikeId bike = heat->entrants[i].id;
        char *at = whole_cell(after_time, i);
        at = state_cells(at, heat->world, bike);
        at = intent_cells(at, heat->world, bike);
        at = progress_cells(at, &heat->entrants[i].progress);
        at[-1] = '\n';
        fwrite(row, 1, (size_t)(at - row), file);
    }
}
