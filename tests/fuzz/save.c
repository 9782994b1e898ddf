/* Saves, with their checksums mended. */
#include <cJSON.h>

#include "fuzz/fuzz.h"

/* Printing is slow, so only one save in so many is printed. */
#define PRINT_ONE_IN 8

static const HsimTrack *track_for(uint64_t hash)
{
    static HsimTrack *tracks[SAVED_TRACK_COUNT];
    for (uint32_t i = 0; i < SAVED_TRACK_COUNT; i++) {
        if (!tracks[i])
            tracks[i] = make_saved_track(i);
        if (hsim_track_info(tracks[i])->hash == hash)
            return tracks[i];
    }
    return NULL;
}

/* Whatever its fields hold, a save prints as JSON. */
static void print(Bytes save)
{
    static char text[1 << 20];
    size_t length;
    HsimError error = {0};
    if (!accepted(hsim_save_to_json(save.data, save.size, text, sizeof text, &length, &error),
                  &error))
        return;
    cJSON *json = cJSON_Parse(text);
    require(json && length == strlen(text));
    cJSON_Delete(json);
}

static void compare_with_world(Bytes save, const HsimWorld *world)
{
    const Bytes own = save_of(world);
    HsimDifference differences[4];
    uint32_t count;
    HsimError error = {0};
    accepted(hsim_save_diff(save.data, save.size, own.data, own.size, differences,
                            COUNT_OF(differences), &count, &error),
             &error);
    free(own.data);
}

static void restore_and_ride(Bytes save, const HsimSaveInfo *info)
{
    HsimWorldDef def = hsim_world_def();
    def.track = track_for(info->track_hash);
    def.tick_rate = info->tick_rate;
    def.max_bikes = info->max_bikes;
    HsimWorld *world = hsim_world_create(&def, NULL);
    if (!world)
        return;
    const uint64_t before = hsim_world_hash(world);
    HsimError error = {0};
    if (accepted(hsim_world_restore(world, save.data, save.size, &error), &error)) {
        const bool migrated = info->behaviour_version != HSIM_BEHAVIOUR_VERSION;
        require(info->light || migrated || hsim_world_hash(world) == info->hash);
        exercise_world(world);
    } else {
        require(hsim_world_hash(world) == before);
    }
    if (info->hash % PRINT_ONE_IN == 0) {
        print(save);
        compare_with_world(save, world);
    }
    hsim_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Bytes save = copy_bytes(data, size);
    reseal_saves(save);
    HsimSaveInfo info;
    HsimError error = {0};
    if (accepted(hsim_save_get_info(save.data, save.size, &info, &error), &error))
        restore_and_ride(save, &info);
    free(save.data);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    return mutate_save(data, size, capacity, &(Random){.seed = seed});
}
