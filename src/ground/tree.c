/* Building the tree from the top down, each time by the split that leaves the least box area. */
#include "ground/tree.h"

/* Triangles are parted by their centres in X, Y or Z, or else by size, which lifts a slab out from
 * among the detail whose boxes it would swell. */
#define KEY_COUNT 4
#define BIN_COUNT 16
/* From here down runs are simply halved, which ends within MAX_TREE_DEPTH for any input. */
#define HALVING_DEPTH (MAX_TREE_DEPTH - 8)

typedef struct Item {
    Box box;
    float size; /* Roughly a logarithm. */
    uint32_t triangle;
} Item;

typedef struct Keys {
    float of[KEY_COUNT];
} Keys;

/* Items that lie together, and will share a subtree. */
typedef struct Run {
    uint32_t first, count;
    Box box;
} Run;

typedef struct Bin {
    Box box;
    uint32_t count;
} Bin;

typedef struct Split {
    float cost;
    uint32_t key, bin; /* The bins below this one go left. */
    Bin left, right;
} Split;

/* A node that is linked to and has yet to be made. */
typedef struct Job {
    Run run;
    uint32_t node, depth;
} Job;

typedef struct Builder {
    Ground *ground;
    const Triangle *triangles;
    Item *items;
    Buffer *nodes;
    Buffer jobs;
} Builder;

Node hsim_node_make(const Branch *branches, uint32_t count)
{
    Branch sorted[FAN_OUT];
    for (uint32_t i = 0; i < FAN_OUT; i++) {
        const Branch branch = i < count ? branches[i] : (Branch){EMPTY_BOX, 0};
        uint32_t at = i;
        for (; i < count && at > 0 && sorted[at - 1].box.max.y > branch.box.max.y; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = branch;
    }
    Node node;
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

static void store_leaf(const Builder *builder, Leaf leaf)
{
    for (uint32_t place = 0; place < leaf.count; place++) {
        const Triangle *given = &builder->triangles[builder->items[leaf.first + place].triangle];
        const bool flip = triangle_cross(given).y < 0.0;
        const Triangle wound = {
            {given->corners[0], given->corners[flip ? 2 : 1], given->corners[flip ? 1 : 2]},
            given->material};
        const HsimVec3 normal = triangle_normal(&wound);
        for (uint32_t i = 0; i <= NORMAL_ROWS; i++) {
            const HsimVec3 vector = i == NORMAL_ROWS ? normal : wound.corners[i];
            leaf_row(builder->ground, leaf, i, 0)[place] = vector.x;
            leaf_row(builder->ground, leaf, i, 1)[place] = vector.y;
            leaf_row(builder->ground, leaf, i, 2)[place] = vector.z;
        }
        builder->ground->materials[leaf.first + place] = (uint8_t)wound.material;
    }
}

static void swap_items(Item *a, Item *b)
{
    const Item held = *a;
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

static Run run_of(const Builder *builder, uint32_t first, uint32_t count)
{
    Run run = {first, count, EMPTY_BOX};
    for (uint32_t i = first; i < first + count; i++)
        run.box = box_join(run.box, builder->items[i].box);
    return run;
}

/* For a run that no key parts. Copies of one triangle end up here, and are dropped. */
static Run halve(const Builder *builder, Run *run)
{
    const Triangle *first = &builder->triangles[builder->items[run->first].triangle];
    for (uint32_t i = run->first + run->count - 1; i > run->first + 1; i--)
        if (same_triangle(first, &builder->triangles[builder->items[i].triangle]))
            builder->items[i] = builder->items[run->first + --run->count];
    const Run right = run_of(builder, run->first + run->count / 2, run->count - run->count / 2);
    *run = run_of(builder, run->first, run->count / 2);
    return right;
}

/* How likely a query is to meet the box. Most come from above, so the top counts double. */
static float exposure(const Box *box)
{
    const HsimVec3 size = vec_sub(box->max, box->min);
    return 2.0f * size.x * size.z + size.y * (size.x + size.z);
}

static float bin_cost(const Bin *bin)
{
    const uint32_t leaves = (bin->count + FAN_OUT - 1) / FAN_OUT;
    return exposure(&bin->box) * (float)leaves;
}

static Bin bin_join(Bin a, Bin b)
{
    return (Bin){box_join(a.box, b.box), a.count + b.count};
}

static Keys keys_of(const Item *item)
{
    const HsimVec3 sum = vec_add(item->box.min, item->box.max);
    return (Keys){{sum.x, sum.y, sum.z, item->size}};
}

typedef struct Binning {
    Keys low, scale;
} Binning;

static Binning binning_of(const Item *items, uint32_t count)
{
    Binning binning = {.low = keys_of(&items[0])};
    Keys high = binning.low;
    for (uint32_t i = 1; i < count; i++) {
        const Keys keys = keys_of(&items[i]);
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

static uint32_t bin_at(const Binning *binning, const Keys *keys, uint32_t key)
{
    return (uint32_t)(int32_t)((keys->of[key] - binning->low.of[key]) * binning->scale.of[key]);
}

static void try_splits(const Bin bins[BIN_COUNT], uint32_t key, Split *best)
{
    Bin from[BIN_COUNT];
    from[BIN_COUNT - 1] = bins[BIN_COUNT - 1];
    for (uint32_t i = BIN_COUNT - 2; i > 0; i--)
        from[i] = bin_join(bins[i], from[i + 1]);
    Bin below = bins[0];
    for (uint32_t i = 1; i < BIN_COUNT; i++) {
        if (bins[i].count == 0)
            continue;
        const float cost = bin_cost(&below) + bin_cost(&from[i]);
        if (cost < best->cost)
            *best = (Split){cost, key, i, below, from[i]};
        below = bin_join(below, bins[i]);
    }
}

/* Its `bin` is 0 if there is none. */
static Split best_split(const Item *items, uint32_t count, const Binning *binning)
{
    Bin bins[KEY_COUNT][BIN_COUNT];
    for (uint32_t k = 0; k < KEY_COUNT; k++)
        for (uint32_t i = 0; i < BIN_COUNT; i++)
            bins[k][i] = (Bin){EMPTY_BOX, 0};
    for (uint32_t i = 0; i < count; i++) {
        const Keys keys = keys_of(&items[i]);
        for (uint32_t k = 0; k < KEY_COUNT; k++) {
            Bin *bin = &bins[k][bin_at(binning, &keys, k)];
            *bin = bin_join(*bin, (Bin){items[i].box, 1});
        }
    }
    Split best = {.cost = FLT_MAX};
    for (uint32_t k = 0; k < KEY_COUNT; k++)
        try_splits(bins[k], k, &best);
    return best;
}

/* Leaves one part in `run`, and returns the other. */
static Run divide(const Builder *builder, Run *run)
{
    Item *items = &builder->items[run->first];
    const Binning binning = binning_of(items, run->count);
    const Split split = best_split(items, run->count, &binning);
    if (split.bin == 0)
        return halve(builder, run);
    uint32_t left = 0;
    for (uint32_t i = 0; i < run->count; i++) {
        const Keys keys = keys_of(&items[i]);
        if (bin_at(&binning, &keys, split.key) < split.bin)
            swap_items(&items[left++], &items[i]);
    }
    *run = (Run){run->first, left, split.left.box};
    return (Run){run->first + left, split.right.count, split.right.box};
}

/* Parts runs[0] into up to FAN_OUT runs, and returns how many. */
static uint32_t fan_out(const Builder *builder, Run runs[FAN_OUT], bool halving)
{
    uint32_t count = 1;
    while (count < FAN_OUT) {
        Run *largest = NULL;
        float largest_weight = -1.0f;
        for (uint32_t i = 0; i < count; i++) {
            const float weight = halving ? (float)runs[i].count : exposure(&runs[i].box);
            if (runs[i].count > FAN_OUT && weight > largest_weight) {
                largest = &runs[i];
                largest_weight = weight;
            }
        }
        if (!largest)
            break;
        runs[count++] = halving ? halve(builder, largest) : divide(builder, largest);
    }
    return count;
}

static HsimStatus add_job(Builder *builder, Run run, uint32_t depth, Link *link, HsimError *error)
{
    const Job job = {run, (uint32_t)(builder->nodes->size / sizeof(Node)), depth};
    const Node blank = {0};
    *link = job.node;
    const HsimStatus status = hsim_buffer_append(builder->nodes, &blank, sizeof blank, error);
    return status != HSIM_OK ? status : hsim_buffer_append(&builder->jobs, &job, sizeof job, error);
}

static HsimStatus do_last_job(Builder *builder, HsimError *error)
{
    builder->jobs.size -= sizeof(Job);
    const Job job = ((const Job *)builder->jobs.data)[builder->jobs.size / sizeof(Job)];
    Run runs[FAN_OUT] = {job.run};
    const uint32_t count = job.run.count ? fan_out(builder, runs, job.depth >= HALVING_DEPTH) : 0;
    Branch branches[FAN_OUT];
    for (uint32_t i = 0; i < count; i++) {
        const Leaf leaf = {runs[i].first, runs[i].count};
        branches[i] = (Branch){runs[i].box, link_of(leaf)};
        if (leaf.count <= FAN_OUT)
            store_leaf(builder, leaf);
        else if (add_job(builder, runs[i], job.depth + 1, &branches[i].link, error) != HSIM_OK)
            return HSIM_ERROR_NO_MEMORY;
    }
    ((Node *)builder->nodes->data)[job.node] = hsim_node_make(branches, count);
    return HSIM_OK;
}

/* The run of all the triangles. */
static Run list_items(const Builder *builder, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const Box box = triangle_box(&builder->triangles[i]);
        const HsimVec3 size = vec_sub(box.max, box.min);
        builder->items[i] = (Item){box, (float)(float_bits(size.x + size.y + size.z) >> 20), i};
    }
    return run_of(builder, 0, count);
}

HsimStatus hsim_tree_build(Ground *ground, const Triangle *triangles, Buffer *nodes,
                           HsimError *error)
{
    Builder builder = {ground, triangles, .nodes = nodes, .jobs = {.allocator = nodes->allocator}};
    builder.items = hsim_allocate(&nodes->allocator, ground->triangle_count, sizeof(Item), error);
    if (!builder.items)
        return HSIM_ERROR_NO_MEMORY;
    const Run all = list_items(&builder, ground->triangle_count);
    ground->bounds = all.box;
    Link top;
    HsimStatus status = add_job(&builder, all, 0, &top, error);
    while (status == HSIM_OK && builder.jobs.size > 0)
        status = do_last_job(&builder, error);
    hsim_buffer_free(&builder.jobs);
    hsim_release(&nodes->allocator, builder.items);
    return status;
}
