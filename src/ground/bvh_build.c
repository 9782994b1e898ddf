/* Building the BVH from the top down, with a binned surface area heuristic (SAH). */
#include "ground/bvh.h"

/* Triangles are split by their centres in X, Y or Z, or by size. A split by size separates a large
 * slab from the fine detail around it, whose boxes it would otherwise enlarge. */
#define KEY_COUNT 4
#define BIN_COUNT 16
/* Below this depth a range is simply halved, so no input goes deeper than MAX_BVH_DEPTH. */
#define HALVING_DEPTH (MAX_BVH_DEPTH - 8)

typedef struct BuildItem {
    Box box;
    float size; /* Roughly a logarithm. */
    uint32_t triangle;
} BuildItem;

typedef struct SplitKeys {
    float of[KEY_COUNT];
} SplitKeys;

/* Items that lie together, and will share a subtree. */
typedef struct ItemRange {
    uint32_t first, count;
    Box box;
} ItemRange;

typedef struct SahBin {
    Box box;
    uint32_t count;
} SahBin;

typedef struct SahSplit {
    float cost;
    uint32_t key, bin; /* The bins below this one go left. */
    SahBin left, right;
} SahSplit;

/* A node that is linked to and has yet to be made. */
typedef struct BuildTask {
    ItemRange range;
    uint32_t node, depth;
} BuildTask;

typedef struct BvhBuilder {
    Ground *ground;
    const Triangle *triangles;
    BuildItem *items;
    Buffer *nodes;
    Buffer tasks;
} BvhBuilder;

BvhNode hsim_bvh_node(const BvhChild *children, uint32_t count)
{
    BvhChild sorted[FAN_OUT];
    for (uint32_t i = 0; i < FAN_OUT; i++) {
        const BvhChild child = i < count ? children[i] : (BvhChild){EMPTY_BOX, 0};
        uint32_t at = i;
        for (; i < count && at > 0 && sorted[at - 1].box.max.y > child.box.max.y; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = child;
    }
    BvhNode node;
    for (uint32_t i = 0; i < FAN_OUT; i++) {
        const Box *box = &sorted[i].box;
        node.sides[LOW_SIDE][0][i] = box->min.x;
        node.sides[LOW_SIDE][1][i] = box->min.y;
        node.sides[LOW_SIDE][2][i] = box->min.z;
        node.sides[HIGH_SIDE][0][i] = box->max.x;
        node.sides[HIGH_SIDE][1][i] = box->max.y;
        node.sides[HIGH_SIDE][2][i] = box->max.z;
        node.links[i] = sorted[i].link;
    }
    return node;
}

static void store_leaf(const BvhBuilder *builder, BvhLeaf leaf)
{
    for (uint32_t index = 0; index < leaf.count; index++) {
        const Triangle *given = &builder->triangles[builder->items[leaf.first + index].triangle];
        const Triangle wound = triangle_reversed_if(*given, triangle_cross(given).y < 0.0);
        const HsimVec3 normal = triangle_normal(&wound);
        for (uint32_t i = 0; i <= NORMAL_ROWS; i++) {
            const HsimVec3 vector = i == NORMAL_ROWS ? normal : wound.corners[i];
            leaf_row(builder->ground, leaf, i, 0)[index] = vector.x;
            leaf_row(builder->ground, leaf, i, 1)[index] = vector.y;
            leaf_row(builder->ground, leaf, i, 2)[index] = vector.z;
        }
        builder->ground->materials[leaf.first + index] =
            (uint8_t)(wound.material | (wound.inside_out ? INSIDE_OUT_FLAG : 0));
    }
    builder->ground->kept_count += leaf.count;
}

static void swap_items(BuildItem *a, BuildItem *b)
{
    const BuildItem held = *a;
    *a = *b;
    *b = held;
}

static bool same_triangle(const Triangle *a, const Triangle *b)
{
    bool same = a->material == b->material;
    for (uint32_t i = 0; i < 3; i++)
        same = same && a->corners[i].x == b->corners[i].x && a->corners[i].y == b->corners[i].y &&
               a->corners[i].z == b->corners[i].z;
    return same;
}

static ItemRange range_of(const BvhBuilder *builder, uint32_t first, uint32_t count)
{
    ItemRange range = {first, count, EMPTY_BOX};
    for (uint32_t i = first; i < first + count; i++)
        range.box = box_join(range.box, builder->items[i].box);
    return range;
}

/* Splits a range that no key can split. Copies of one triangle end up here, and are dropped. */
static ItemRange halve(const BvhBuilder *builder, ItemRange *range)
{
    const Triangle *first = &builder->triangles[builder->items[range->first].triangle];
    for (uint32_t i = range->first + range->count - 1; i > range->first + 1; i--)
        if (same_triangle(first, &builder->triangles[builder->items[i].triangle]))
            builder->items[i] = builder->items[range->first + --range->count];
    const ItemRange right =
        range_of(builder, range->first + range->count / 2, range->count - range->count / 2);
    *range = range_of(builder, range->first, range->count / 2);
    return right;
}

/* This estimates how likely a query is to meet the box. Most queries come from above, so the top
 * counts double. */
static float weighted_area(const Box *box)
{
    const HsimVec3 size = vec_sub(box->max, box->min);
    return 2.0f * size.x * size.z + size.y * (size.x + size.z);
}

static float bin_cost(const SahBin *bin)
{
    const uint32_t leaves = (bin->count + FAN_OUT - 1) / FAN_OUT;
    return weighted_area(&bin->box) * (float)leaves;
}

static SahBin bin_join(SahBin a, SahBin b)
{
    return (SahBin){box_join(a.box, b.box), a.count + b.count};
}

static SplitKeys keys_of(const BuildItem *item)
{
    const HsimVec3 sum = vec_add(item->box.min, item->box.max);
    return (SplitKeys){{sum.x, sum.y, sum.z, item->size}};
}

typedef struct SahBinning {
    SplitKeys low, scale;
} SahBinning;

static SahBinning binning_of(const BuildItem *items, uint32_t count)
{
    SahBinning binning = {.low = keys_of(&items[0])};
    SplitKeys high = binning.low;
    for (uint32_t i = 1; i < count; i++) {
        const SplitKeys keys = keys_of(&items[i]);
        for (uint32_t k = 0; k < KEY_COUNT; k++) {
            binning.low.of[k] = min_f(binning.low.of[k], keys.of[k]);
            high.of[k] = max_f(high.of[k], keys.of[k]);
        }
    }
    for (uint32_t k = 0; k < KEY_COUNT; k++) {
        const float span = high.of[k] - binning.low.of[k];
        binning.scale.of[k] = span > NEGLIGIBLE ? (BIN_COUNT - 0.01f) / span : 0.0f;
    }
    return binning;
}

static uint32_t bin_at(const SahBinning *binning, const SplitKeys *keys, uint32_t key)
{
    return (uint32_t)(int32_t)((keys->of[key] - binning->low.of[key]) * binning->scale.of[key]);
}

static void try_splits(const SahBin bins[BIN_COUNT], uint32_t key, SahSplit *best)
{
    SahBin from[BIN_COUNT];
    from[BIN_COUNT - 1] = bins[BIN_COUNT - 1];
    for (uint32_t i = BIN_COUNT - 2; i > 0; i--)
        from[i] = bin_join(bins[i], from[i + 1]);
    SahBin below = bins[0];
    for (uint32_t i = 1; i < BIN_COUNT; i++) {
        if (bins[i].count == 0)
            continue;
        const float cost = bin_cost(&below) + bin_cost(&from[i]);
        if (cost < best->cost)
            *best = (SahSplit){cost, key, i, below, from[i]};
        below = bin_join(below, bins[i]);
    }
}

/* The result's `bin` is 0 if there is no split. */
static SahSplit best_split(const BuildItem *items, uint32_t count, const SahBinning *binning)
{
    SahBin bins[KEY_COUNT][BIN_COUNT];
    for (uint32_t k = 0; k < KEY_COUNT; k++)
        for (uint32_t i = 0; i < BIN_COUNT; i++)
            bins[k][i] = (SahBin){EMPTY_BOX, 0};
    for (uint32_t i = 0; i < count; i++) {
        const SplitKeys keys = keys_of(&items[i]);
        for (uint32_t k = 0; k < KEY_COUNT; k++) {
            SahBin *bin = &bins[k][bin_at(binning, &keys, k)];
            *bin = bin_join(*bin, (SahBin){items[i].box, 1});
        }
    }
    SahSplit best = {.cost = FLT_MAX};
    for (uint32_t k = 0; k < KEY_COUNT; k++)
        try_splits(bins[k], k, &best);
    return best;
}

/* Leaves one part in `range`, and returns the other. */
static ItemRange divide(const BvhBuilder *builder, ItemRange *range)
{
    BuildItem *items = &builder->items[range->first];
    const SahBinning binning = binning_of(items, range->count);
    const SahSplit split = best_split(items, range->count, &binning);
    if (split.bin == 0)
        return halve(builder, range);
    uint32_t left = 0;
    for (uint32_t i = 0; i < range->count; i++) {
        const SplitKeys keys = keys_of(&items[i]);
        if (bin_at(&binning, &keys, split.key) < split.bin)
            swap_items(&items[left++], &items[i]);
    }
    *range = (ItemRange){range->first, left, split.left.box};
    return (ItemRange){range->first + left, split.right.count, split.right.box};
}

/* Splits ranges[0] into at most FAN_OUT ranges, and returns how many. */
static uint32_t fan_out(const BvhBuilder *builder, ItemRange ranges[FAN_OUT], bool halving)
{
    uint32_t count = 1;
    while (count < FAN_OUT) {
        ItemRange *largest = NULL;
        float largest_weight = -1.0f;
        for (uint32_t i = 0; i < count; i++) {
            const float weight = halving ? (float)ranges[i].count : weighted_area(&ranges[i].box);
            if (ranges[i].count > FAN_OUT && weight > largest_weight) {
                largest = &ranges[i];
                largest_weight = weight;
            }
        }
        if (!largest)
            break;
        ranges[count++] = halving ? halve(builder, largest) : divide(builder, largest);
    }
    return count;
}

static HsimStatus add_task(BvhBuilder *builder, ItemRange range, uint32_t depth, BvhLink *link,
                           HsimError *error)
{
    ASSERT(depth < MAX_BVH_DEPTH);
    const BuildTask task = {range, (uint32_t)(builder->nodes->size / sizeof(BvhNode)), depth};
    const BvhNode blank = {0};
    *link = task.node;
    const HsimStatus status = hsim_buffer_append(builder->nodes, &blank, sizeof blank, error);
    return status != HSIM_OK ? status
                             : hsim_buffer_append(&builder->tasks, &task, sizeof task, error);
}

static HsimStatus run_last_task(BvhBuilder *builder, HsimError *error)
{
    builder->tasks.size -= sizeof(BuildTask);
    const BuildTask task =
        ((const BuildTask *)builder->tasks.data)[builder->tasks.size / sizeof(BuildTask)];
    ItemRange ranges[FAN_OUT] = {task.range};
    const uint32_t count =
        task.range.count ? fan_out(builder, ranges, task.depth >= HALVING_DEPTH) : 0;
    BvhChild children[FAN_OUT];
    for (uint32_t i = 0; i < count; i++) {
        const BvhLeaf leaf = {ranges[i].first, ranges[i].count};
        children[i] = (BvhChild){ranges[i].box, link_of(leaf)};
        if (leaf.count <= FAN_OUT)
            store_leaf(builder, leaf);
        else if (add_task(builder, ranges[i], task.depth + 1, &children[i].link, error) != HSIM_OK)
            return HSIM_ERROR_NO_MEMORY;
    }
    ((BvhNode *)builder->nodes->data)[task.node] = hsim_bvh_node(children, count);
    return HSIM_OK;
}

/* Returns the range of all the triangles. */
static ItemRange list_items(const BvhBuilder *builder, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const Box box = triangle_box(&builder->triangles[i]);
        const HsimVec3 size = vec_sub(box.max, box.min);
        builder->items[i] =
            (BuildItem){box, (float)(float_bits(size.x + size.y + size.z) >> 20), i};
    }
    return range_of(builder, 0, count);
}

HsimStatus hsim_bvh_build(Ground *ground, const Triangle *triangles, Buffer *nodes,
                          HsimError *error)
{
    BvhBuilder builder = {ground, triangles, .nodes = nodes,
                          .tasks = {.allocator = nodes->allocator}};
    builder.items =
        hsim_allocate(&nodes->allocator, ground->triangle_count, sizeof(BuildItem), error);
    if (!builder.items)
        return HSIM_ERROR_NO_MEMORY;
    const ItemRange all = list_items(&builder, ground->triangle_count);
    ground->bounds = all.box;
    BvhLink top;
    HsimStatus status = add_task(&builder, all, 0, &top, error);
    while (status == HSIM_OK && builder.tasks.size > 0)
        status = run_last_task(&builder, error);
    hsim_buffer_free(&builder.tasks);
    hsim_release(&nodes->allocator, builder.items);
    return status;
}
