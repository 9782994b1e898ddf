#include "cli/run/trace.h"

#include <string.h>

#include "base/number_text.h"

/* This resolves 0.1 mm and 0.005 degrees. */
#define DECIMALS 4
/* Intents move in steps of 1/32000, which five decimals tell apart. */
#define INTENT_DECIMALS 5
#define MAX_COLUMNS 40

/* A bit for each kind of event. */
typedef uint64_t EventSet;
_Static_assert(HSIM_EVENT_KIND_COUNT <= 64, "an EventSet has too few bits");

/* The columns are in the order in which trace_tick() writes them. */
void trace_header(FILE *file)
{
    fputs("tick,time_s,bike,"
          "x_m,y_m,z_m,yaw_rad,pitch_rad,roll_rad,vx_m_s,vy_m_s,vz_m_s,speed_m_s,ride_height_m,"
          "meter,grounded,wet,submerged,boosting,drift_side,"
          "in_throttle,in_steer,in_pitch,in_brake,in_boost,in_drift,"
          "distance_m,lap,next_gate,place,rescues,finished,"
          "bike_id,bike_time_s,burst_multiplier,burst_time_s,drift_charge_rad,drift_tier,events\n",
          file);
}

static char *end_cell(char *at)
{
    *at = ',';
    return at + 1;
}

static char *number_cell(char *at, double value, int decimals)
{
    return end_cell(hsim_put_rounded(at, value, decimals));
}

static char *integer_cell(char *at, uint64_t value)
{
    return end_cell(hsim_put_uint(at, value));
}

static char *state_cells(char *at, const HsimBikeState *state)
{
    const float numbers[] = {state->position.x, state->position.y, state->position.z,
                             state->yaw,        state->pitch,      state->roll,
                             state->velocity.x, state->velocity.y, state->velocity.z,
                             state->speed,      state->gap,        state->meter};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        at = number_cell(at, (double)numbers[i], DECIMALS);
    const bool flags[] = {state->grounded, state->wet, state->submerged, state->boosting};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        at = integer_cell(at, flags[i]);
    return number_cell(at, state->drift_side, 0);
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

/* The cells are empty for a bike that is not in a race. */
static char *progress_cells(char *at, const BikeLog *bike)
{
    const HsimRaceProgress *progress = &bike->progress;
    const uint32_t counts[] = {progress->lap, progress->next_gate, progress->place,
                               progress->rescues, progress->finished};
    at = bike->is_entrant ? number_cell(at, progress->distance, DECIMALS) : end_cell(at);
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        at = bike->is_entrant ? integer_cell(at, counts[i]) : end_cell(at);
    at = integer_cell(at, bike->id);
    return bike->is_entrant ? number_cell(at, progress->time, DECIMALS) : end_cell(at);
}

static char *boost_cells(char *at, const HsimBikeState *state)
{
    const float numbers[] = {state->burst_multiplier, state->burst_time, state->drift_charge};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        at = number_cell(at, (double)numbers[i], DECIMALS);
    return integer_cell(at, state->drift_tier);
}

/* Marks each event in the sets of the slots that it names. Returns those that name no bike. */
static EventSet sort_events(const HsimWorld *world, EventSet *by_slot)
{
    EventSet common = 0;
    const HsimEvents events = hsim_world_events(world);
    for (const HsimEvent *event = events.items; event < events.items + events.count; event++) {
        const EventSet kind = (EventSet)1 << event->kind;
        *(event->bike ? &by_slot[hsim_bike_slot(event->bike)] : &common) |= kind;
        if (event->other)
            by_slot[hsim_bike_slot(event->other)] |= kind;
    }
    return common;
}

/* The names hold only letters and underscores, so the cell needs no quotes. */
static void write_events(FILE *file, EventSet events)
{
    for (HsimEventKind kind = 0; events != 0; kind++, events >>= 1)
        if (events & 1)
            fprintf(file, "%s%s", hsim_event_name(kind), events > 1 ? " " : "");
    fputc('\n', file);
}

void trace_tick(FILE *file, const RaceLog *log, const HsimWorld *world, uint64_t tick)
{
    EventSet events[HSIM_MAX_BIKES];
    memset(events, 0, log->def.max_bikes * sizeof *events);
    const EventSet common_events = sort_events(world, events);
    const double time_s =
        log->race.phase == HSIM_RACE_NONE ? (double)tick / log->def.tick_rate : log->race.time;
    char row[MAX_COLUMNS * NUMBER_TEXT_SIZE];
    char *const after_time = number_cell(integer_cell(row, tick), time_s, DECIMALS);
    for (uint32_t slot = 0; slot < log->def.max_bikes; slot++) {
        const BikeLog *bike = &log->bikes[slot];
        if (!bike->is_present)
            continue;
        char *at = integer_cell(after_time, slot);
        at = state_cells(at, &bike->state);
        at = intent_cells(at, world, bike->id);
        at = progress_cells(at, bike);
        at = boost_cells(at, &bike->state);
        fwrite(row, 1, (size_t)(at - row), file);
        write_events(file, events[slot] | common_events);
    }
}
