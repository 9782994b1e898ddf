/* Accessors, checked against the file once so that reading an element needs no check. */
#include "formats/gltf.h"

/* The values of componentType. */
enum {
    INT8 = 5120,
    UINT8 = 5121,
    INT16 = 5122,
    UINT16 = 5123,
    UINT32 = 5125,
    FLOAT32 = 5126
};

enum {
    MAX_STRIDE = 252,
    /* Accessors may share their sparse bytes, so the file's size does not bound checking them. */
    MAX_SPARSE_ELEMENTS = 3 * HSIM_MAX_TRIANGLES
};

typedef struct View {
    const uint8_t *bytes;
    uint32_t size;
    uint32_t stride; /* 0 if tightly packed. */
} View;

static uint32_t read_u32_or(Json object, const char *key, uint32_t fallback)
{
    return (uint32_t)hsim_json_integer_or(hsim_json_get(object, key), 0, UINT32_MAX, fallback);
}

static uint32_t read_count(Json object, const char *key, uint32_t most)
{
    return (uint32_t)hsim_json_integer(hsim_json_get(object, key), 0, most);
}

static const View *read_view(Gltf *gltf, Json reference)
{
    uint32_t index;
    if (!hsim_gltf_index(&gltf->views, reference, &index))
        return NULL;
    if (gltf->views.read[index])
        return gltf->views.read[index];

    const Json json = gltf->views.items[index];
    const uint32_t offset = read_u32_or(json, "byteOffset", 0);
    const uint32_t size = read_count(json, "byteLength", UINT32_MAX);
    const uint64_t stride =
        hsim_json_integer_or(hsim_json_get(json, "byteStride"), 0, MAX_STRIDE, 0);
    if (read_count(json, "buffer", UINT32_MAX) != 0 || !gltf->binary)
        hsim_json_fail(json, HSIM_ERROR_UNSUPPORTED,
                       "wanted data in the file's binary chunk, found it elsewhere: export as one "
                       "uncompressed glTF Binary (.glb)");
    if ((uint64_t)offset + size > gltf->binary_size)
        hsim_json_fail(json, HSIM_ERROR_BAD_TRACK,
                       "wanted bytes within the binary chunk's %u, found %u from byte %u",
                       gltf->binary_size, size, offset);
    View *view = hsim_json_allocate(json.reader, 1, sizeof *view);
    if (view)
        *view = (View){gltf->binary + offset, size, (uint32_t)stride};
    return gltf->views.read[index] = view;
}

static uint32_t component_size(uint32_t component)
{
    return component <= UINT8 ? 1 : component <= UINT16 ? 2 : 4;
}

static uint32_t read_component_type(Json object, AccessorUse use)
{
    const Json json = hsim_json_get(object, "componentType");
    const uint32_t type = (uint32_t)hsim_json_integer(json, 0, UINT32_MAX);
    if (use == ACCESSOR_INDICES && type != UINT8 && type != UINT16 && type != UINT32)
        hsim_json_want(json, "an unsigned type for indices (5121, 5123 or 5125)");
    if (use == ACCESSOR_POSITIONS && (type < INT8 || type > UINT16) && type != FLOAT32)
        hsim_json_want(json, "a type for positions (5120 to 5123, or 5126)");
    return type;
}

/* The `count` elements that the bufferView and byteOffset of `json` point to. */
static Run read_run(Gltf *gltf, Json json, uint32_t component, uint32_t width, uint32_t count)
{
    const View *view = read_view(gltf, hsim_json_get(json, "bufferView"));
    const uint32_t offset = read_u32_or(json, "byteOffset", 0);
    if (!view)
        return (Run){0};
    const uint32_t element_size = width * component_size(component);
    const uint32_t stride = view->stride ? view->stride : element_size;
    const uint64_t end = offset + (count ? (uint64_t)(count - 1) * stride + element_size : 0);
    if (stride < element_size)
        hsim_json_fail(json, HSIM_ERROR_BAD_TRACK,
                       "wanted a byteStride of %u or more in its bufferView, found %u",
                       element_size, stride);
    if (end > view->size)
        hsim_json_fail(
            json, HSIM_ERROR_BAD_TRACK,
            "wanted elements within its bufferView's %u bytes, found %u that end at %.0f",
            view->size, count, (double)end);
    return json_ok(json) ? (Run){view->bytes + offset, stride, component} : (Run){0};
}

/* The bytes need not be aligned. */
#define RETURN_AS(type, bytes)                                                                     \
    do {                                                                                           \
        type value;                                                                                \
        memcpy(&value, bytes, sizeof value);                                                       \
        return (double)value;                                                                      \
    } while (0)

static double component_at(const Run *run, uint32_t element, uint32_t component)
{
    const uint8_t *bytes = run->first + (size_t)element * run->stride +
                           (size_t)component * component_size(run->component);
    switch (run->component) {
    case INT8:
        RETURN_AS(int8_t, bytes);
    case UINT8:
        RETURN_AS(uint8_t, bytes);
    case INT16:
        RETURN_AS(int16_t, bytes);
    case UINT16:
        RETURN_AS(uint16_t, bytes);
    case UINT32:
        RETURN_AS(uint32_t, bytes);
    default:
        RETURN_AS(float, bytes);
    }
}

static void read_sparse(Gltf *gltf, Json sparse, Accessor *accessor)
{
    const uint32_t count = read_count(sparse, "count", accessor->count);
    gltf->sparse_count += count;
    if (gltf->sparse_count > MAX_SPARSE_ELEMENTS)
        hsim_json_fail(sparse, HSIM_ERROR_LIMIT,
                       "wanted at most %d sparse elements in all, found more", MAX_SPARSE_ELEMENTS);
    const Json indices = hsim_json_get(sparse, "indices"), values = hsim_json_get(sparse, "values");
    if (!hsim_json_is_object(indices) || !hsim_json_is_object(values))
        hsim_json_want(sparse, "indices and values");
    const uint32_t index_type = read_component_type(indices, ACCESSOR_INDICES);
    accessor->sparse_count = count;
    accessor->sparse_indices = read_run(gltf, indices, index_type, 1, count);
    accessor->sparse_values =
        read_run(gltf, values, accessor->dense.component, accessor->width, count);

    double previous = -1.0;
    for (uint32_t i = 0; i < count && json_ok(sparse); i++) {
        const double index = component_at(&accessor->sparse_indices, i, 0);
        if (index <= previous || index >= accessor->count)
            hsim_json_fail(indices, HSIM_ERROR_BAD_TRACK,
                           "element %u: wanted a rising index below %u, found %.0f", i,
                           accessor->count, index);
        previous = index;
    }
}

static void read_accessor(Gltf *gltf, Json json, AccessorUse use, Accessor *accessor)
{
    const char *const type = use == ACCESSOR_INDICES ? "SCALAR" : "VEC3";
    hsim_json_choice(hsim_json_get(json, "type"), &type, 1);
    accessor->json = json;
    accessor->width = use;
    accessor->normalised =
        use == ACCESSOR_POSITIONS && hsim_json_flag(hsim_json_get(json, "normalized"));
    accessor->count = read_count(json, "count", UINT32_MAX);
    accessor->dense.component = read_component_type(json, use);

    const Json sparse = hsim_json_get(json, "sparse");
    if (hsim_json_get(json, "bufferView").item || !sparse.item)
        accessor->dense =
            read_run(gltf, json, accessor->dense.component, accessor->width, accessor->count);
    else if (accessor->count > gltf->binary_size)
        hsim_json_fail(json, HSIM_ERROR_LIMIT,
                       "wanted no more elements than the %u bytes of data, found %u with no "
                       "bufferView",
                       gltf->binary_size, accessor->count);
    if (sparse.item)
        read_sparse(gltf, sparse, accessor);
}

const Accessor *hsim_gltf_accessor(Gltf *gltf, Json reference, AccessorUse use)
{
    uint32_t index;
    if (!hsim_gltf_index(&gltf->accessors, reference, &index))
        return NULL;
    Accessor *accessor = gltf->accessors.read[index];
    if (!accessor)
        accessor = hsim_json_allocate(reference.reader, 1, sizeof *accessor);
    /* One that is put to a second use is read again, and fails for its type. */
    if (accessor && accessor->width != use)
        read_accessor(gltf, gltf->accessors.items[index], use, accessor);
    gltf->accessors.read[index] = accessor;
    return json_ok(reference) ? accessor : NULL;
}

/* The place of `index` among the sparse elements; their count if it is not one. */
static uint32_t find_sparse(const Accessor *accessor, uint32_t index)
{
    uint32_t low = 0, high = accessor->sparse_count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        const double found = component_at(&accessor->sparse_indices, middle, 0);
        if (found == index)
            return middle;
        if (found < index)
            low = middle + 1;
        else
            high = middle;
    }
    return accessor->sparse_count;
}

static double normalise(double value, uint32_t component)
{
    if (component > UINT16)
        return value;
    const uint32_t sign_bits = component == INT8 || component == INT16;
    const double share = value / ((1u << (8 * component_size(component) - sign_bits)) - 1);
    return share < -1.0 ? -1.0 : share;
}

void hsim_accessor_get(const Accessor *accessor, uint32_t index, double *components)
{
    const uint32_t place = find_sparse(accessor, index);
    const bool sparse = place < accessor->sparse_count;
    const Run *run = sparse ? &accessor->sparse_values : &accessor->dense;
    for (uint32_t i = 0; i < accessor->width; i++) {
        const double value = run->first ? component_at(run, sparse ? place : index, i) : 0.0;
        components[i] = accessor->normalised ? normalise(value, run->component) : value;
    }
}
