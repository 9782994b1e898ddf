/* Models, binary and text, in a track that has no course, so that their markers are read. */
#include "fuzz/fuzz.h"

enum {
    FILE_SIZE_AT = 8,
    JSON_SIZE_AT = 12,
    JSON_AT = 20
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char TRACK[] = "{\"environmentGlb\": \"fuzz.glb\"}";
    HsimLoadOptions options = hsim_load_options();
    options.allocator = frugal_allocator();
    options.model = data;
    options.model_size = size;
    options.skip_missing = size % 2;
    HsimError error = {0};
    exercise_track(hsim_track_parse(TRACK, sizeof TRACK - 1, &options, &error), &error);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    Random random = {.seed = seed};
    if (size > 0 && data[0] == '{')
        return mutate_json(data, size, capacity, &random);
    if (random_below(&random, 3) == 0)
        return mutate_numbers(data, size, capacity, &random);
    size = mutate_span((Bytes){data, size}, capacity, JSON_SIZE_AT, JSON_AT, mutate_json, &random);
    if (size >= JSON_AT)
        memcpy(data + FILE_SIZE_AT, &(uint32_t){(uint32_t)size}, sizeof(uint32_t));
    return size;
}
