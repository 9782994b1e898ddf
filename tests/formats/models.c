#include "formats/models.h"

static void put(Model *model, const void *bytes, size_t size)
{
    assert_true(size <= sizeof model->bytes - model->size);
    memcpy(model->bytes + model->size, bytes, size);
    model->size += size;
}

static void put_chunk(Model *model, const char type[4], const void *bytes, size_t size,
                      char padding)
{
    const uint32_t padded = (uint32_t)(size + 3) / 4 * 4;
    put(model, &padded, sizeof padded);
    put(model, type, 4);
    put(model, bytes, size);
    while (model->size % 4 != 0)
        put(model, &padding, 1);
}

Model make_model(const char *json, const void *binary, size_t binary_size)
{
    Model model = {.bytes = {'g', 'l', 'T', 'F', 2}, .size = 12};
    char *text = with_quotes(json);
    put_chunk(&model, "JSON", text, strlen(text), ' ');
    free(text);
    if (binary)
        put_chunk(&model, "BIN", binary, binary_size, 0);
    const uint32_t size = (uint32_t)model.size;
    memcpy(model.bytes + 8, &size, sizeof size);
    return model;
}

Model triangle_model(const char *nodes)
{
    static const float CORNERS[] = {0, 1, 0, 4, 1, 0, 0, 1, 4};
    char json[2048];
    snprintf(json, sizeof json,
             "{'scenes': [{'nodes': [0]}], 'nodes': [%s],"
             " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
             " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
             " 'bufferViews': [{'buffer': 0, 'byteLength': 36}]}",
             nodes);
    return make_model(json, CORNERS, sizeof CORNERS);
}

HsimTrack *try_model(const Model *model, const HsimLoadOptions *options, HsimError *error)
{
    HsimLoadOptions with_model = options ? *options : hsim_load_options();
    with_model.model = model->bytes;
    with_model.model_size = model->size;
    return try_parse("{'environmentGlb': 'bay.glb'}", &with_model, error);
}

HsimTrack *load_model(Model model)
{
    HsimError error;
    HsimTrack *track = try_model(&model, NULL, &error);
    if (!track)
        fail_msg("%s", error.message);
    return track;
}

void assert_model_refused(Model model, HsimStatus status, const char *message)
{
    CountingAllocator counter = {0};
    HsimLoadOptions options = hsim_load_options();
    options.allocator = counting_allocator(&counter);
    HsimError error;
    if (try_model(&model, &options, &error))
        fail_msg("loaded, though it should fail with: %s", message);
    assert_error(&error, status, message);
    assert_contains(error.message, "bay.glb: ");
    assert_int_equal(counter.live, 0);
    assert_true(counter.peak_bytes < 100000);
}

uint32_t triangles_in(Model model)
{
    HsimTrack *track = load_model(model);
    const uint32_t count = hsim_track_info(track)->triangle_count;
    hsim_track_destroy(track);
    return count;
}

void assert_bounds(const HsimTrack *track, HsimVec3 min, HsimVec3 max)
{
    const HsimTrackInfo *info = hsim_track_info(track);
    assert_near(info->ground_min.x, min.x, 1e-5);
    assert_near(info->ground_min.y, min.y, 1e-5);
    assert_near(info->ground_min.z, min.z, 1e-5);
    assert_near(info->ground_max.x, max.x, 1e-5);
    assert_near(info->ground_max.y, max.y, 1e-5);
    assert_near(info->ground_max.z, max.z, 1e-5);
}
