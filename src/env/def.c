/* An env's def: its ranges, its defaults and the rules between its members. */
#include <inttypes.h>

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "env/env.h"
#include "math/random.h"
#include "schema/wire.h"
#include "water/sea_def.h"

#define MAX_TRACKS 1048576
#define MAX_WEIGHT 1e6

/* The default step limit allows this time, and the whole race at this speed. */
#define SPARE_TIME_S 30.0
#define SLOW_SPEED_M_S 10.0
/* The default group size leaves this many groups, so that a batch holds varied conditions. */
#define LEAST_DEFAULT_GROUPS 16

#define WEIGHT(member, value)                                                                      \
    FIELD(HsimRewardWeights, member, -MAX_WEIGHT, MAX_WEIGHT, .initial = (value))

static const Field REWARD_FIELDS[] = {
    WEIGHT(progress, 0.1),     WEIGHT(time, -1),        WEIGHT(finish, 10),
    WEIGHT(place, 10),         WEIGHT(rescue, -2),      WEIGHT(missed_gate, 0),
    WEIGHT(ground_contact, 0), WEIGHT(bike_contact, 0), FIELD_RESERVED(HsimRewardWeights),
};
static const FieldTable REWARDS = FIELD_TABLE(HsimRewardWeights, REWARD_FIELDS);

static const Field START_FIELDS[] = {
    FIELD(HsimRandomStarts, share, 0, 1),
    FIELD(HsimRandomStarts, offset, 0, 100, .initial = 4),
    FIELD(HsimRandomStarts, heading, 0, PI_F, .initial = 0.3),
    FIELD(HsimRandomStarts, speed, 0, 200, .initial = 25),
    FIELD(HsimRandomStarts, meter, 0, 1, .initial = 1),
    FIELD_RESERVED(HsimRandomStarts),
};
static const FieldTable STARTS = FIELD_TABLE(HsimRandomStarts, START_FIELDS);

static const char *fail_on_count(const char *member, uint32_t found, const char *wanted,
                                 uint32_t figure, HsimError *error)
{
    hsim_error_set(error, HSIM_ERROR_BAD_ARGUMENT, "wanted %s %" PRIu32 ", found %" PRIu32, wanted,
                   figure, found);
    return member;
}

static const char *check_races(const void *object, HsimError *error)
{
    static const char *const ALONE = "a time trial's";
    static const char *const WHOLE_RACES = "a multiple of agents_per_race, which is";
    const HsimEnvDef *def = object;
    const uint32_t agents = def->agents_per_race;
    if (def->task == HSIM_TASK_TIME_TRIAL && agents != 1)
        return fail_on_count("agents_per_race", agents, ALONE, 1, error);
    if (def->task == HSIM_TASK_TIME_TRIAL && def->rivals != 0)
        return fail_on_count("rivals", def->rivals, ALONE, 0, error);
    if (def->rivals > HSIM_MAX_BIKES - agents)
        return fail_on_count("rivals", def->rivals, "at most", HSIM_MAX_BIKES - agents, error);
    if (def->agent_count % agents != 0)
        return fail_on_count("agent_count", def->agent_count, WHOLE_RACES, agents, error);
    if (def->group_size % agents != 0)
        return fail_on_count("group_size", def->group_size, WHOLE_RACES, agents, error);
    return NULL;
}

static const Field DEF_FIELDS[] = {
    FIELD_OPAQUE(HsimEnvDef, tracks),
    FIELD(HsimEnvDef, track_count, 1, MAX_TRACKS),
    FIELD(HsimEnvDef, tracks_in_order, 0, 1),
    FIELD(HsimEnvDef, seed, 0, UINT64_MAX),
    FIELD(HsimEnvDef, task, HSIM_TASK_TIME_TRIAL, HSIM_TASK_RACE),
    FIELD(HsimEnvDef, agent_count, 1, HSIM_MAX_AGENTS, .initial = 1),
    FIELD(HsimEnvDef, agents_per_race, 1, HSIM_MAX_BIKES, .initial = 1),
    FIELD(HsimEnvDef, rivals, 0, HSIM_MAX_BIKES - 1),
    FIELD(HsimEnvDef, rival_level, 0, HSIM_AI_LEVEL_COUNT - 1, .initial = HSIM_AI_STANDARD),
    FIELD_NESTED(HsimEnvDef, bike, hsim_bike_def_fields),
    FIELD(HsimEnvDef, group_size, 0, HSIM_MAX_AGENTS),
    FIELD_RULE(check_races),
    FIELD(HsimEnvDef, same_starts, 0, 1),
    FIELD_NESTED(HsimEnvDef, random_starts, STARTS),
    FIELD(HsimEnvDef, draw_sea, 0, 1),
    FIELD_NESTED(HsimEnvDef, min_sea, hsim_sea_state_fields, GUARDED_BY(HsimEnvDef, draw_sea)),
    FIELD_NESTED(HsimEnvDef, max_sea, hsim_sea_state_fields, GUARDED_BY(HsimEnvDef, draw_sea)),
    FIELD(HsimEnvDef, draw_stats, 0, 1),
    FIELD_NESTED(HsimEnvDef, min_stats, hsim_bike_stats_fields, GUARDED_BY(HsimEnvDef, draw_stats)),
    FIELD_NESTED(HsimEnvDef, max_stats, hsim_bike_stats_fields, GUARDED_BY(HsimEnvDef, draw_stats)),
    FIELD(HsimEnvDef, laps, 0, HSIM_MAX_LAPS, .initial = 1),
    FIELD(HsimEnvDef, tick_rate, HSIM_MIN_TICK_RATE, HSIM_MAX_TICK_RATE,
          .initial = HSIM_DEFAULT_TICK_RATE),
    FIELD(HsimEnvDef, ticks_per_step, 1, HSIM_MAX_TICKS_PER_STEP, .initial = 4),
    FIELD(HsimEnvDef, step_limit, 0, HSIM_MAX_EPISODE_STEPS),
    FIELD(HsimEnvDef, autoreset, HSIM_AUTORESET_SAME_STEP, HSIM_AUTORESET_DISABLED),
    FIELD(HsimEnvDef, observation_groups, 1, HSIM_OBSERVE_ALL, .initial = HSIM_OBSERVE_ALL),
    FIELD(HsimEnvDef, scale_observations, 0, 1, .initial = true),
    FIELD_NESTED(HsimEnvDef, rewards, REWARDS),
    FIELD(HsimEnvDef, keep_actions, 0, 1),
    FIELD(HsimEnvDef, simd, 0, HSIM_SIMD_COUNT - 1),
    FIELD_OPAQUE(HsimEnvDef, allocator),
    FIELD_RESERVED(HsimEnvDef),
};
static const FieldTable DEF = DEF_TABLE(HsimEnvDef, DEF_FIELDS, "hsim_env_def()");

HsimEnvDef hsim_env_def(void)
{
    HsimEnvDef def = {0};
    hsim_fields_set_defaults(&DEF, &def);
    def.bike = hsim_bike_def(HSIM_BIKE_RACER);
    def.min_stats = def.max_stats = def.bike.stats;
    def.min_sea = def.max_sea = hsim_sea_def().state;
    return def;
}

/* `name` is what follows "min_" and "max_" in the def. */
static HsimStatus check_order(const FieldTable *table, const void *min, const void *max,
                              const char *name, HsimError *error)
{
    for (const Field *field = table->fields; field < table->fields + table->field_count; field++) {
        const double low = hsim_field_value(field->type, field_items(field, min).data);
        const double high = hsim_field_value(field->type, field_items(field, max).data);
        if (low > high)
            return hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                             "def.max_%s.%s: wanted at least min_%s's %g, found %g", name,
                             field->name, name, low, high);
    }
    return HSIM_OK;
}

static HsimStatus check_tracks(const HsimEnvDef *def, HsimError *error)
{
    if (!def->tracks)
        return fail_on_null(error, "def.tracks");
    for (uint32_t i = 0; i < def->track_count; i++) {
        const HsimStatus status = def->tracks[i] ? hsim_rules_check_track(def->tracks[i], "", error)
                                                 : fail_on_null(error, "");
        if (status != HSIM_OK) {
            hsim_error_prefix(error, "def.tracks[%" PRIu32 "]", i);
            return status;
        }
    }
    return HSIM_OK;
}

HsimStatus hsim_env_check_def(const HsimEnvDef *def, HsimError *error)
{
    if (!def)
        return fail_on_null(error, "def");
    HsimStatus status = hsim_fields_check(&DEF, def, "def", error);
    if (status == HSIM_OK && def->draw_sea)
        status = check_order(&hsim_sea_state_fields, &def->min_sea, &def->max_sea, "sea", error);
    if (status == HSIM_OK && def->draw_stats)
        status =
            check_order(&hsim_bike_stats_fields, &def->min_stats, &def->max_stats, "stats", error);
    if (status == HSIM_OK)
        status = check_tracks(def, error);
    return status == HSIM_OK ? hsim_allocator_check(&def->allocator, error) : status;
}

uint64_t hsim_env_hash_def(const HsimEnvDef *def)
{
    HsimEnvDef plain = *def;
    plain.seed = 0;
    plain.simd = HSIM_SIMD_WIDEST;
    uint8_t room[2 * sizeof plain];
    Writer record = {.buffer = {.data = room, .capacity = sizeof room}};
    hsim_write_record(&record, &DEF, &plain);
    uint64_t hash = hash_bytes(room, record.buffer.size);
    for (uint32_t i = 0; i < def->track_count; i++) {
        const HsimTrackInfo *info = &def->tracks[i]->info;
        hash = random_bits(random_bits(hash, info->hash), info->extended_hash);
    }
    return hash;
}

uint32_t hsim_env_laps(const HsimEnvDef *def, const HsimTrack *track)
{
    return course_race_laps(&track->course, def->laps);
}

static uint32_t default_step_limit(const HsimEnvDef *def)
{
    double longest_m = 0.0;
    for (uint32_t i = 0; i < def->track_count; i++) {
        const HsimTrack *track = def->tracks[i];
        const double length_m = hsim_env_laps(def, track) * (double)track->info.lap_length;
        longest_m = length_m > longest_m ? length_m : longest_m;
    }
    const double steps =
        (SPARE_TIME_S + longest_m / SLOW_SPEED_M_S) * def->tick_rate / def->ticks_per_step;
    return steps < HSIM_MAX_EPISODE_STEPS ? (uint32_t)steps + 1 : HSIM_MAX_EPISODE_STEPS;
}

static uint32_t default_group_size(const HsimEnvDef *def)
{
    if (def->task == HSIM_TASK_RACE || def->tracks_in_order)
        return def->agents_per_race;
    uint32_t size = MAX_SHARED_AGENTS;
    while (size > 1 && (def->agent_count - 1) / size + 1 < LEAST_DEFAULT_GROUPS)
        size /= 2;
    return size;
}

void hsim_env_resolve_def(HsimEnvDef *def)
{
    if (def->step_limit == 0)
        def->step_limit = default_step_limit(def);
    if (def->group_size == 0)
        def->group_size = default_group_size(def);
    if (def->simd == HSIM_SIMD_WIDEST)
        def->simd = hsim_simd_widest();
}
