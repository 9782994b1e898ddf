#include "kit.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct Kit {
    void *room;
    HsimWorld *world;
    Recording recording;
    Document track, script;
};

typedef void PrintItem(FILE *stream, const Scene *scene, size_t index);

static Kit *kit_of(Scene *scene)
{
    if (!scene->kit) {
        scene->kit = allocate(1, sizeof *scene->kit);
        scene->kit->room = allocate(ROOM_BYTES, 1);
    }
    return scene->kit;
}

void *kit_room(Scene *scene)
{
    return kit_of(scene)->room;
}

HsimWorld *kit_world(Scene *scene)
{
    Kit *kit = kit_of(scene);
    if (!kit->world) {
        kit->world = make_world(&scene->def);
    }
    return kit->world;
}

const Recording *kit_recording(Scene *scene)
{
    Recording *recording = &kit_of(scene)->recording;
    if (!recording->world) {
        recording->world = make_world(&scene->def);
        MUST(hsim_world_restore(recording->world, scene->save, scene->save_size, NULL));
        recording->recorder = MADE(hsim_recorder_create(recording->world, NULL, NULL));
        MUST(hsim_bike_set_meter(recording->world, scene->bikes[0], 1, NULL));
        MUST(hsim_world_step(recording->world, RECORDED_TICKS));
        MUST(hsim_recorder_get_bytes(recording->recorder, &recording->bytes, &recording->size,
                                     NULL));
        recording->replay = MADE(hsim_replay_open(recording->bytes, recording->size, NULL, NULL));
        const HsimPlayerDef def = kit_player_def(scene);
        recording->player = MADE(hsim_player_create(recording->replay, &def, NULL));
    }
    return recording;
}

static void write_document(Document *document, const Scene *scene, const char *opening,
                           PrintItem *print_item, const char *closing)
{
    *document = (Document){.path = "/tmp/hoversim-bench-XXXXXX"};
    FILE *stream = MADE(open_memstream(&document->text, &document->size));
    for (size_t i = 0; i < scene->setup.points; i++) {
        fputs(i == 0 ? opening : ",\n", stream);
        print_item(stream, scene, i);
    }
    fputs(closing, stream);
    fclose(stream);

    FILE *file = MADE(fdopen(mkstemp(document->path), "w"));
    fputs(document->text, file);
    fclose(file);
}

static void print_point(FILE *stream, const Scene *scene, size_t index)
{
    fprintf(stream, "{\"x\": %.4f, \"y\": 0, \"z\": %.4f}", (double)scene->x[index],
            (double)scene->z[index]);
}

static void print_cue(FILE *stream, const Scene *scene, size_t index)
{
    fprintf(stream, "{\"bike\": %zu, \"tick\": %zu, \"throttle\": 0.75}", index % 8,
            scene->setup.points - index);
}

const Document *kit_track(Scene *scene)
{
    Document *track = &kit_of(scene)->track;
    if (!track->text) {
        write_document(track, scene, "{\"aiSplines\": [{\"id\": \"main\", \"points\": [",
                       print_point, "]}]}");
    }
    return track;
}

const Document *kit_script(Scene *scene)
{
    Document *script = &kit_of(scene)->script;
    if (!script->text) {
        write_document(script, scene, "[", print_cue, "]");
    }
    return script;
}

HsimPlayerDef kit_player_def(const Scene *scene)
{
    HsimPlayerDef def = hsim_player_def();
    def.track = scene->track;
    def.simd = scene->def.simd;
    return def;
}

static void discard(Document *document)
{
    if (document->text) {
        unlink(document->path);
        free(document->text);
    }
}

void kit_destroy(Kit *kit)
{
    if (kit) {
        discard(&kit->track);
        discard(&kit->script);
        hsim_player_destroy(kit->recording.player);
        hsim_replay_destroy(kit->recording.replay);
        hsim_recorder_destroy(kit->recording.recorder);
        hsim_world_destroy(kit->recording.world);
        hsim_world_destroy(kit->world);
        free(kit->room);
        free(kit);
    }
}
