/* What the scenes share. */
#include <stdio.h>
#include <stdlib.h>

#include "host_mode.h"
#include "math/random.h"
#include "scene.h"

void need(const GoldenRun *run, bool worked, const char *what)
{
    const bool intact = host_mode_signature() == run->host_mode;
    if (worked && intact)
        return;
    fprintf(stderr, "%s: %s\n", what, intact ? run->error.message : "the host's mode has changed");
    exit(EXIT_FAILURE);
}

/* FNV-1a, which owes nothing to the library's own hash. */
void fold(GoldenRun *run, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        run->hash = (run->hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001B3);
}

void fold_text(GoldenRun *run, const char *text)
{
    fold(run, text, strlen(text) + 1);
}

float exact_draw(uint64_t seed, uint64_t index, float scale)
{
    return (float)((int32_t)(random_bits(seed, index) % 8192) - 4096) / 4096.0f * scale;
}

GoldenBytes read_whole(const char *path)
{
    FILE *file = fopen(path, "rb");
    const long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    void *data = size < 0 ? NULL : calloc((size_t)size + 1, 1);
    if (!data || fseek(file, 0, SEEK_SET) != 0 ||
        fread(data, 1, (size_t)size, file) != (size_t)size) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    fclose(file);
    return (GoldenBytes){data, (size_t)size};
}

FileName file_in(const GoldenRun *run, const char *name)
{
    FileName path;
    snprintf(path.text, sizeof path.text, "%s/%s", run->folder, name);
    return path;
}

/* A ramp under a turned and scaled parent, and a copy of it placed by a matrix. */
#define RAMP_JSON                                                                                  \
    "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0,2]}],\"nodes\":["      \
    "{\"children\":[1],\"translation\":[1.7,-0.9,22.3],\"rotation\":[0,0.0871557,0,0.9961947],"    \
    "\"extras\":{\"surface\":\"metal\"}},{\"mesh\":0,\"scale\":[1.3,1.1,1.7]},"                    \
    "{\"mesh\":0,\"matrix\":[0.8,0,-0.6,0,0,1.9,0,0,0.6,0,0.8,0,-30.1,-0.3,50.7,1]}],"             \
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"indices\":1}]}],"             \
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":4,\"type\":\"VEC3\"},"      \
    "{\"bufferView\":1,\"componentType\":5123,\"count\":6,\"type\":\"SCALAR\"}],"                  \
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":48},"                                           \
    "{\"buffer\":0,\"byteOffset\":48,\"byteLength\":12}],\"buffers\":[{\"byteLength\":60}]}"
#define RAMP_JSON_ROOM 1024

typedef struct RampGlb {
    char magic[4];
    uint32_t version, size;
    uint32_t json_size;
    char json_type[4], json[RAMP_JSON_ROOM];
    uint32_t binary_size;
    char binary_type[4];
    float vertices[4][3];
    uint16_t indices[6];
} RampGlb;

HsimTrack *load_weather(GoldenRun *run)
{
    RampGlb ramp = {
        .magic = {'g', 'l', 'T', 'F'},
        .version = 2,
        .size = sizeof ramp,
        .json_size = sizeof ramp.json,
        .json_type = {'J', 'S', 'O', 'N'},
        .binary_size = sizeof ramp.vertices + sizeof ramp.indices,
        .binary_type = "BIN",
        .vertices = {{-4.1f, 0, -4.3f}, {4.1f, 0, -4.3f}, {4.3f, 2.3f, 4.7f}, {-4.3f, 2.1f, 4.7f}},
        .indices = {0, 2, 1, 0, 3, 2},
    };
    memset(ramp.json, ' ', sizeof ramp.json);
    memcpy(ramp.json, RAMP_JSON, sizeof RAMP_JSON - 1);

    const GoldenBytes json = read_whole(file_in(run, "weather.json").text);
    HsimLoadOptions options = hsim_load_options();
    options.path = "weather.json";
    options.model = &ramp;
    options.model_size = sizeof ramp;
    HsimTrack *track = hsim_track_parse(json.data, json.size, &options, &run->error);
    NEED(run, track);
    free(json.data);
    return track;
}

HsimWorld *open_world(GoldenRun *run, HsimWorldDef def, const HsimTrack *track)
{
    def.track = track;
    def.simd = run->simd;
    HsimWorld *world = hsim_world_create(&def, &run->error);
    NEED(run, world);
    return world;
}

void start_race(GoldenRun *run, HsimWorld *world, uint32_t bike_count, HsimRaceDef def)
{
    for (uint32_t i = 0; i < bike_count; i++) {
        HsimBikeDef bike = hsim_bike_def((HsimBikeClass)(i % HSIM_BIKE_CLASS_COUNT));
        bike.tags |= HSIM_TAG_AI;
        bike.ai_level = (HsimAiLevel)(i % HSIM_AI_LEVEL_COUNT);
        NEED(run, hsim_bike_add(world, &bike, &run->error));
    }
    def.countdown = 0.3f;
    NEED_OK(run, hsim_race_start(world, &def, &run->error));
}

void advance(GoldenRun *run, HsimWorld *world, uint32_t ticks)
{
    NEED_OK(run, hsim_world_step(world, ticks));
    const uint64_t hash = hsim_world_hash(world);
    fold(run, &hash, sizeof hash);
    const HsimEvents events = hsim_world_events(world);
    for (uint32_t i = 0; i < events.count; i++) {
        FOLD_THROUGH(run, HsimEvent, events.items[i], material);
        run->events[events.items[i].kind]++;
    }
}

void meddle(GoldenRun *run, HsimWorld *world)
{
    HsimBikeId ids[3];
    NEED(run, hsim_world_bikes(world, ids, COUNT_OF(ids)) >= COUNT_OF(ids));
    const HsimFootprint centre = {0.7f, 0.3f, 0.07f, 1.1f, 0.09f, HSIM_FOOTPRINT_CENTRE_ONLY};
    HsimBikeStats bouncy = hsim_bike_def(HSIM_BIKE_SPARROW).stats;
    bouncy.extra_restitution = 0.7f;
    bouncy.extra_contact_turn = 1.3f;
    HsimPackedBike packed;
    NEED_OK(run, hsim_bike_pack(world, ids[1], &packed));
    const HsimCommand commands[] = {
        {HSIM_COMMAND_SET_TAG, ids[0], {.tag = {HSIM_TAG_AI, false}}},
        {HSIM_COMMAND_SET_INTENT, ids[0], {.intent = {{0, 120, 0, 30, 0, 240, 3, 5}}}},
        {HSIM_COMMAND_SET_POSE, ids[0], {.pose = {{40.1f, 13.7f, 30.3f}, 9.3f, 0.2f, -0.3f}}},
        {HSIM_COMMAND_SET_VELOCITY, ids[0], {.velocity = {1.3f, -17.1f, -21.7f}}},
        {HSIM_COMMAND_PUSH, ids[1], {.velocity = {3.3f, 9.1f, -0.7f}}},
        {HSIM_COMMAND_SET_METER, ids[1], {.meter = 0.77f}},
        {HSIM_COMMAND_BOOST, ids[2], {.boost = {1.7f, 0.9f}}},
        {HSIM_COMMAND_SET_STATS, ids[1], {.stats = bouncy}},
        {HSIM_COMMAND_SET_FILTER, ids[1], {.filter = {2, 2}}},
        {HSIM_COMMAND_HIT,
         ids[2],
         {.hit = {{-1.1f, 4.3f, 2.7f}, 23.3f, .cancel = HSIM_CANCEL_ALL}}},
        {HSIM_COMMAND_SET_FOOTPRINT, ids[2], {.footprint = centre}},
        {HSIM_COMMAND_SET_SEA_STATE, 0, {.sea = {{6.3f, 1.1f, 0.7f, 0.9f}, 1.3f}}},
        {HSIM_COMMAND_AUTO_PLAY, ids[0], {.ai_level = HSIM_AI_HARD}},
        {HSIM_COMMAND_CORRECT, ids[1], {.packed_bike = packed}},
        {.kind = HSIM_COMMAND_RESPAWN, .bike = ids[1]},
        {.kind = HSIM_COMMAND_REMOVE_BIKE, .bike = ids[2]},
        {HSIM_COMMAND_ADD_BIKE, 0, {.def = hsim_bike_def(HSIM_BIKE_STUNT)}},
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        char text[HSIM_COMMAND_JSON_SIZE];
        size_t length;
        NEED_OK(run, hsim_command_to_json(&commands[i], text, sizeof text, &length, &run->error));
        fold_text(run, text);
        NEED_OK(run, hsim_world_apply(world, &commands[i], &run->error));
        advance(run, world, 17);
    }
}

GoldenBytes record_race(GoldenRun *run)
{
    HsimTrack *track = load_weather(run);
    HsimWorld *world = open_world(run, hsim_world_def(), track);
    HsimRecorderDef def = hsim_recorder_def();
    def.keyframe_interval = 150;
    HsimRecorder *recorder = hsim_recorder_create(world, &def, &run->error);
    NEED(run, recorder);
    start_race(run, world, 4, hsim_race_def());
    advance(run, world, 162);
    meddle(run, world);

    const void *recorded;
    GoldenBytes bytes;
    NEED_OK(run, hsim_recorder_get_bytes(recorder, &recorded, &bytes.size, &run->error));
    bytes.data = memcpy(malloc(bytes.size), recorded, bytes.size);
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
    return bytes;
}

uint64_t verify_replay(GoldenRun *run, GoldenBytes bytes)
{
    HsimReplay *replay = hsim_replay_open(bytes.data, bytes.size, NULL, &run->error);
    NEED(run, replay);
    HsimPlayerDef def = hsim_player_def();
    def.simd = run->simd;
    NEED_OK(run, hsim_replay_verify(replay, &def, NULL, NULL, 0, &run->error));
    const uint64_t last_tick = hsim_replay_info(replay)->last_tick;

    HsimPlayer *player = hsim_player_create(replay, &def, &run->error);
    NEED(run, player);
    NEED_OK(run, hsim_player_seek(player, last_tick - 77, &run->error));
    const uint64_t hash = hsim_world_hash(hsim_player_world(player));
    fold(run, &hash, sizeof hash);
    hsim_player_destroy(player);
    hsim_replay_destroy(replay);
    return last_tick;
}
