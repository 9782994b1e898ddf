#include "formats/gltf/accessor.h"

#include "base/common.h"

/* The values of componentType. */
enum {
    COMPONENT_INT8 = 5120,
    COMPONENT_UINT8 = 5121,
    COMPONENT_INT16 = 5122,
    COMPONENT_UINT16 = 5123,
    COMPONENT_UINT32 = 5125,
    COMPONENT_FLOAT32 = 5126
};

enum {
    MAX_STRIDE = 252,
    /* Accessors may share sparse bytes, so the file's size does not bound the time to check them.
     */
    MAX_SPARSE_ELEMENTS = 3 * HSIM_MAX_TRIANGLES
};

typedef struct GltfBufferView {
    const uint8_t *bytes;
    uint32_t size;
    uint32_t stride; /* 0 if tightly packed. */
} GltfBufferView;

static uint32_t read_u32_or(Json object, const char *key, uint32_t fallback)
{
    return (uint32_t)hsim_json_integer_or(hsim_json_get(object, key), 0, UINT32_MAX, fallback);
}

static uint32_t read_count(Json object, const char *key, uint32_t most)
{
    return (uint32_t)hsim_json_integer(hsim_json_get(object, key), 0, most);
}

static const GltfBufferView *read_view(GltfDocument *document, Json reference)
{
    uint32_t index;
    if (!hsim_gltf_index(&document->views, reference, &index))
        return NULL;
    if (document->views.cache[index])
        return document->views.cache[index];

    const Json json = document->views.items[index];
    const uint32_t offset = read_u32_or(json, "byteOffset", 0);
    const uint32_t size = read_count(json, "byteLength", UINT32_MAX);
    const uint64_t stride =
        hsim_json_integer_or(hsim_json_get(json, "byteStride"), 0, MAX_STRIDE, 0);
    const GltfBytes buffer = hsim_gltf_buffer(document, hsim_json_get(json, "buffer"));
    if ((uint64_t)offset + size > buffer.size)
        hsim_json_fail(json, HSIM_ERROR_BAD_TRACK,
                       "wanted bytes within its buffer's %.0f, found %u from byte %u",
                       (double)buffer.size, size, offset);
    GltfBufferView *view = hsim_json_allocate(json.reader, 1, sizeof *view);
    if (view)
        *view = (GltfBufferView){buffer.data + offset, size, (uint32_t)stride};
    return document->views.cache[index] = view;
}

static uint32_t component_size(uint32_t type)
{
    return type <= COMPONENT_UINT8 ? 1 : type <= COMPONENT_UINT16 ? 2 : 4;
}

static uint32_t read_component_type(Json object, GltfAccessorUse use)
{
    const Json json = hsim_json_get(object, "componentType");
    const uint32_t type = (uint32_t)hsim_json_integer(json, 0, UINT32_MAX);
    if (use == GLTF_INDICES && type != COMPONENT_UINT8 && type != COMPONENT_UINT16 &&
        type != COMPONENT_UINT32)
        hsim_json_want(json, "an unsigned type for indices (5121, 5123 or 5125)");
    if (use != GLTF_INDICES && (type < COMPONENT_INT8 || type > COMPONENT_UINT16) &&
        type != COMPONENT_FLOAT32)
        hsim_json_want(json, "a type for coordinates (5120 to 5123, or 5126)");
    return type;
}

/* Finds the `count` elements that the bufferView and byteOffset of `json` point to. */
static GltfStridedArray read_array(GltfDocument *document, Json json, uint32_t type, uint32_t width,
                                   uint32_t count)
{
    const GltfBufferView *view = read_view(document, hsim_json_get(json, "bufferView"));
    const uint32_t offset = read_u32_or(json, "byteOffset", 0);
    if (!view)
        return (GltfStridedArray){0};
    const uint32_t element_size = width * component_size(type);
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
    return json_ok(json) ? (GltfStridedArray){view->bytes + offset, stride, type}
                         : (GltfStridedArray){0};
}

/* The bytes need not be aligned. */
#define RETURN_AS(type, bytes)                                                                     \
    do {                                                                                           \
        type value;                                                                                \
        memcpy(&value, bytes, sizeof value);                                                       \
        return (double)value;                                                                      \
    } while (0)

static double component_at(const GltfStridedArray *array, uint32_t element, uint32_t component)
{
    const uint8_t *bytes = array->first + (size_t)element * array->stride +
                           (size_t)component * component_size(array->component_type);
    switch (array->component_type) {
    case COMPONENT_INT8:
        RETURN_AS(int8_t, bytes);
    case COMPONENT_UINT8:
        RETURN_AS(uint8_t, bytes);
    case COMPONENT_INT16:
        RETURN_AS(int16_t, bytes);
    case COMPONENT_UINT16:
        RETURN_AS(uint16_t, bytes);
    case COMPONENT_UINT32:
        RETURN_AS(uint32_t, bytes);
    default:
        RETURN_AS(float, bytes);
    }
}

static void read_sparse(GltfDocument *document, Json sparse, GltfAccessor *accessor)
{
    const uint32_t count = read_count(sparse, "count", accessor->count);
    document->sparse_count += count;
    if (document->sparse_count > MAX_SPARSE_ELEMENTS)
        hsim_json_fail(sparse, HSIM_ERROR_LIMIT,
                       "wanted at most %d sparse elements in all, found more", MAX_SPARSE_ELEMENTS);
    const Json indices = hsim_json_get(sparse, "indices"), values = hsim_json_get(sparse, "values");
    if (!hsim_json_is_object(indices) || !hsim_json_is_object(values))
        hsim_json_want(sparse, "indices and values");
    const uint32_t index_type = read_component_type(indices, GLTF_INDICES);
    accessor->sparse_count = count;
    accessor->sparse_indices = read_array(document, indices, index_type, 1, count);
    accessor->sparse_values =
        read_array(document, values, accessor->dense.component_type, accessor->width, count);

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

static GltfAccessor read_accessor(GltfDocument *document, Json json, GltfAccessorUse use)
{
    static const char *const TYPES[] = {[1] = "SCALAR", [3] = "VEC3", [4] = "VEC4"};
    GltfAccessor accessor = {.json = json, .use = use};
    accessor.width = use == GLTF_INDICES ? 1 : use == GLTF_INSTANCE_ROTATIONS ? 4 : 3;
    hsim_json_choice(hsim_json_get(json, "type"), &TYPES[accessor.width], 1);
    accessor.normalised = use != GLTF_INDICES && hsim_json_flag(hsim_json_get(json, "normalized"));
    accessor.count = read_count(json, "count", UINT32_MAX);
    accessor.dense.component_type = read_component_type(json, use);

    /* An accessor with no data is all zeros. In a mesh that is a sign of lost data. */
    const bool is_in_mesh = use == GLTF_INDICES || use == GLTF_POSITIONS;
    const Json sparse = hsim_json_get(json, "sparse");
    if (hsim_json_get(json, "bufferView").item || (is_in_mesh && !sparse.item))
        accessor.dense = read_array(document, json, accessor.dense.component_type, accessor.width,
                                    accessor.count);
    if (sparse.item)
        read_sparse(document, sparse, &accessor);
    if (is_in_mesh && !accessor.dense.first && accessor.count > document->data_size)
        hsim_json_fail(json, HSIM_ERROR_LIMIT,
                       "wanted no more elements than the %.0f bytes of data, found %u with no "
                       "bufferView",
                       (double)document->data_size, accessor.count);
    return accessor;
}

const GltfAccessor *hsim_gltf_accessor(GltfDocument *document, Json reference, GltfAccessorUse use)
{
    uint32_t index;
    if (!hsim_gltf_index(&document->accessors, reference, &index))
        return NULL;
    GltfAccessor *cached = document->accessors.cache[index];
    if (cached && cached->use == use)
        return cached;
    const GltfAccessor accessor = read_accessor(document, document->accessors.items[index], use);
    cached = hsim_json_allocate(reference.reader, 1, sizeof *cached);
    if (cached)
        *cached = accessor;
    return document->accessors.cache[index] = cached;
}

/* Returns the place of `index` among the sparse elements, or their count if it is not there. */
static uint32_t find_sparse(const GltfAccessor *accessor, uint32_t index)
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

static double normalise(double value, uint32_t type)
{
    if (type > COMPONENT_UINT16)
        return value;
    const uint32_t sign_bits = type == COMPONENT_INT8 || type == COMPONENT_INT16;
    const double share = value / ((1u << (8 * component_size(type) - sign_bits)) - 1);
    return share < -1.0 ? -1.0 : share;
}

void hsim_gltf_element(const GltfAccessor *accessor, uint32_t index, double *components)
{
    ASSERT(index < accessor->count);
    const uint32_t place = find_sparse(accessor, index);
    const bool sparse = place < accessor->sparse_count;
    const GltfStridedArray *array = sparse ? &accessor->sparse_values : &accessor->dense;
    for (uint32_t i = 0; i < accessor->width; i++) {
        const double value = array->first ? component_at(array, sparse ? place : index, i) : 0.0;
        components[i] = accessor->normalised ? normalise(value, array->component_type) : value;
    }
}
