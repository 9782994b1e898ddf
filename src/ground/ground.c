#include "ground/bvh.h"

/* About one cell for each leaf, as far as the memory allowed goes. */
#define TRIANGLES_PER_CELL 8
#define MAX_BYTES_PER_TRIANGLE 90
#define NODE_ALIGNMENT 64

static void *allocate_part(Ground *ground, const HsimAllocator *allocator, size_t count,
                           size_t item_size, HsimError *error)
{
    ground->bytes += count * item_size;
    return hsim_allocate(allocator, count, item_size, error);
}

static uint32_t cells_allowed(const Ground *ground, size_t bvh_bytes)
{
    const size_t allowed = (size_t)ground->triangle_count * MAX_BYTES_PER_TRIANGLE;
    const size_t used = ground->bytes + bvh_bytes;
    const size_t affordable = allowed > used ? (allowed - used) / sizeof(BvhNode) : 0;
    const uint32_t wanted = ground->triangle_count / TRIANGLES_PER_CELL;
    return affordable < wanted ? (uint32_t)affordable : wanted;
}

static bool add_nodes(Ground *ground, const Buffer *bvh, HsimError *error)
{
    ground->first_entry = (uint32_t)(bvh->size / sizeof(BvhNode));
    ground->cells =
        hsim_bvh_plan_grid(bvh->data, ground->first_entry, cells_allowed(ground, bvh->size));
    const size_t size =
        bvh->size + grid_cell_count(&ground->cells) * sizeof(BvhNode) + NODE_ALIGNMENT;
    uint8_t *memory = allocate_part(ground, &bvh->allocator, size, 1, error);
    if (!memory)
        return false;
    ground->node_memory = memory;
    ground->nodes = memcpy(align_up(memory, NODE_ALIGNMENT), bvh->data, bvh->size);
    hsim_bvh_fill_grid(ground);
    return true;
}

static bool add_tops(Ground *ground, const Triangle *triangles, const HsimAllocator *allocator,
                     HsimError *error)
{
    TopGrid *tops = &ground->tops;
    tops->cells = hsim_top_grid_plan(ground);
    tops->heights =
        allocate_part(ground, allocator, grid_cell_count(&tops->cells), sizeof(float), error);
    if (tops->heights)
        hsim_top_grid_fill(tops, triangles, ground->triangle_count);
    return tops->heights != NULL;
}

Ground *hsim_ground_create(const Triangle *triangles, size_t count, const HsimAllocator *allocator,
                           HsimError *error)
{
    Ground *ground = hsim_allocate(allocator, 1, sizeof *ground, error);
    if (!ground)
        return NULL;
    *ground = (Ground){.triangle_count = (uint32_t)count, .bytes = sizeof *ground};
    ground->rows =
        allocate_part(ground, allocator, count * ROWS_PER_LEAF + FAN_OUT, sizeof(float), error);
    if (ground->rows)
        ground->materials = allocate_part(ground, allocator, count, 1, error);
    Buffer bvh = {.allocator = *allocator};
    const bool made =
        ground->materials && hsim_bvh_build(ground, triangles, &bvh, error) == HSIM_OK &&
        add_nodes(ground, &bvh, error) && add_tops(ground, triangles, allocator, error);
    hsim_buffer_free(&bvh);
    if (made)
        return ground;
    hsim_ground_destroy(ground, allocator);
    return NULL;
}

void hsim_ground_destroy(Ground *ground, const HsimAllocator *allocator)
{
    if (!ground)
        return;
    hsim_release(allocator, ground->tops.heights);
    hsim_release(allocator, ground->node_memory);
    hsim_release(allocator, ground->materials);
    hsim_release(allocator, ground->rows);
    hsim_release(allocator, ground);
}

GroundInfo hsim_ground_info(const Ground *ground)
{
    GroundInfo info = {.bytes = ground->bytes};
    if (ground->triangle_count > 0)
        info.bounds = ground->bounds;
    return info;
}

static HsimTriangle triangle_as_given(const Ground *ground, BvhLeaf leaf, uint32_t index)
{
    const Triangle found =
        triangle_reversed_if(leaf_triangle(ground, leaf, index),
                             ground->materials[leaf.first + index] & INSIDE_OUT_FLAG);
    return (HsimTriangle){{found.corners[0], found.corners[1], found.corners[2]},
                          material_at(ground, triangle_id(leaf, index))};
}

/* Each leaf is the child of just one node of the BVH. */
uint32_t hsim_ground_triangles(const Ground *ground, HsimTriangle *triangles, uint32_t capacity)
{
    uint32_t count = 0;
    for (uint32_t node = 0; triangles && node < ground->first_entry; node++) {
        for (uint32_t child = 0; child < FAN_OUT; child++) {
            const BvhLink link = ground->nodes[node].links[child];
            const BvhLeaf leaf = link & LEAF_FLAG ? leaf_of(link) : (BvhLeaf){0};
            for (uint32_t index = 0; index < leaf.count && count < capacity; index++)
                triangles[count++] = triangle_as_given(ground, leaf, index);
        }
    }
    return ground->kept_count;
}

HsimMaterial hsim_ground_material(const Ground *ground, uint32_t triangle)
{
    return material_at(ground, triangle);
}

HsimVec3 hsim_ground_normal(const Ground *ground, uint32_t triangle)
{
    return normal_at(ground, triangle);
}

float hsim_material_grip(HsimMaterial material)
{
    static const float GRIPS[HSIM_MATERIAL_COUNT] = {
        [HSIM_MATERIAL_DEFAULT] = 1.0f, [HSIM_MATERIAL_ASPHALT] = 1.0f,
        [HSIM_MATERIAL_WATER] = 1.0f,   [HSIM_MATERIAL_SAND] = 0.7f,
        [HSIM_MATERIAL_ICE] = 0.35f,    [HSIM_MATERIAL_METAL] = 1.25f,
    };
    return GRIPS[material];
}
