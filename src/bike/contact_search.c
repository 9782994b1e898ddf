#include "bike/contact_search.h"

#include "base/memory.h"

/* Bikes are swept along a slanting line, since grids and straights tend to follow X or Z. */
#define SWEEP_X 0.8f
#define SWEEP_Z 0.6f

#define WORD_BITS 32

/* A circle in X and Z around all that a bike covers during the tick. */
typedef struct Patch {
    float low, high; /* Along the sweep. */
    float across, radius;
    uint32_t bike;
} Patch;

typedef struct BikeSet {
    uint32_t words[HSIM_MAX_BIKES / WORD_BITS];
} BikeSet;

struct Search {
    Patch *patches; /* By `low`. Their order is kept only to make the next sort quick. */
    uint32_t patch_count;
    BikeSet *links;
    bool any_links;
    BikeSet known; /* The bikes whose axes have been worked out. */
    HsimVec3 half_axes[];
};

Search *hsim_search_create(uint32_t max_bikes, const HsimAllocator *allocator, HsimError *error)
{
    Search *search =
        hsim_allocate(allocator, 1, sizeof *search + max_bikes * sizeof(HsimVec3), error);
    if (search)
        search->patches = hsim_allocate(allocator, max_bikes, sizeof(Patch), error);
    if (search && search->patches)
        search->links = hsim_allocate(allocator, max_bikes, sizeof(BikeSet), error);
    if (search && search->links)
        return search;
    hsim_search_destroy(search, allocator);
    return NULL;
}

void hsim_search_destroy(Search *search, const HsimAllocator *allocator)
{
    if (!search)
        return;
    hsim_release(allocator, search->links);
    hsim_release(allocator, search->patches);
    hsim_release(allocator, search);
}

void hsim_search_begin(Search *search)
{
    if (search->any_links)
        memset(search->links, 0, search->patch_count * sizeof(BikeSet));
    search->any_links = false;
    search->known = (BikeSet){0};
}

static bool holds(const BikeSet *set, uint32_t bike)
{
    return set->words[bike / WORD_BITS] >> (bike % WORD_BITS) & 1u;
}

static void add_to(BikeSet *set, uint32_t bike)
{
    set->words[bike / WORD_BITS] |= 1u << (bike % WORD_BITS);
}

static Patch patch_of(const BikePool *pool, const Path *paths, uint32_t bike)
{
    const Path *path = &paths[bike];
    const HsimVec3 middle =
        vec_add_scaled(pool_bike(pool, bike)->pose.position, path->free_travel, 0.5f);
    const float radius = HULL_REACH_M + path->leeway +
                         0.5f * (fabsf(path->free_travel.x) + fabsf(path->free_travel.z));
    const float along = middle.x * SWEEP_X + middle.z * SWEEP_Z;
    return (Patch){along - radius, along + radius, middle.z * SWEEP_X - middle.x * SWEEP_Z, radius,
                   bike};
}

static void sort_patches(Search *search, const BikePool *pool, const Path *paths)
{
    Patch *patches = search->patches;
    const bool same_count = search->patch_count == pool->live.count;
    search->patch_count = pool->live.count;
    for (uint32_t i = 0; i < search->patch_count; i++) {
        const Patch patch = patch_of(pool, paths, same_count ? patches[i].bike : i);
        uint32_t at = i;
        for (; at > 0 && patches[at - 1].low > patch.low; at--)
            patches[at] = patches[at - 1];
        patches[at] = patch;
    }
}

static HsimVec3 half_axis_of(Search *search, const BikePool *pool, uint32_t bike)
{
    if (!holds(&search->known, bike))
        search->half_axes[bike] = hsim_hull_capsule(pool_bike(pool, bike)).half_axis;
    add_to(&search->known, bike);
    return search->half_axes[bike];
}

static bool may_touch(Search *search, const BikePool *pool, const Path *paths, uint32_t a,
                      uint32_t b)
{
    const Bike *first = pool_bike(pool, a);
    const Bike *second = pool_bike(pool, b);
    const float leeway = paths[a].leeway + paths[b].leeway;
    const HsimVec3 apart = vec_sub(first->pose.position, second->pose.position);
    const HsimVec3 drift = vec_sub(paths[a].free_travel, paths[b].free_travel);
    const float drift_squared = max_f(vec_dot(drift, drift), NEGLIGIBLE);
    const float closest = clamp_f(-vec_dot(apart, drift) / drift_squared, 0.0f, 1.0f);
    if (vec_length(vec_add_scaled(apart, drift, closest)) > 2.0f * HULL_REACH_M + leeway)
        return false;
    /* Bikes side by side are within reach of each other for long, and seldom touch. */
    return !hulls_are_parted(apart, half_axis_of(search, pool, a), half_axis_of(search, pool, b),
                             sqrtf(drift_squared) + leeway);
}

bool hsim_search_link(Search *search, const BikePool *pool, const Path *paths)
{
    sort_patches(search, pool, paths);
    const Patch *end = search->patches + search->patch_count;
    bool found = false;
    for (const Patch *a = search->patches; a < end; a++) {
        for (const Patch *b = a + 1; b < end && b->low <= a->high; b++) {
            if (fabsf(a->across - b->across) > a->radius + b->radius ||
                holds(&search->links[a->bike], b->bike) ||
                !may_touch(search, pool, paths, a->bike, b->bike))
                continue;
            add_to(&search->links[a->bike], b->bike);
            add_to(&search->links[b->bike], a->bike);
            search->any_links = found = true;
        }
    }
    return found;
}

/* Appends the bikes that are linked to `bike` and are not yet `taken`. Returns the new count. */
static uint32_t take_linked(const Search *search, uint32_t bike, BikeSet *taken, uint8_t *bikes,
                            uint32_t count)
{
    for (uint32_t word = 0; word * WORD_BITS < search->patch_count; word++) {
        uint32_t fresh = search->links[bike].words[word] & ~taken->words[word];
        taken->words[word] |= fresh;
        for (uint32_t other = word * WORD_BITS; fresh; other++, fresh >>= 1)
            if (fresh & 1u)
                bikes[count++] = (uint8_t)other;
    }
    return count;
}

/* Two bikes of which `a` goes first in a huddle. Only twins, which can trade places unnoticed by a
 * move, are told apart by slot. */
static bool goes_first(const Bike *a, const Bike *b)
{
    if (a->pose.position.x != b->pose.position.x)
        return a->pose.position.x < b->pose.position.x;
    const Bike *both[] = {a, b};
    float keys[2][8];
    for (uint32_t i = 0; i < 2; i++) {
        const HsimPose *pose = &both[i]->pose;
        const HsimVec3 velocity = both[i]->motion.velocity;
        const float key[] = {pose->position.z, pose->position.y, velocity.x,  velocity.z,
                             velocity.y,       pose->yaw,        pose->pitch, both[i]->stats.mass};
        memcpy(keys[i], key, sizeof keys[i]);
    }
    for (size_t k = 0; k < COUNT_OF(keys[0]); k++)
        if (keys[0][k] != keys[1][k])
            return keys[0][k] < keys[1][k];
    return a < b;
}

static void sort_huddle(const BikePool *pool, uint8_t *bikes, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        const uint8_t bike = bikes[i];
        uint32_t at = i;
        for (; at > 0 && goes_first(pool_bike(pool, bike), pool_bike(pool, bikes[at - 1])); at--)
            bikes[at] = bikes[at - 1];
        bikes[at] = bike;
    }
}

void hsim_search_line_up(const Search *search, const BikePool *pool, Lineup *lineup)
{
    BikeSet taken = {0};
    lineup->huddle_count = 0;
    lineup->starts[0] = 0;
    for (uint32_t bike = 0; bike < search->patch_count; bike++) {
        /* Links run both ways, so the bike itself is taken through one of its neighbours. */
        const uint32_t start = lineup->starts[lineup->huddle_count];
        uint32_t end = take_linked(search, bike, &taken, lineup->bikes, start);
        if (end == start)
            continue;
        for (uint32_t i = start; i < end; i++)
            end = take_linked(search, lineup->bikes[i], &taken, lineup->bikes, end);
        sort_huddle(pool, &lineup->bikes[start], end - start);
        lineup->starts[++lineup->huddle_count] = (uint16_t)end;
    }
}

uint32_t hsim_search_list_pairs(const Search *search, const uint8_t *bikes, uint32_t count,
                                Pair *pairs)
{
    uint32_t pair_count = 0;
    for (uint32_t a = 0; a < count; a++) {
        const BikeSet links = search->links[bikes[a]];
        for (uint32_t b = a + 1; b < count; b++)
            if (holds(&links, bikes[b]))
                pairs[pair_count++] = (Pair){.a = (uint8_t)a, .b = (uint8_t)b};
    }
    return pair_count;
}
