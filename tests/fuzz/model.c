/* Models, binary and text, in a track that has no course, so that their markers are read, and then
 * as the model of an asset. */
#include "formats/load.h"
#include "fuzz/fuzz.h"

enum {
    FILE_SIZE_AT = 8,
    JSON_SIZE_AT = 12,
    JSON_AT = 20
};

/* The model is given as a replay would carry it. */
static void load_as_asset(GltfBytes model, HsimLoadOptions options)
{
    static const char TRACK[] = "{\"waveRiderBuoys\": [{\"position\": {\"x\":0,\"y\":0,\"z\":0}}]}";
    HsimError error = {0};
    Buffer attachments = {0};
    JsonReader reader = {.file = "fuzz.glb", .error = &error};
    hsim_gltf_attach(&(GltfFiles){.attachments = &attachments}, &reader, "/assets/props/buoy.glb",
                     model);
    options.model = NULL;
    options.model_size = 0;
    options.skip_missing = false;
    exercise_track(hsim_track_parse_labelled("fuzz", TRACK, sizeof TRACK - 1,
                                             (GltfBytes){attachments.data, attachments.size},
                                             &options, &error),
                   &error);
    hsim_buffer_free(&attachments);
}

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
    load_as_asset((GltfBytes){data, size}, options);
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
