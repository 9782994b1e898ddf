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

static RunEntry plan_entry(const RacePlan *plan, uint32_t bike)
{
    return (RunEntry){
        .choice = &plan->classes[bike % plan->class_count],
        .level = (HsimAiLevel)choice_for(&plan->levels, bike, DEFAULT_LEVEL),
    };
}

static void add_bike(HsimWorld *world, RunEntry *entry)
{
    HsimBikeDef def = entry->choice->def;
    def.tags |= HSIM_TAG_AI;
    def.ai_level = entry->level;
    HsimError error;
    entry->id = hsim_bike_add(world, &def, &error);
    if (!entry->id)
        fail("%s", error.message);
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
}

uint32_t grid_slot_of(const RacePlan *plan, uint32_t bike)
{
    return (uint32_t)((bike + plan->grid_rotation) % plan->bikes);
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

    run->entries = allocate(run->entry_count, sizeof *run->entries);
    for (uint32_t bike = 0; bike < run->entry_count; bike++)
        run->entries[grid_slot_of(plan, bike)] = plan_entry(plan, bike);
    for (uint32_t slot = 0; slot < run->entry_count; slot++)
        add_bike(run->world, &run->entries[slot]);
    start_race(run);
    run->log = race_log_create(run->world);
    return run;
}

bool race_run_is_over(const RaceRun *run)
{
    return run->log->ticks == run->plan.ticks || !hsim_race_in_progress(run->world);
}

void race_run_end(RaceRun *run)
{
    race_log_end(run->log, run->world);
    hsim_world_destroy(run->world);
    run->world = NULL;
}

void race_run_destroy(RaceRun *run)
{
    race_log_destroy(run->log);
    free(run->entries);
    free(run);
}
