/* The members of release 1.0.0 come first, in the order of their tables. A bool is a u32, a list
 * is a u32 count and its items, and a member whose guard is false is left out.
 *
 * Each later version then has a record for every member that it added and that differs from its
 * default: the version and the index of the struct that holds the member, as u32s, the member's
 * name with its terminator, and its value. A def that uses none packs just as it did in 1.0.0. */
#include "track/pack.h"

#include "base/error.h"
#include "ground/solid_def.h"
#include "track/track_def.h"

/* One walk serves both directions: it writes to `out` or, if that is NULL, reads from `in`. After a
 * failure, each step does nothing. */
typedef struct DefCodec {
    Buffer *out;
    const uint8_t *in;
    size_t left;
    Arena *arena;
    uint32_t scopes;       /* A bit for each PackScope that is included. */
    uint32_t version;      /* Members that were added after this are left out. */
    uint32_t struct_count; /* How many structs the search for additions has met. */
    HsimStatus status;
    HsimError *error;
} DefCodec;

static void refuse(DefCodec *codec, const char *wanted, const char *found)
{
    if (codec->status == HSIM_OK)
        codec->status = hsim_fail(codec->error, HSIM_ERROR_BAD_TRACK,
                                  "packed track: wanted %s, found %s", wanted, found);
}

static void code_bytes(DefCodec *codec, void *bytes, size_t size)
{
    if (codec->status != HSIM_OK || size == 0)
        return;
    if (codec->out) {
        codec->status = hsim_buffer_append(codec->out, bytes, size, codec->error);
    } else if (size > codec->left) {
        refuse(codec, "more bytes", "their end");
    } else {
        memcpy(bytes, codec->in, size);
        codec->in += size;
        codec->left -= size;
    }
}

/* Returns the value that was written or read. */
static uint32_t code_u32(DefCodec *codec, uint32_t value, uint32_t max)
{
    code_bytes(codec, &value, sizeof value);
    if (value > max)
        refuse(codec, "a number in its range", "a larger one");
    return codec->status == HSIM_OK ? value : 0;
}

static void code_number(DefCodec *codec, const Field *field, void *item)
{
    if (field->type == FIELD_BOOL) {
        const bool value = code_u32(codec, *(bool *)item, 1);
        if (!codec->out)
            *(bool *)item = value;
    } else if (codec->out && field->type == FIELD_FLOAT) {
        code_bytes(codec, &(float){*(float *)item + 0.0f}, sizeof(float)); /* -0 becomes 0. */
    } else if (codec->out && field->type == FIELD_DOUBLE) {
        code_bytes(codec, &(double){*(double *)item + 0.0}, sizeof(double));
    } else {
        code_bytes(codec, item, field_item_size(field));
    }
}

/* Returns `items` when writing, and room for as many when reading. No item packs to fewer than
 * `min_packed_size` bytes, so a false count is refused before it takes any memory. */
static void *room_for(DefCodec *codec, const void *items, uint64_t count, size_t item_size,
                      size_t min_packed_size)
{
    if (codec->out)
        return (void *)items;
    if (count > codec->left / min_packed_size)
        refuse(codec, "a list that fits in its bytes", "a longer one");
    if (codec->status != HSIM_OK || count == 0)
        return NULL;
    void *room = hsim_arena_allocate(codec->arena, (size_t)count, item_size, codec->error);
    if (!room)
        codec->status = HSIM_ERROR_NO_MEMORY;
    return room;
}

static const void *code_array(DefCodec *codec, FieldType type, const void *items, uint64_t count)
{
    const Field element = {.type = type};
    const size_t size = field_item_size(&element);
    uint8_t *array = room_for(codec, items, count, size, size);
    for (size_t i = 0; i < count && codec->status == HSIM_OK; i++)
        code_number(codec, &element, array + i * size);
    return array;
}

static void code_text(DefCodec *codec, const char **member)
{
    const char *text = *member ? *member : "";
    const uint32_t size = code_u32(codec, (uint32_t)strlen(text) + 1, UINT32_MAX);
    text = code_array(codec, FIELD_UINT8, text, size);
    if (size == 0 || !text || text[size - 1] != '\0')
        refuse(codec, "a terminated name", "none");
    if (!codec->out)
        *member = text;
}

/* The lengths of these arrays follow from other members, which a field table cannot say. */
static void code_mesh_arrays(DefCodec *codec, HsimMesh *mesh)
{
    HsimMesh coded = *mesh;
    const bool indexed = code_u32(codec, mesh->indices != NULL, 1);
    /* A mesh with no triangles need not have its vertices. */
    coded.vertex_count = code_u32(codec, mesh->triangle_count ? mesh->vertex_count : 0, UINT32_MAX);
    coded.vertices = code_array(codec, FIELD_FLOAT, mesh->vertices, 3ull * coded.vertex_count);
    coded.indices =
        code_array(codec, FIELD_UINT32, mesh->indices, indexed ? 3ull * mesh->triangle_count : 0);
    if (!codec->out)
        *mesh = coded;
}

static void code_terrain_heights(DefCodec *codec, HsimTerrain *grid)
{
    const float *heights =
        code_array(codec, FIELD_FLOAT, grid->heights, (uint64_t)grid->columns * grid->rows);
    if (!codec->out)
        grid->heights = heights;
}

static bool is_included(const DefCodec *codec, const Field *field, const void *object)
{
    return field->since <= codec->version && (codec->scopes >> field->scope & 1) &&
           field_is_in_use(field, object);
}

static void code_struct(DefCodec *codec, const FieldTable *table, void *object);

static void code_field(DefCodec *codec, const Field *field, void *object)
{
    FieldItems items = field_items(field, object);
    if (field->list == LIST_TEXT) {
        code_text(codec, (const char **)(void *)items.data);
    } else if (field->list) {
        items.count = code_u32(codec, items.count, (uint32_t)field->max);
        if (field->list == LIST_POINTER)
            items.data =
                room_for(codec, items.data, items.count, field->members->size, sizeof(uint32_t));
        if (!codec->out && codec->status == HSIM_OK)
            hsim_field_set_list(field, object, items);
    }
    for (size_t i = 0; i < items.count && codec->status == HSIM_OK; i++) {
        void *item = items.data + i * field_item_size(field);
        if (field->type == FIELD_STRUCT)
            code_struct(codec, field->members, item);
        else
            code_number(codec, field, item);
    }
}

static void code_struct(DefCodec *codec, const FieldTable *table, void *object)
{
    for (const Field *field = table->fields; field < table->fields + table->field_count; field++) {
        if (is_included(codec, field, object))
            code_field(codec, field, object);
        else if (!codec->out)
            hsim_field_set_default(field, object);
    }
    if (table == &hsim_mesh_fields)
        code_mesh_arrays(codec, object);
    if (table == &hsim_terrain_fields)
        code_terrain_heights(codec, object);
}

static void code_addition(DefCodec *codec, const Field *field, void *object, uint32_t struct_index)
{
    const uint32_t tag[] = {codec->version, struct_index};
    const size_t name_size = strlen(field->name) + 1;
    if (codec->out) {
        if (hsim_field_is_default(field, object))
            return;
        code_bytes(codec, (void *)tag, sizeof tag);
        code_bytes(codec, (void *)field->name, name_size);
    } else {
        if (codec->left < sizeof tag + name_size || memcmp(codec->in, tag, sizeof tag) != 0 ||
            memcmp(codec->in + sizeof tag, field->name, name_size) != 0)
            return;
        codec->in += sizeof tag + name_size;
        codec->left -= sizeof tag + name_size;
    }
    code_field(codec, field, object);
}

static void find_additions(DefCodec *codec, const FieldTable *table, void *object)
{
    const uint32_t struct_index = codec->struct_count++;
    for (const Field *field = table->fields; field < table->fields + table->field_count; field++) {
        if (codec->status != HSIM_OK || !is_included(codec, field, object))
            continue;
        if (field->since == codec->version) {
            code_addition(codec, field, object, struct_index);
        } else if (field->type == FIELD_STRUCT) {
            const FieldItems items = field_items(field, object);
            for (size_t i = 0; i < items.count; i++)
                find_additions(codec, field->members, items.data + i * field->members->size);
        }
    }
}

static void code_additions(DefCodec *codec, HsimTrackDef *def)
{
    for (codec->version = 2; codec->version <= HSIM_BEHAVIOUR_VERSION; codec->version++) {
        codec->struct_count = 0;
        find_additions(codec, &hsim_track_fields, def);
    }
}

static void code_def(DefCodec *codec, HsimTrackDef *def, PackScope scope)
{
    codec->scopes = (2u << scope) - 1;
    codec->version = 1;
    code_struct(codec, &hsim_track_fields, def);
    if (scope > PACK_RULES)
        code_additions(codec, def);
}

HsimStatus hsim_def_pack(const HsimTrackDef *def, PackScope scope, Buffer *bytes, HsimError *error)
{
    DefCodec codec = {.out = bytes, .error = error};
    code_def(&codec, (HsimTrackDef *)def, scope);
    return codec.status;
}

HsimStatus hsim_def_pack_additions(const HsimTrackDef *def, Buffer *bytes, HsimError *error)
{
    DefCodec codec = {.out = bytes, .scopes = ~(1u << PACK_LABELS), .error = error};
    code_additions(&codec, (HsimTrackDef *)def);
    return codec.status;
}

HsimStatus hsim_def_unpack(const void *bytes, size_t size, PackScope scope, Arena *arena,
                           HsimTrackDef *def, HsimError *error)
{
    DefCodec codec = {.in = bytes, .left = size, .arena = arena, .error = error};
    *def = (HsimTrackDef){.allocator = arena->allocator};
    code_def(&codec, def, scope);
    if (codec.left > 0)
        refuse(&codec, "the end", "more bytes");
    return codec.status;
}

HsimStatus hsim_def_copy(const HsimTrackDef *def, PackScope scope, Arena *arena, HsimTrackDef *copy,
                         HsimError *error)
{
    Buffer bytes = {.allocator = arena->allocator};
    HsimStatus status = hsim_def_pack(def, scope, &bytes, error);
    if (status == HSIM_OK)
        status = hsim_def_unpack(bytes.data, bytes.size, scope, arena, copy, error);
    hsim_buffer_free(&bytes);
    return status;
}
