/* The container: a header, a chunk of JSON and a chunk of bytes. */
#include "formats/gltf.h"

typedef struct Chunk {
    uint32_t size;
    char type[4];
} Chunk;

typedef struct Header {
    char magic[4];
    uint32_t version, size;
    Chunk json;
} Header;

enum {
    GLTF_VERSION = 2
};

static bool read_header(Json file, const uint8_t *bytes, size_t size, Header *header)
{
    const HsimStatus bad = HSIM_ERROR_BAD_TRACK;
    *header = (Header){0};
    if (size >= sizeof *header)
        memcpy(header, bytes, sizeof *header);
    if (memcmp(header->magic, "glTF", sizeof header->magic) != 0)
        hsim_json_fail(file, bad,
                       "byte 0: wanted a GLB header, found none: export as glTF Binary (.glb)");
    else if (header->version != GLTF_VERSION)
        hsim_json_fail(file, HSIM_ERROR_UNSUPPORTED, "byte 4: wanted glTF version 2, found %u",
                       header->version);
    else if (header->size > size || header->size < sizeof *header)
        hsim_json_fail(file, bad, "byte 8: wanted the %u bytes that it states, found %.0f",
                       header->size, (double)size);
    else if (memcmp(header->json.type, "JSON", sizeof header->json.type) != 0)
        hsim_json_fail(file, bad, "byte 16: wanted a JSON chunk, found another");
    else if (header->json.size > header->size - sizeof *header)
        hsim_json_fail(file, bad, "byte 12: wanted a chunk inside the file, found one of %u bytes",
                       header->json.size);
    return json_ok(file);
}

/* The binary chunk, if there is one, comes second. Any other chunk is an extension's. */
static void find_binary(Gltf *gltf, const uint8_t *bytes, const Header *header)
{
    const uint32_t offset = (uint32_t)sizeof *header + header->json.size;
    Chunk chunk;
    if (header->size - offset < sizeof chunk)
        return;
    memcpy(&chunk, bytes + offset, sizeof chunk);
    if (chunk.size > header->size - offset - sizeof chunk) {
        hsim_json_fail(gltf->root, HSIM_ERROR_BAD_TRACK,
                       "byte %u: wanted a chunk inside the file, found one of %u bytes", offset,
                       chunk.size);
    } else if (memcmp(chunk.type, "BIN", sizeof chunk.type) == 0) {
        gltf->binary = bytes + offset + sizeof chunk;
        gltf->binary_size = chunk.size;
    }
}

static bool starts_with_any(const char *name, const char *const *starts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (strncmp(name, starts[i], strlen(starts[i])) == 0)
            return true;
    }
    return false;
}

static void check_required_extensions(Json list)
{
    static const char *const COMPRESSIONS[] = {"KHR_draco_", "EXT_meshopt_", "KHR_meshopt_"};
    /* Those that are read, and those that change only how a model looks. */
    static const char *const HARMLESS[] = {
        "KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "KHR_materials_", "KHR_texture_",
        "EXT_texture_",          "MSFT_texture_",           "KHR_lights_",    "EXT_lights_",
        "KHR_animation_"};
    for (Json json = hsim_json_first(list); json.item; json = hsim_json_next(json)) {
        const char *name = hsim_json_string(json);
        if (starts_with_any(name, COMPRESSIONS, COUNT_OF(COMPRESSIONS)))
            hsim_json_fail(
                json, HSIM_ERROR_UNSUPPORTED,
                "wanted uncompressed meshes, found %.60s: export without Draco or meshopt "
                "(in Blender untick Compression; with gltfpack leave out -c and -cc)",
                name);
        else if (!starts_with_any(name, HARMLESS, COUNT_OF(HARMLESS)))
            hsim_json_fail(json, HSIM_ERROR_UNSUPPORTED,
                           "wanted a known extension, found %.60s: export without it", name);
    }
}

static void keep_item(Json json, void *item)
{
    *(Json *)item = json;
}

static GltfTable read_table(Json root, const char *name)
{
    GltfTable table = {.name = name};
    table.items = hsim_json_list(hsim_json_get(root, name), 0, UINT32_MAX, sizeof *table.items,
                                 keep_item, &table.count);
    table.read = (void **)hsim_json_allocate(root.reader, table.count, sizeof *table.read);
    return table;
}

void hsim_gltf_open(Gltf *gltf, JsonReader *reader, const uint8_t *bytes, size_t size)
{
    *gltf = (Gltf){.root.reader = reader};
    Header header;
    if (!read_header(gltf->root, bytes, size, &header))
        return;
    find_binary(gltf, bytes, &header);
    if (!json_ok(gltf->root))
        return;

    const uint8_t *text = bytes + sizeof header;
    size_t length = header.json.size;
    while (length > 0 && text[length - 1] == 0) /* Some exporters pad with zeros. */
        length--;
    const Json root = hsim_json_open(reader, text, length);
    if (!hsim_json_is_object(root))
        hsim_json_want(root, "an object");
    check_required_extensions(hsim_json_get(root, "extensionsRequired"));
    gltf->root = root;
    gltf->scenes = read_table(root, "scenes");
    gltf->nodes = read_table(root, "nodes");
    gltf->meshes = read_table(root, "meshes");
    gltf->accessors = read_table(root, "accessors");
    gltf->views = read_table(root, "bufferViews");
}

bool hsim_gltf_index(const GltfTable *table, Json reference, uint32_t *index)
{
    *index = (uint32_t)hsim_json_integer(reference, 0, UINT32_MAX);
    if (*index >= table->count)
        hsim_json_want(reference, "the index of one of the %u %s", table->count, table->name);
    else if (!hsim_json_is_object(table->items[*index]))
        hsim_json_want(table->items[*index], "an object");
    return json_ok(reference);
}
