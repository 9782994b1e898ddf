#include "fixtures.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define UPDATE_TICKS 3

struct CallFixtures {
    void *buffer;
    HsimWorld *world;
    ReplayFixture recording;
    JsonFixture track, script;
    bool has_packed_bikes;
    HsimPackedBike packed_bikes[2][HSIM_MAX_BIKES];
};

typedef void PrintItem(FILE *stream, const BenchScene *scene, size_t index);

static CallFixtures *fixtures_of(BenchScene *scene)
{
    if (!scene->fixtures) {
        scene->fixtures = allocate(1, sizeof *scene->fixtures);
        scene->fixtures->buffer = allocate(BUFFER_BYTES, 1);
    }
    return scene->fixtures;
}

void *fixture_buffer(BenchScene *scene)
{
    return fixtures_of(scene)->buffer;
}

HsimWorld *fixture_world(BenchScene *scene)
{
    CallFixtures *fixtures = fixtures_of(scene);
    if (!fixtures->world) {
        fixtures->world = make_world(&scene->def);
    }
    return fixtures->world;
}

const ReplayFixture *fixture_recording(BenchScene *scene)
{
    ReplayFixture *recording = &fixtures_of(scene)->recording;
    if (!recording->world) {
        recording->world = make_world(&scene->def);
        MUST(hsim_world_restore(recording->world, scene->save, scene->save_size, NULL));
        recording->recorder = NOT_NULL(hsim_recorder_create(recording->world, NULL, NULL));
        MUST(hsim_bike_set_meter(recording->world, scene->bikes[0], 1, NULL));
        MUST(hsim_world_step(recording->world, RECORDED_TICKS));
        MUST(hsim_recorder_get_bytes(recording->recorder, &recording->bytes, &recording->size,
                                     NULL));
        recording->replay =
            NOT_NULL(hsim_replay_open(recording->bytes, recording->size, NULL, NULL));
        const HsimPlayerDef def = fixture_player_def(scene);
        recording->player = NOT_NULL(hsim_player_create(recording->replay, &def, NULL));
    }
    return recording;
}

const HsimPackedBike *fixture_packed_bikes(BenchScene *scene, bool far)
{
    CallFixtures *fixtures = fixtures_of(scene);
    for (size_t set = 0; set < 2 && !fixtures->has_packed_bikes; set++) {
        HsimWorld *world = fixture_world(scene);
        MUST(hsim_world_restore(world, scene->save, scene->save_size, NULL));
        MUST(hsim_world_step(world, set ? RECORDED_TICKS : UPDATE_TICKS));
        for (uint32_t i = 0; i < scene->setup.bikes; i++) {
            MUST(hsim_bike_pack(world, scene->bikes[i], &fixtures->packed_bikes[set][i]));
        }
    }
    fixtures->has_packed_bikes = true;
    return fixtures->packed_bikes[far];
}

static void write_json(JsonFixture *json, const BenchScene *scene, const char *opening,
                       PrintItem *print_item, const char *closing)
{
    *json = (JsonFixture){.path = "/tmp/hoversim-bench-XXXXXX"};
    FILE *stream = NOT_NULL(open_memstream(&json->text, &json->size));
    for (size_t i = 0; i < scene->setup.points; i++) {
        fputs(i == 0 ? opening : ",\n", stream);
        print_item(stream, scene, i);
    }
    fputs(closing, stream);
    fclose(stream);

    FILE *file = NOT_NULL(fdopen(mkstemp(json->path), "w"));
    fputs(json->text, file);
    fclose(file);
}

static void print_point(FILE *stream, const BenchScene *scene, size_t index)
{
    fprintf(stream, "{\"x\": %.4f, \"y\": 0, \"z\": %.4f}", (double)scene->x[index],
            (double)scene->z[index]);
}

static void print_cue(FILE *stream, const BenchScene *scene, size_t index)
{
    fprintf(stream, "{\"bike\": %zu, \"tick\": %zu, \"throttle\": 0.75}", index % 8,
            scene->setup.points - index);
}

const JsonFixture *fixture_track(BenchScene *scene)
{
    JsonFixture *track = &fixtures_of(scene)->track;
    if (!track->text) {
        write_json(track, scene, "{\"aiSplines\": [{\"id\": \"main\", \"points\": [", print_point,
                   "]}]}");
    }
    return track;
}

const JsonFixture *fixture_script(BenchScene *scene)
{
    JsonFixture *script = &fixtures_of(scene)->script;
    if (!script->text) {
        write_json(script, scene, "[", print_cue, "]");
    }
    return script;
}

HsimPlayerDef fixture_player_def(const BenchScene *scene)
{
    HsimPlayerDef def = hsim_player_def();
    def.track = scene->track;
    def.simd = scene->def.simd;
    return def;
}

static void discard(JsonFixture *json)
{
    if (json->text) {
        unlink(json->path);
        free(json->text);
    }
}

void fixtures_destroy(CallFixtures *fixtures)
{
    if (fixtures) {
        discard(&fixtures->track);
        discard(&fixtures->script);
        hsim_player_destroy(fixtures->recording.player);
        hsim_replay_destroy(fixtures->recording.replay);
        hsim_recorder_destroy(fixtures->recording.recorder);
        hsim_world_destroy(fixtures->recording.world);
        hsim_world_destroy(fixtures->world);
        free(fixtures->buffer);
        free(fixtures);
    }
}
