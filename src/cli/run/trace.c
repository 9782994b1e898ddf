#include "cli/run/trace.h"

#include "base/number_text.h"

/* This resolves 0.1 mm and 0.005 degrees. */
#define DECIMALS 4
/* Intents move in steps of 1/32000, which five decimals tell apart. */
#define INTENT_DECIMALS 5
#define MAX_COLUMNS 40

/* The columns are in the order in which trace_tick() writes them. */
void trace_header(FILE *file)
{
    fputs("tick,time_s,bike,"
          "x_m,y_m,z_m,yaw_rad,pitch_rad,roll_rad,vx_m_s,vy_m_s,vz_m_s,speed_m_s,ride_height_m,"
          "meter,grounded,wet,submerged,boosting,drift_side,"
          "in_throttle,in_steer,in_pitch,in_brake,in_boost,in_drift,"
          "distance_m,lap,next_gate,place,rescues,finished\n",
          file);
}

static char *number_cell(char *at, double value, int decimals)
{
    at = hsim_put_rounded(at, value, decimals);
    *at = ',';
    return at + 1;
}

static char *integer_cell(char *at, uint64_t value)
{
    at = hsim_put_uint(at, value);
    *at = ',';
    return at + 1;
}

static char *state_cells(char *at, const HsimWorld *world, HsimBikeId bike)
{
    HsimBikeState state;
    hsim_bike_get_state(world, bike, &state);
    const float numbers[] = {state.position.x, state.position.y, state.position.z, state.yaw,
                             state.pitch,      state.roll,       state.velocity.x, state.velocity.y,
                             state.velocity.z, state.speed,      state.gap,        state.meter};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        at = number_cell(at, (double)numbers[i], DECIMALS);
    const bool flags[] = {state.grounded, state.wet, state.submerged, state.boosting};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        at = integer_cell(at, flags[i]);
    return number_cell(at, state.drift_side, 0);
}

static char *intent_cells(char *at, const HsimWorld *world, HsimBikeId bike)
{
    HsimControlIntent intent;
    hsim_bike_get_intent(world, bike, &intent);
    const float axes[] = {intent.throttle, intent.steer, intent.pitch, intent.brake};
    for (size_t i = 0; i < COUNT_OF(axes); i++)
        at = number_cell(at, (double)axes[i], INTENT_DECIMALS);
    return integer_cell(integer_cell(at, intent.boost), intent.drift);
}

static char *progress_cells(char *at, const HsimRaceProgress *progress)
{
    at = number_cell(at, progress->distance, DECIMALS);
    const uint32_t counts[] = {progress->lap, progress->next_gate, progress->place,
                               progress->rescues, progress->finished};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        at = integer_cell(at, counts[i]);
    return at;
}

void trace_tick(FILE *file, RaceRun *run)
{
    race_run_rank(run);
    char row[MAX_COLUMNS * NUMBER_TEXT_SIZE];
    char *const after_time = number_cell(integer_cell(row, run->ticks), run->race.time, DECIMALS);
    for (uint32_t i = 0; i < run->entry_count; i++) {
        const HsimBikeId bike = run->entries[i].id;
        char *at = integer_cell(after_time, i);
        at = state_cells(at, run->world, bike);
        at = intent_cells(at, run->world, bike);
        at = progress_cells(at, &run->entries[i].progress);
        at[-1] = '\n';
        fwrite(row, 1, (size_t)(at - row), file);
    }
}
