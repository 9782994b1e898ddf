#include "replay/timeline.h"

#include "base/hash.h"
#include "world/world.h"

typedef struct Mark {
    uint64_t key; /* After a tick, the world's hash; after a command, the digest. */
    Place place;
} Mark;

typedef struct Stretch {
    size_t first_mark;
    uint64_t first_tick;
    uint64_t earlier_reach; /* No stretch before this one passed this tick. It ends searches. */
} Stretch;

static size_t mark_count(const Timeline *timeline)
{
    return timeline->marks.buffer.size / sizeof(Mark);
}

static size_t stretch_count(const Timeline *timeline)
{
    return timeline->stretches.buffer.size / sizeof(Stretch);
}

static bool add_mark(Timeline *timeline, uint64_t key, Place place)
{
    timeline->present = mark_count(timeline);
    hsim_write_bytes(&timeline->marks, &(Mark){key, place}, sizeof(Mark));
    return !timeline->marks.failed && !timeline->stretches.failed;
}

static void begin_stretch(Timeline *timeline, const HsimWorld *world)
{
    Stretch stretch = {mark_count(timeline), hsim_world_tick(world), 0};
    if (stretch_count(timeline) > 0) {
        const Mark *marks = timeline->marks.buffer.data;
        const Stretch *stretches = timeline->stretches.buffer.data;
        const Stretch *last = &stretches[stretch_count(timeline) - 1];
        const uint64_t reach = last->first_tick + marks[stretch.first_mark - 1].place.steps -
                               marks[last->first_mark].place.steps;
        stretch.earlier_reach = reach > last->earlier_reach ? reach : last->earlier_reach;
    }
    hsim_write_bytes(&timeline->stretches, &stretch, sizeof stretch);
}

bool hsim_timeline_start(Timeline *timeline, const HsimWorld *world, const HsimAllocator *allocator)
{
    timeline->marks.buffer.allocator = *allocator;
    timeline->stretches.buffer.allocator = *allocator;
    begin_stretch(timeline, world);
    return add_mark(timeline, hsim_world_hash(world), (Place){0});
}

void hsim_timeline_free(Timeline *timeline)
{
    hsim_buffer_free(&timeline->marks.buffer);
    hsim_buffer_free(&timeline->stretches.buffer);
}

Place hsim_timeline_place(const Timeline *timeline)
{
    const Mark *marks = timeline->marks.buffer.data;
    return marks[timeline->present].place;
}

void hsim_timeline_commit(Timeline *timeline)
{
    const Stretch *stretches = timeline->stretches.buffer.data;
    timeline->marks.buffer.size = (timeline->present + 1) * sizeof(Mark);
    while (stretches[stretch_count(timeline) - 1].first_mark > timeline->present)
        timeline->stretches.buffer.size -= sizeof(Stretch);
}

bool hsim_timeline_add_tick(Timeline *timeline, uint64_t hash, Place place)
{
    timeline->digest_is_fresh = false;
    return add_mark(timeline, hash, place);
}

static void digest_bike(Timeline *timeline, const HsimWorld *world, uint32_t slot)
{
    const uint64_t digest =
        hash_kernels(world->def.simd)->bytes(&world->state.bikes[slot], sizeof(Bike));
    timeline->digest += digest - timeline->bike_digests[slot];
    timeline->bike_digests[slot] = digest;
}

static void digest_world(Timeline *timeline, const HsimWorld *world)
{
    timeline->digest = hsim_world_part_hash(world, HSIM_PART_WORLD) +
                       hsim_world_part_hash(world, HSIM_PART_RACE) +
                       hsim_world_part_hash(world, HSIM_PART_WAKES);
    for (uint32_t slot = 0; slot < world->def.max_bikes; slot++) {
        timeline->bike_digests[slot] = 0;
        digest_bike(timeline, world, slot);
    }
    timeline->digest_is_fresh = true;
}

/* A host may issue these for every bike on every tick. Were the whole state hashed after each, the
 * time would grow with the square of the bikes. */
static bool changes_one_bike_only(HsimCommandKind kind)
{
    return kind == HSIM_COMMAND_SET_INTENT || kind == HSIM_COMMAND_SET_POSE ||
           kind == HSIM_COMMAND_SET_VELOCITY || kind == HSIM_COMMAND_PUSH ||
           kind == HSIM_COMMAND_SET_METER || kind == HSIM_COMMAND_BOOST ||
           kind == HSIM_COMMAND_SET_STATS || kind == HSIM_COMMAND_SET_FOOTPRINT;
}

bool hsim_timeline_add_command(Timeline *timeline, const HsimWorld *world,
                               const HsimCommand *command, Place place)
{
    if (timeline->digest_is_fresh && changes_one_bike_only(command->kind))
        digest_bike(timeline, world, slot_of(command->bike));
    else
        digest_world(timeline, world);
    if (command->kind == HSIM_COMMAND_RESET || command->kind == HSIM_COMMAND_RESTORE)
        begin_stretch(timeline, world);
    return add_mark(timeline, timeline->digest, place);
}

/* The first mark from `low` to before `high` that lies `steps` or more into the recording. */
static size_t first_mark_after(const Mark *marks, size_t low, size_t high, uint64_t steps)
{
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (marks[middle].place.steps < steps)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Of equal marks at one tick it takes the earliest, so that commands which changed nothing do not
 * pile up as a host goes back to that tick again and again. */
bool hsim_timeline_return(Timeline *timeline, const HsimWorld *world)
{
    const Mark *marks = timeline->marks.buffer.data;
    const Stretch *stretches = timeline->stretches.buffer.data;
    const uint64_t tick = hsim_world_tick(world);
    const uint64_t hash = hsim_world_hash(world);
    digest_world(timeline, world);

    size_t end = mark_count(timeline);
    for (size_t i = stretch_count(timeline); i-- > 0; end = stretches[i].first_mark) {
        if (tick < stretches[i].first_tick)
            continue;
        const size_t first = stretches[i].first_mark;
        const uint64_t steps = marks[first].place.steps + (tick - stretches[i].first_tick);
        for (size_t at = first_mark_after(marks, first, end, steps);
             at < end && marks[at].place.steps == steps; at++) {
            if (marks[at].key == hash || marks[at].key == timeline->digest) {
                timeline->present = at;
                return true;
            }
        }
        if (tick > stretches[i].earlier_reach)
            break;
    }
    return false;
}
