/* Packed bikes, one after another, for the bikes of one race. */
#include "fuzz/fuzz.h"

#define MAX_CORRECTIONS 4

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static HsimWorld *start, *world;
    if (!start) {
        const HsimTrack *track = make_saved_track(0);
        start = start_packed_race(track);
        world = start_packed_race(track);
    }
    require(hsim_world_copy(world, start, NULL) == HSIM_OK);
    HsimBikeId bikes[PACKED_RACE_BIKES];
    hsim_world_bikes(world, bikes, PACKED_RACE_BIKES);
    bool changed = false;
    for (size_t i = 0; i < MAX_CORRECTIONS && i * sizeof(HsimPackedBike) < size; i++) {
        const size_t at = i * sizeof(HsimPackedBike);
        HsimPackedBike packed = {0};
        memcpy(&packed, data + at, min_size(size - at, sizeof packed));
        const HsimBikeId bike = bikes[i % PACKED_RACE_BIKES];
        const uint64_t before = hsim_world_hash(world);
        HsimError error = {0};
        if (accepted(hsim_bike_correct(world, bike, &packed, &error), &error)) {
            changed = true;
            require(hsim_world_step(world, (uint32_t)(size % 3)) == HSIM_OK);
            require(hsim_bike_pack(world, bike, &packed) == HSIM_OK);
        } else {
            require(hsim_world_hash(world) == before);
        }
    }
    if (changed)
        exercise_world(world);
    return 0;
}
