/* Track JSON, in either format. */
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    HsimLoadOptions options = hsim_load_options();
    options.allocator = frugal_allocator();
    HsimError error = {0};
    HsimTrack *track = hsim_track_parse(data, size, &options, &error);
    if (!track && !accepted(error.status, &error) && error.status != HSIM_ERROR_NO_MEMORY) {
        options.skip_missing = true;
        track = hsim_track_parse(data, size, &options, &error);
    }
    exercise_track(track, &error);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    return mutate_json(data, size, capacity, &(Random){.seed = seed});
}
