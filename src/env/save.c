/* Saving and restoring a whole env. After the header, each partition has its agents, each a record
 * and two spans of intents, and then a span with the save of each world that is in use. */
#include <inttypes.h>

#include "base/error.h"
#include "base/float_mode.h"
#include "base/hash.h"
#include "env/env.h"
#include "schema/wire.h"

#define ENV_SAVE_FORMAT_VERSION 1
/* No run comes near it, and sums of such counts cannot overflow. */
#define MAX_COUNT (UINT64_C(1) << 60)
#define MAX_FIGURE 1e30

typedef struct EnvSaveHeader {
    char magic[8];
    uint64_t checksum; /* XXH3 of all that follows it. */
    uint32_t format_version, behaviour_version;
    uint64_t def_hash;
    uint64_t seed, resets, steps;
} EnvSaveHeader;

static const Field KEY_FIELDS[] = {
    FIELD(EpisodeKey, reset, 0, MAX_COUNT),
    FIELD(EpisodeKey, period, 0, MAX_COUNT),
    FIELD(EpisodeKey, serial, 0, MAX_COUNT),
    FIELD(EpisodeKey, first_step, 0, HSIM_MAX_EPISODE_STEPS),
};
static const FieldTable KEY_TABLE = FIELD_TABLE(EpisodeKey, KEY_FIELDS);

static const Field LOG_FIELDS[] = {
    FIELD_NESTED(EpisodeLog, key, KEY_TABLE),
    FIELD(EpisodeLog, steps, 0, HSIM_MAX_EPISODE_STEPS),
    FIELD_OPAQUE(EpisodeLog, intents),
};
static const FieldTable LOG = FIELD_TABLE(EpisodeLog, LOG_FIELDS);

static const Field EPISODE_FIELDS[] = {
    FIELD(HsimEpisode, total_reward, -MAX_FIGURE, MAX_FIGURE),
    FIELD(HsimEpisode, time, 0, MAX_FIGURE),
    FIELD(HsimEpisode, start, -MAX_FIGURE, MAX_FIGURE),
    FIELD(HsimEpisode, distance, -MAX_FIGURE, MAX_FIGURE),
    FIELD(HsimEpisode, steps, 0, HSIM_MAX_EPISODE_STEPS),
    FIELD(HsimEpisode, track, 0, UINT32_MAX),
    FIELD(HsimEpisode, place, 0, HSIM_MAX_BIKES),
    FIELD(HsimEpisode, rescues, 0, UINT32_MAX),
    FIELD(HsimEpisode, number, 0, UINT32_MAX),
    FIELD(HsimEpisode, finished, 0, 1),
    FIELD_RESERVED(HsimEpisode),
};
static const FieldTable EPISODE = FIELD_TABLE(HsimEpisode, EPISODE_FIELDS);

static const Field AGENT_FIELDS[] = {
    FIELD(Agent, phase, AGENT_IDLE, AGENT_WAITING),
    FIELD(Agent, bike, 0, UINT32_MAX),
    FIELD_OPAQUE(Agent, world),
    FIELD_OPAQUE(Agent, reward),
    FIELD(Agent, distance, -MAX_FIGURE, MAX_FIGURE),
    FIELD(Agent, missed_gate, 0, 1),
    FIELD_NESTED(Agent, episode, EPISODE),
    FIELD(Agent, next_serial, 0, MAX_COUNT),
    FIELD(Agent, next_number, 0, UINT32_MAX),
    FIELD_NESTED(Agent, log, LOG),
    FIELD_NESTED(Agent, last_log, LOG),
};
static const FieldTable AGENT = FIELD_TABLE(Agent, AGENT_FIELDS);

static size_t log_bytes(const EpisodeLog *log)
{
    return log->intents ? log->steps * sizeof *log->intents : 0;
}

size_t hsim_env_save_size(const HsimEnv *env)
{
    if (!env)
        return 0;
    const size_t span_bytes = sizeof(uint32_t);
    uint8_t room[2 * sizeof(Agent)];
    Writer record = {.buffer = {.data = room, .capacity = sizeof room}};
    hsim_write_record(&record, &AGENT, &(Agent){0});

    size_t size = sizeof(EnvSaveHeader);
    for (uint32_t p = 0; p < env->info.max_shards; p++) {
        const Partition *partition = env_partition(env, p);
        for (const Agent *agent = partition->agents; agent < partition->agents + partition->count;
             agent++)
            size += record.buffer.size + 2 * span_bytes + log_bytes(&agent->log) +
                    log_bytes(&agent->last_log);
        for (size_t w = 0; w < WORLDS_PER_PARTITION; w++)
            size += span_bytes + hsim_world_save_size(partition->worlds[w].world);
    }
    return size;
}

static void write_partition(Writer *writer, const Partition *partition)
{
    for (const Agent *agent = partition->agents; agent < partition->agents + partition->count;
         agent++) {
        hsim_write_record(writer, &AGENT, agent);
        hsim_write_span(writer, agent->log.intents, log_bytes(&agent->log));
        hsim_write_span(writer, agent->last_log.intents, log_bytes(&agent->last_log));
    }
    for (size_t w = 0; w < WORLDS_PER_PARTITION; w++) {
        const HsimWorld *world = partition->worlds[w].world;
        const size_t size = hsim_world_save_size(world);
        hsim_write_u32(writer, (uint32_t)size);
        if (world)
            hsim_world_save(world, hsim_write_room(writer, size), size, NULL);
    }
}

static uint64_t checksum_of(const void *bytes, size_t size)
{
    const size_t skipped = offsetof(EnvSaveHeader, format_version);
    return hash_bytes((const uint8_t *)bytes + skipped, size - skipped);
}

HsimStatus hsim_env_save(const HsimEnv *env, void *bytes, size_t capacity, HsimError *error)
{
    const HsimStatus status = hsim_env_check_ready(env, false, error);
    if (status != HSIM_OK)
        return status;
    const size_t size = hsim_env_save_size(env);
    if (!bytes)
        return fail_on_null(error, "bytes");
    if (capacity < size)
        return hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                         "capacity: wanted room for %zu bytes, found %zu", size, capacity);
    EnvSaveHeader header = {.format_version = ENV_SAVE_FORMAT_VERSION,
                            .behaviour_version = HSIM_BEHAVIOUR_VERSION,
                            .def_hash = hsim_env_hash_def(&env->def),
                            .seed = env->def.seed,
                            .resets = env->resets,
                            .steps = env->steps};
    memcpy(header.magic, HSIM_ENV_SAVE_MAGIC, sizeof header.magic);
    Writer writer = {.buffer = {.data = bytes, .capacity = size}};
    hsim_write_bytes(&writer, &header, sizeof header);
    for (uint32_t p = 0; p < env->info.max_shards; p++)
        write_partition(&writer, env_partition(env, p));
    ASSERT(writer.buffer.data == bytes && writer.buffer.size == size);
    header.checksum = checksum_of(bytes, size);
    memcpy(bytes, &header, sizeof header);
    return HSIM_OK;
}

static HsimStatus read_header(const HsimEnv *env, const void *bytes, size_t size,
                              EnvSaveHeader *header, HsimError *error)
{
    if (!bytes)
        return fail_on_null(error, "bytes");
    if (size < sizeof *header || memcmp(bytes, HSIM_ENV_SAVE_MAGIC, sizeof header->magic) != 0)
        return hsim_fail(error, HSIM_ERROR_BAD_SAVE,
                         "not an env's save: wanted a header that starts with " HSIM_ENV_SAVE_MAGIC
                         ", found %zu other bytes",
                         size);
    memcpy(header, bytes, sizeof *header);
    const uint64_t sum = checksum_of(bytes, size);
    if (sum != header->checksum)
        return hsim_fail(error, HSIM_ERROR_BAD_SAVE,
                         "save is cut short or damaged: wanted checksum %016" PRIx64
                         ", found %016" PRIx64,
                         header->checksum, sum);
    if (header->format_version != ENV_SAVE_FORMAT_VERSION ||
        header->behaviour_version != HSIM_BEHAVIOUR_VERSION)
        return hsim_fail(error, HSIM_ERROR_VERSION,
                         "save: wanted format %d and behaviour version %d, found %" PRIu32
                         " and %" PRIu32,
                         ENV_SAVE_FORMAT_VERSION, HSIM_BEHAVIOUR_VERSION, header->format_version,
                         header->behaviour_version);
    if (header->def_hash != hsim_env_hash_def(&env->def))
        return hsim_fail(error, HSIM_ERROR_MISMATCH,
                         "save: wanted one from an env with this def and these tracks, found one "
                         "from another");
    return HSIM_OK;
}

static bool read_log(const HsimEnv *env, Reader *reader, const EpisodeLog *log)
{
    const Reader span = hsim_read_span(reader);
    if (log->steps > env->def.step_limit || span.left != log_bytes(log))
        return false;
    if (span.left > 0)
        memcpy(log->intents, span.at, span.left);
    return true;
}

static bool read_agent(const HsimEnv *env, Reader *reader, Agent *agent)
{
    hsim_read_fields(hsim_read_span(reader), &AGENT, agent);
    return hsim_fields_check(&AGENT, agent, NULL, NULL) == HSIM_OK &&
           agent->episode.track < env->def.track_count && read_log(env, reader, &agent->log) &&
           read_log(env, reader, &agent->last_log);
}

/* Whether an agent is where the env's clock and the first agent of its race say that it is. */
static bool is_in_step(const HsimEnv *env, const Agent *agent, const Agent *first)
{
    const uint32_t steps = agent->episode.steps, limit = env->def.step_limit;
    if (agent->phase == AGENT_IDLE || first->phase == AGENT_IDLE)
        return agent->phase == first->phase && agent->bike == 0;
    const EpisodeKey *key = &agent->log.key;
    const uint64_t begun = env->steps - steps;
    const bool on_time = env->shares_worlds
                             ? key->period == begun / limit && key->first_step == begun % limit
                             : key->first_step == 0;
    return on_time && key->reset == env->resets && steps <= env->steps && steps < limit &&
           steps == first->episode.steps && agent->log.steps <= steps;
}

/* Makes the world of the agent at `index`, if that is the first to need it, and finds its bike. */
static bool rejoin_world(const HsimEnv *env, Partition *partition, uint32_t index,
                         const Reader *saves)
{
    Agent *agent = &partition->agents[index];
    const EpisodeKey *key = &agent->log.key;
    PartitionWorld *home = hsim_episode_home(env, partition, key);
    const Reader *save = &saves[home - partition->worlds];
    if (!home->world) {
        hsim_episode_make_world(env, home, partition->first + index, key);
        if (hsim_world_restore(home->world, save->at, save->left, NULL) != HSIM_OK)
            return false;
    }
    const HsimWorld *world = agent->world = home->world;
    const uint64_t steps = (uint64_t)key->first_step + agent->episode.steps;
    return hsim_bike_is_valid(world, agent->bike) &&
           racer_is_entered(racer_in(world, agent->bike)) &&
           (!env->shares_worlds || slot_of(agent->bike) == index) &&
           hsim_world_tick(world) == steps * env->def.ticks_per_step &&
           world->state.race->phase != HSIM_RACE_NONE && world->state.race->countdown_ticks == 0;
}

static bool has_no_stray_bike(const HsimEnv *env, const Partition *partition,
                              const HsimWorld *world)
{
    uint32_t bikes = env->def.rivals;
    for (uint32_t i = 0; i < partition->count; i++)
        bikes += partition->agents[i].world == world;
    return !world || world->pool.live.count == bikes;
}

static bool read_partition(const HsimEnv *env, Reader *reader, Partition *partition)
{
    Agent *agents = partition->agents;
    partition->steps = env->steps;
    for (uint32_t i = 0; i < partition->count; i++)
        if (!read_agent(env, reader, &agents[i]) ||
            !is_in_step(env, &agents[i], &agents[i - i % env->def.agents_per_race]))
            return false;
    Reader saves[WORLDS_PER_PARTITION];
    for (size_t w = 0; w < WORLDS_PER_PARTITION; w++)
        saves[w] = hsim_read_span(reader);
    for (uint32_t i = 0; i < partition->count; i++)
        if (agents[i].phase != AGENT_IDLE && !rejoin_world(env, partition, i, saves))
            return false;
    for (size_t w = 0; w < WORLDS_PER_PARTITION; w++)
        if (!has_no_stray_bike(env, partition, partition->worlds[w].world))
            return false;
    return !reader->overrun;
}

/* `env` is new. Bytes that pass the checksum and fail here were not written by this library. */
static HsimStatus read_env(HsimEnv *env, const EnvSaveHeader *header, Reader body, HsimError *error)
{
    env->def.seed = header->seed;
    env->resets = header->resets;
    env->steps = header->steps;
    for (uint32_t p = 0; p < env->info.max_shards; p++)
        if (env->resets > MAX_COUNT || env->steps > MAX_COUNT ||
            !read_partition(env, &body, env_partition(env, p)))
            return hsim_fail(error, HSIM_ERROR_BAD_SAVE,
                             "save: wanted a state that an env can be in, found another from agent "
                             "%" PRIu32 " on",
                             env_partition(env, p)->first);
    return HSIM_OK;
}

/* The save is read into a second env, so that a refusal leaves the first as it was. */
HsimStatus hsim_env_restore(HsimEnv *env, const void *bytes, size_t size, HsimError *error)
{
    if (!env)
        return fail_on_null(error, "env");
    EnvSaveHeader header;
    HsimStatus status = read_header(env, bytes, size, &header, error);
    if (status != HSIM_OK)
        return status;
    HsimEnv *spare = hsim_env_create(&env->def, error);
    if (!spare)
        return HSIM_ERROR_NO_MEMORY;
    const FloatMode host = float_mode_enter();
    const Reader body = {.at = (const uint8_t *)bytes + sizeof header,
                         .left = size - sizeof header};
    status = read_env(spare, &header, body, error);
    float_mode_leave(host);
    if (status == HSIM_OK) {
        const HsimEnv old = *env;
        *env = *spare;
        *spare = old;
    }
    hsim_env_destroy(spare);
    return status;
}
