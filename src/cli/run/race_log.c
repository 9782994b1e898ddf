#include "cli/run/race_log.h"

#include <stdlib.h>
#include <string.h>

RaceLog *race_log_create(const HsimWorld *world)
{
    RaceLog *log = allocate(1, sizeof *log);
    hsim_world_get_def(world, &log->def);
    HsimSeaState sea;
    hsim_world_get_sea_state(world, &sea);
    log->beaufort = sea.beaufort;
    hsim_race_get_state(world, &log->race);
    log->bikes = allocate(log->def.max_bikes, sizeof *log->bikes);
    race_log_read_bikes(log, world);
    return log;
}

static void drop_laps_from(BikeLog *bike, uint32_t number)
{
    while (bike->lap_count > 0 && bike->laps[bike->lap_count - 1].number >= number)
        bike->lap_count--;
}

/* The numbers in the list only rise, so it never holds more than HSIM_MAX_LAPS. */
static void add_lap(RaceLog *log, const HsimEvent *lap)
{
    BikeLog *bike = &log->bikes[hsim_bike_slot(lap->bike)];
    if (!bike->laps)
        bike->laps = allocate(HSIM_MAX_LAPS, sizeof *bike->laps);
    drop_laps_from(bike, lap->index);
    bike->laps[bike->lap_count++] = (LapRecord){lap->index, lap->value, log->riding_ticks};
}

void race_log_add_tick(RaceLog *log, const HsimWorld *world)
{
    hsim_race_get_state(world, &log->race);
    log->ticks++;
    log->riding_ticks += log->race.phase != HSIM_RACE_COUNTDOWN;
    const HsimEvents events = hsim_world_events(world);
    for (uint32_t i = 0; i < events.count; i++)
        if (events.items[i].kind == HSIM_EVENT_LAP)
            add_lap(log, &events.items[i]);
}

static const char *class_name_of(const HsimWorld *world, HsimBikeId id)
{
    HsimBikeDef def;
    hsim_bike_get_def(world, id, &def);
    for (HsimBikeClass i = 0; i < HSIM_BIKE_CLASS_COUNT; i++) {
        const HsimBikeStats stats = hsim_bike_def(i).stats;
        if (memcmp(&stats, &def.stats, sizeof stats) == 0)
            return hsim_bike_class_name(i);
    }
    return "custom";
}

/* `may_be_new` is for a reset or a restore, after which an old id may name another bike. */
static void read_bike(BikeLog *bike, const HsimWorld *world, HsimBikeId id, bool may_be_new)
{
    if (id != bike->id)
        *bike = (BikeLog){.id = id, .laps = bike->laps};
    if (may_be_new || !bike->class_name)
        bike->class_name = class_name_of(world, id);
    bike->is_present = true;
    bike->is_entrant = false;
    hsim_bike_get_state(world, id, &bike->state);
    /* A game often hands a bike to the AI once it has finished. */
    if (!bike->progress.finished || !bike->driver) {
        bike->is_host_driven = !(bike->state.tags & HSIM_TAG_AI);
        bike->driver = bike->is_host_driven ? "host" : hsim_ai_level_name(bike->state.ai_level);
    }
}

/* Asking for each bike's progress would rank the whole field each time. */
static void read_standings(RaceLog *log, const HsimWorld *world)
{
    HsimRaceProgress standings[HSIM_MAX_BIKES];
    log->bike_count = hsim_race_standings(world, standings, HSIM_MAX_BIKES);
    for (uint32_t i = 0; i < log->bike_count; i++) {
        log->order[i] = hsim_bike_slot(standings[i].bike);
        BikeLog *bike = &log->bikes[log->order[i]];
        bike->is_entrant = true;
        bike->progress = standings[i];
        if (!bike->progress.finished)
            drop_laps_from(bike, bike->progress.lap);
    }
}

void race_log_read_bikes(RaceLog *log, const HsimWorld *world)
{
    const bool has_jumped = hsim_world_tick(world) != log->world_tick + 1;
    log->world_tick = hsim_world_tick(world);
    for (uint32_t slot = 0; slot < log->def.max_bikes; slot++)
        log->bikes[slot].is_present = false;
    HsimBikeId ids[HSIM_MAX_BIKES];
    const uint32_t count = hsim_world_bikes(world, ids, HSIM_MAX_BIKES);
    for (uint32_t i = 0; i < count; i++)
        read_bike(&log->bikes[hsim_bike_slot(ids[i])], world, ids[i], has_jumped);
    read_standings(log, world);
    for (uint32_t slot = 0; slot < log->def.max_bikes; slot++)
        if (log->bikes[slot].id && !bike_has_place(&log->bikes[slot]))
            log->order[log->bike_count++] = slot;
}

void race_log_end(RaceLog *log, const HsimWorld *world)
{
    race_log_read_bikes(log, world);
    log->hash = hsim_world_hash(world);
}

uint32_t race_log_choose_ranks(const RaceLog *log, uint32_t most, uint32_t *ranks)
{
    uint32_t others_left = most;
    for (uint32_t rank = 1; rank <= log->bike_count && others_left > 0; rank++)
        others_left -= rank == 1 || bike_of_rank(log, rank)->is_host_driven;
    uint32_t count = 0;
    for (uint32_t rank = 1; rank <= log->bike_count && count < most; rank++) {
        const bool comes_first = rank == 1 || bike_of_rank(log, rank)->is_host_driven;
        if (comes_first || others_left > 0)
            ranks[count++] = rank;
        others_left -= !comes_first && others_left > 0;
    }
    return count;
}

void race_log_destroy(RaceLog *log)
{
    for (uint32_t slot = 0; slot < log->def.max_bikes; slot++)
        free(log->bikes[slot].laps);
    free(log->bikes);
    free(log);
}
