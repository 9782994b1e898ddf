#include "heat.h"

#include <stdlib.h>

#define MIN_TIME_LIMIT_S 0.001
#define MAX_TIME_LIMIT_S 1e6

HeatPlan default_heat_plan(void)
{
    return (HeatPlan){
        .setting = default_setting(), .bikes = hsim_world_def().max_bikes, .ticks = HSIM_MAX_TICK};
}

void add_heat_options(Options *options, HeatPlan *plan)
{
    add_whole(options, "bikes", &plan->bikes, 1, HSIM_MAX_BIKES, "1 to 256 (default: 8)");
    add_whole(options, "laps", &plan->laps, 1, HSIM_MAX_LAPS, "1 to 1000 (default: the track's)");
    add_whole(options, "ticks", &plan->ticks, 0, HSIM_MAX_TICK,
              "stop after N ticks at most, counting the countdown");
    add_real(options, "time-limit", "S", &plan->time_limit, MIN_TIME_LIMIT_S, MAX_TIME_LIMIT_S,
             "end a race S seconds after the start signal (default: ample time for the distance)");
    add_tick_rate_option(options, &plan->setting);
    add_flag(options, "rubber-band", &plan->rubber_band,
             "have the AI hurry when behind and ease when ahead");
    add_flag(options, "no-rescue", &plan->no_rescue, "leave wedged and lost bikes where they are");
    add_flag(options, "no-wakes", &plan->no_wakes, "let bikes leave the water undisturbed");
    add_flag(options, "no-contacts", &plan->no_contacts, "let bikes pass through each other");
    add_simd_option(options, &plan->setting.simd);
}

const char *class_name(uint32_t index)
{
    return hsim_bike_class_name((HsimBikeClass)index);
}

const char *level_name(uint32_t index)
{
    return hsim_ai_level_name((HsimAiLevel)index);
}

static uint32_t choice_for(const Choices *choices, uint32_t bike, uint32_t fallback)
{
    return choices->count ? choices->items[bike % choices->count] : fallback;
}

static Entrant enter_bike(const Heat *heat, uint32_t index)
{
    Entrant entrant = {
        .bike_class = (HsimBikeClass)choice_for(&heat->plan.classes, index, DEFAULT_CLASS),
        .level = (HsimAiLevel)choice_for(&heat->plan.levels, index, DEFAULT_LEVEL),
    };
    HsimBikeDef def = hsim_bike_def(entrant.bike_class);
    def.tags |= HSIM_TAG_AI;
    def.ai_level = entrant.level;
    HsimError error;
    entrant.id = hsim_bike_add(heat->world, &def, &error);
    if (!entrant.id)
        fail("%s", error.message);
    return entrant;
}

static void start_race(Heat *heat)
{
    HsimRaceDef def = hsim_race_def();
    def.laps = (uint32_t)heat->plan.laps;
    def.time_limit = (float)heat->plan.time_limit;
    def.rescue = !heat->plan.no_rescue;
    def.rubber_band = heat->plan.rubber_band;
    HsimError error;
    if (hsim_race_start(heat->world, &def, &error) != HSIM_OK)
        fail("%s: %s", heat->plan.track_name, error.message);
    hsim_race_get_state(heat->world, &heat->race);
}

Heat *heat_create(const HeatPlan *plan)
{
    Heat *heat = allocate(1, sizeof *heat);
    heat->plan = *plan;
    heat->entrant_count = (uint32_t)plan->bikes;

    HsimWorldDef def = hsim_world_def();
    def.max_bikes = heat->entrant_count;
    def.wakes = !plan->no_wakes;
    def.bike_contacts = !plan->no_contacts;
    heat->world = create_world(&plan->setting, def);
    HsimSeaState sea;
    hsim_world_get_sea_state(heat->world, &sea);
    heat->beaufort = sea.beaufort;

    heat->entrants = allocate(heat->entrant_count, sizeof *heat->entrants);
    for (uint32_t i = 0; i < heat->entrant_count; i++)
        heat->entrants[i] = enter_bike(heat, i);
    start_race(heat);
    for (uint32_t i = 0; i < heat->entrant_count; i++)
        heat->entrants[i].laps_s = allocate(heat->race.laps, sizeof(double));
    return heat;
}

bool heat_is_over(const Heat *heat)
{
    return heat->ticks == heat->plan.ticks || !hsim_race_in_progress(heat->world);
}

static Entrant *find_entrant(const Heat *heat, HsimBikeId id)
{
    Entrant *entrant = heat->entrants;
    while (entrant->id != id)
        entrant++;
    return entrant;
}

static void note_lap(const Heat *heat, const HsimEvent *lap)
{
    Entrant *entrant = find_entrant(heat, lap->bike);
    if (entrant->lap_count == 0)
        entrant->first_lap_end_s = heat->race.time;
    if (entrant->lap_count < heat->race.laps)
        entrant->laps_s[entrant->lap_count++] = lap->value;
}

void heat_step(Heat *heat)
{
    hsim_world_step(heat->world, 1);
    heat->ticks++;
    hsim_race_get_state(heat->world, &heat->race);
    const HsimEvents events = hsim_world_events(heat->world);
    for (uint32_t i = 0; i < events.count; i++)
        if (events.items[i].kind == HSIM_EVENT_LAP)
            note_lap(heat, &events.items[i]);
}

/* Asking for each bike's progress would rank the whole field each time. */
void heat_rank(Heat *heat)
{
    HsimRaceProgress standings[HSIM_MAX_BIKES];
    const uint32_t count = hsim_race_standings(heat->world, standings, HSIM_MAX_BIKES);
    for (uint32_t i = 0; i < count; i++)
        find_entrant(heat, standings[i].bike)->progress = standings[i];
}

void heat_end(Heat *heat)
{
    heat->hash = hsim_world_hash(heat->world);
    heat_rank(heat);
    for (uint32_t i = 0; i < heat->entrant_count; i++) {
        HsimBikeState state;
        hsim_bike_get_state(heat->world, heat->entrants[i].id, &state);
        heat->entrants[i].position = state.position;
    }
    hsim_world_destroy(heat->world);
    heat->world = NULL;
}

void heat_destroy(Heat *heat)
{
    for (uint32_t i = 0; i < heat->entrant_count; i++)
        free(heat->entrants[i].laps_s);
    free(heat->entrants);
    free(heat);
}
