#include "cli/run/race_run.h"

#include <stdlib.h>

#define MIN_TIME_LIMIT_S 0.001
#define MAX_TIME_LIMIT_S 1e6

RacePlan default_race_plan(void)
{
    return (RacePlan){.settings = default_world_settings(),
                      .bikes = hsim_world_def().max_bikes,
                      .ticks = HSIM_MAX_TICK};
}

void add_race_options(Options *options, RacePlan *plan)
{
    add_integer(options, "bikes", &plan->bikes, 1, HSIM_MAX_BIKES, "1 to 256 (default: 8)");
    add_integer(options, "laps", &plan->laps, 1, HSIM_MAX_LAPS, "1 to 1000 (default: the track's)");
    add_integer(options, "ticks", &plan->ticks, 0, HSIM_MAX_TICK,
                "stop after N ticks at most, counting the countdown");
    add_number(
        options, "time-limit", "S", &plan->time_limit, MIN_TIME_LIMIT_S, MAX_TIME_LIMIT_S,
        "end a race S seconds after the start signal (default: ample time for the distance)");
    add_tick_rate_option(options, &plan->settings);
    add_flag(options, "rubber-band", &plan->rubber_band,
             "have the AI hurry when behind and ease when ahead");
    add_flag(options, "no-rescue", &plan->no_rescue, "leave wedged and lost bikes where they are");
    add_flag(options, "no-wakes", &plan->no_wakes, "let bikes leave the water undisturbed");
    add_flag(options, "no-contacts", &plan->no_contacts, "let bikes pass through each other");
    add_simd_option(options, &plan->settings.simd);
}

const char *level_name(uint32_t index)
{
    return hsim_ai_level_name((HsimAiLevel)index);
}

static uint32_t choice_for(const ChoiceList *choices, uint32_t bike, uint32_t fallback)
{
    return choices->count ? choices->items[bike % choices->count] : fallback;
}

static RunEntry enter_bike(const RaceRun *run, uint32_t index)
{
    RunEntry entry = {
        .choice = &run->plan.classes[index % run->plan.class_count],
        .level = (HsimAiLevel)choice_for(&run->plan.levels, index, DEFAULT_LEVEL),
    };
    HsimBikeDef def = entry.choice->def;
    def.tags |= HSIM_TAG_AI;
    def.ai_level = entry.level;
    HsimError error;
    entry.id = hsim_bike_add(run->world, &def, &error);
    if (!entry.id)
        fail("%s", error.message);
    return entry;
}

static void start_race(RaceRun *run)
{
    HsimRaceDef def = hsim_race_def();
    def.laps = (uint32_t)run->plan.laps;
    def.time_limit = (float)run->plan.time_limit;
    def.rescue = !run->plan.no_rescue;
    def.rubber_band = run->plan.rubber_band;
    HsimError error;
    if (hsim_race_start(run->world, &def, &error) != HSIM_OK)
        fail("%s: %s", run->plan.track_name, error.message);
    hsim_race_get_state(run->world, &run->race);
}

RaceRun *race_run_create(const RacePlan *plan)
{
    RaceRun *run = allocate(1, sizeof *run);
    run->plan = *plan;
    run->entry_count = (uint32_t)plan->bikes;

    HsimWorldDef def = hsim_world_def();
    def.max_bikes = run->entry_count;
    def.wakes = !plan->no_wakes;
    def.bike_contacts = !plan->no_contacts;
    run->world = create_world(&plan->settings, def);
    HsimSeaState sea;
    hsim_world_get_sea_state(run->world, &sea);
    run->beaufort = sea.beaufort;

    run->entries = allocate(run->entry_count, sizeof *run->entries);
    for (uint32_t i = 0; i < run->entry_count; i++)
        run->entries[i] = enter_bike(run, i);
    start_race(run);
    for (uint32_t i = 0; i < run->entry_count; i++)
        run->entries[i].laps_s = allocate(run->race.laps, sizeof(double));
    return run;
}

bool race_run_is_over(const RaceRun *run)
{
    return run->ticks == run->plan.ticks || !hsim_race_in_progress(run->world);
}

static RunEntry *find_entry(const RaceRun *run, HsimBikeId id)
{
    RunEntry *entry = run->entries;
    while (entry->id != id)
        entry++;
    return entry;
}

static void note_lap(const RaceRun *run, const HsimEvent *lap)
{
    RunEntry *entry = find_entry(run, lap->bike);
    if (entry->lap_count == 0)
        entry->first_lap_end_s = run->race.time;
    if (entry->lap_count < run->race.laps)
        entry->laps_s[entry->lap_count++] = lap->value;
}

void race_run_step(RaceRun *run)
{
    hsim_world_step(run->world, 1);
    run->ticks++;
    hsim_race_get_state(run->world, &run->race);
    const HsimEvents events = hsim_world_events(run->world);
    for (uint32_t i = 0; i < events.count; i++)
        if (events.items[i].kind == HSIM_EVENT_LAP)
            note_lap(run, &events.items[i]);
}

/* Asking for each bike's progress would rank the whole field each time. */
void race_run_rank(RaceRun *run)
{
    HsimRaceProgress standings[HSIM_MAX_BIKES];
    const uint32_t count = hsim_race_standings(run->world, standings, HSIM_MAX_BIKES);
    for (uint32_t i = 0; i < count; i++)
        find_entry(run, standings[i].bike)->progress = standings[i];
}

void race_run_end(RaceRun *run)
{
    run->hash = hsim_world_hash(run->world);
    race_run_rank(run);
    for (uint32_t i = 0; i < run->entry_count; i++) {
        HsimBikeState state;
        hsim_bike_get_state(run->world, run->entries[i].id, &state);
        run->entries[i].position = state.position;
    }
    hsim_world_destroy(run->world);
    run->world = NULL;
}

void race_run_destroy(RaceRun *run)
{
    for (uint32_t i = 0; i < run->entry_count; i++)
        free(run->entries[i].laps_s);
    free(run->entries);
    free(run);
}
