#include "formats/gltf/document.h"

#include "base/common.h"

/* A .glb is a header, a chunk of JSON, and optionally a chunk of bytes. */
typedef struct GlbChunk {
    uint32_t size;
    char type[4];
} GlbChunk;

typedef struct GlbHeader {
    char magic[4];
    uint32_t version, size;
    GlbChunk json;
} GlbHeader;

enum {
    GLTF_VERSION = 2
};

static const char GLB_MAGIC[] = {'g', 'l', 'T', 'F'};

/* ---- The container ---- */

bool hsim_gltf_is_binary(const void *bytes, size_t size)
{
    return size >= sizeof GLB_MAGIC && memcmp(bytes, GLB_MAGIC, sizeof GLB_MAGIC) == 0;
}

bool hsim_gltf_is_text(Json root)
{
    return hsim_json_get(hsim_json_get(root, "asset"), "version").item &&
           (hsim_json_get(root, "scenes").item || hsim_json_get(root, "meshes").item);
}

/* Whether an object starts after any byte-order mark and white space. */
static bool starts_with_brace(GltfBytes bytes)
{
    size_t at = 0;
    while (at < bytes.size && bytes.data[at] && strchr("\xEF\xBB\xBF \t\r\n", bytes.data[at]))
        at++;
    return at < bytes.size && bytes.data[at] == '{';
}

static bool read_header(Json file, GltfBytes bytes, GlbHeader *header)
{
    const HsimStatus bad = HSIM_ERROR_BAD_TRACK;
    *header = (GlbHeader){0};
    if (bytes.size >= sizeof *header)
        memcpy(header, bytes.data, sizeof *header);
    if (!hsim_gltf_is_binary(header, sizeof *header))
        hsim_json_fail(file, bad,
                       "byte 0: wanted a GLB header or glTF's JSON in UTF-8, found neither: "
                       "export as glTF 2.0 (.glb or .gltf)");
    else if (header->version != GLTF_VERSION)
        hsim_json_fail(file, HSIM_ERROR_UNSUPPORTED, "byte 4: wanted glTF version 2, found %u",
                       header->version);
    else if (header->size > bytes.size || header->size < sizeof *header)
        hsim_json_fail(file, bad, "byte 8: wanted the %u bytes that it states, found %.0f",
                       header->size, (double)bytes.size);
    else if (memcmp(header->json.type, "JSON", sizeof header->json.type) != 0)
        hsim_json_fail(file, bad, "byte 16: wanted a JSON chunk, found another");
    else if (header->json.size > header->size - sizeof *header)
        hsim_json_fail(file, bad, "byte 12: wanted a chunk inside the file, found one of %u bytes",
                       header->json.size);
    return json_ok(file);
}

static void split_chunks(GltfDocument *document, GltfBytes bytes)
{
    GlbHeader header;
    if (!read_header(document->root, bytes, &header))
        return;
    GltfBytes *text = &document->text;
    *text = (GltfBytes){bytes.data + sizeof header, header.json.size};
    while (text->size > 0 && text->data[text->size - 1] == 0) /* Some exporters pad with zeros. */
        text->size--;

    /* The binary chunk, if there is one, comes second. Any other chunk is an extension's. */
    const uint32_t offset = (uint32_t)sizeof header + header.json.size;
    GlbChunk chunk;
    if (header.size - offset < sizeof chunk)
        return;
    memcpy(&chunk, bytes.data + offset, sizeof chunk);
    if (chunk.size > header.size - offset - sizeof chunk)
        hsim_json_fail(document->root, HSIM_ERROR_BAD_TRACK,
                       "byte %u: wanted a chunk inside the file, found one of %u bytes", offset,
                       chunk.size);
    else if (memcmp(chunk.type, "BIN", sizeof chunk.type) == 0)
        document->binary = (GltfBytes){bytes.data + offset + sizeof chunk, chunk.size};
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
    table.cache = (void **)hsim_json_allocate(root.reader, table.count, sizeof *table.cache);
    return table;
}

void hsim_gltf_open(GltfDocument *document, JsonReader *reader, GltfBytes bytes, GltfFiles *files)
{
    const bool is_text = starts_with_brace(bytes);
    *document =
        (GltfDocument){.root.reader = reader, .is_text = is_text, .text = bytes, .files = files};
    if (!is_text)
        split_chunks(document, bytes);
    if (!json_ok(document->root))
        return;

    const Json root = hsim_json_open(reader, document->text.data, document->text.size);
    if (!hsim_json_is_object(root))
        hsim_json_want(root, "an object");
    const Json version = hsim_json_get(hsim_json_get(root, "asset"), "version");
    if (is_text && strncmp(hsim_json_string_or(version, "2."), "2.", 2) != 0)
        hsim_json_fail(version, HSIM_ERROR_UNSUPPORTED, "wanted glTF version 2, found %.20s",
                       hsim_json_string(version));
    document->root = root;
    document->data_size = document->binary.size;
    document->scenes = read_table(root, "scenes");
    document->nodes = read_table(root, "nodes");
    document->meshes = read_table(root, "meshes");
    document->accessors = read_table(root, "accessors");
    document->views = read_table(root, "bufferViews");
    /* A binary chunk is read without this list, so a fault in it shows only where it is used. */
    const bool has_buffers = hsim_json_is_list(hsim_json_get(root, "buffers"));
    document->buffers = has_buffers ? read_table(root, "buffers") : (GltfTable){.name = "buffers"};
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

GltfBytes hsim_gltf_buffer(GltfDocument *document, Json reference)
{
    if (document->binary.data && hsim_json_integer(reference, 0, UINT32_MAX) == 0)
        return document->binary;
    uint32_t index;
    if (!hsim_gltf_index(&document->buffers, reference, &index))
        return (GltfBytes){0};
    GltfBytes *buffer = document->buffers.cache[index];
    if (buffer)
        return *buffer;

    const Json uri = hsim_json_get(document->buffers.items[index], "uri");
    if (!uri.item)
        hsim_json_want(uri, "a URI for data that is not in a binary chunk");
    const GltfBytes bytes = hsim_gltf_resolve_uri(document->files, uri);
    /* Many buffers may name one file, and each gets a copy. */
    document->data_size += bytes.size;
    if (document->data_size > HSIM_MAX_MODEL_BYTES)
        hsim_json_fail(uri, HSIM_ERROR_LIMIT,
                       "wanted at most %.0f bytes in all buffers, found more",
                       (double)HSIM_MAX_MODEL_BYTES);
    buffer = hsim_json_allocate(uri.reader, 1, sizeof *buffer);
    if (!buffer)
        return (GltfBytes){0};
    document->buffers.cache[index] = buffer;
    return *buffer = bytes;
}

/* ---- Extensions ---- */

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* `topic` is an extension's name without its vendor, as in "texture_webp". */
static bool can_be_read(const char *topic)
{
    static const char *const TOPICS[] = {
        /* These two are read. */
        "mesh_quantization", "mesh_gpu_instancing",
        /* These change only how a model looks, sounds or is labelled. */
        "materials_", "texture_", "packing_", "lights_", "lightmap", "technique", "blend",
        "animation_", "audio", "lod", "node_visibility", "node_hoverability", "node_selectability",
        "gaussian_splatting", "primitive_outline", "mesh_primitive_edge_visibility", "xmp",
        "mesh_features", "instance_features", "structural_metadata"};
    for (size_t i = 0; i < COUNT_OF(TOPICS); i++) {
        if (starts_with(topic, TOPICS[i]))
            return true;
    }
    return false;
}

void hsim_gltf_check_extensions(const GltfDocument *document)
{
    const Json list = hsim_json_get(document->root, "extensionsRequired");
    for (Json json = hsim_json_first(list); json.item; json = hsim_json_next(json)) {
        const char *name = hsim_json_string(json), *joint = strchr(name, '_');
        const char *topic = joint ? joint + 1 : "";
        const bool draco = starts_with(topic, "draco_");
        if (draco || starts_with(topic, "meshopt_"))
            hsim_json_fail(json, HSIM_ERROR_UNSUPPORTED,
                           "wanted uncompressed meshes, found %s compression (%.40s): in Blender "
                           "untick Compression; with gltfpack leave out -c, -cc and -cz; with "
                           "gltf-transform give optimize --compress false, or undo it with "
                           "\"gltf-transform copy IN OUT\"",
                           draco ? "Draco" : "meshopt", name);
        else if (!can_be_read(topic))
            hsim_json_fail(json, HSIM_ERROR_UNSUPPORTED,
                           "wanted a known extension, found %.60s: export without it", name);
    }
}
