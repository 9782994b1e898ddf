/* Comparing what two replays recorded. */
#include "base/error.h"
#include "replay/replay.h"
#include "snapshot/diff.h"
#include "world/commands.h"

typedef struct ReplayPair {
    const HsimReplay *a, *b;
    HsimDifference *differences;
    uint32_t capacity;
} ReplayPair;

/* Both ends are included. */
typedef struct TickRange {
    uint64_t first, last;
} TickRange;

static TickRange shared_ticks(const HsimReplayInfo *a, const HsimReplayInfo *b)
{
    return (TickRange){a->first_tick > b->first_tick ? a->first_tick : b->first_tick,
                       a->last_tick < b->last_tick ? a->last_tick : b->last_tick};
}

/* The seed and the options are part of the states, so they need no check here. */
static bool same_settings(const HsimReplayInfo *a, const HsimReplayInfo *b)
{
    return a->behaviour_version == b->behaviour_version && a->track_hash == b->track_hash &&
           a->track_extended_hash == b->track_extended_hash && a->tick_rate == b->tick_rate &&
           a->max_bikes == b->max_bikes && a->first_tick == b->first_tick &&
           a->last_tick == b->last_tick;
}

/* Fails for a later release's layout. */
static bool open_save(const void *bytes, size_t size, Save *save)
{
    return hsim_save_open(bytes, size, hsim_simd_widest(), save, NULL) == HSIM_OK;
}

/* Counts the differing fields of those that both saves hold. Their versions are not compared. */
static uint32_t diff_fields(const Save *a, Save b, HsimDifference *differences, uint32_t capacity)
{
    b.header.behaviour_version = a->header.behaviour_version;
    b.header.layout_version = a->header.layout_version;
    return hsim_diff_states(a, &b, differences, capacity);
}

/* Releases may encode one command in different bytes, so unequal bytes are decoded. */
static bool same_input(const HsimReplay *a, uint32_t i, const HsimReplay *b, uint32_t j)
{
    const StoredCommand *x = &a->commands[i];
    const StoredCommand *y = &b->commands[j];
    if (a->info.first_tick + x->ticks_before != b->info.first_tick + y->ticks_before ||
        x->kind != y->kind || x->bike != y->bike)
        return false;
    if (x->size == y->size && memcmp(a->file + x->offset, b->file + y->offset, x->size) == 0)
        return true;
    if (x->kind == HSIM_COMMAND_RESTORE) {
        Save first, second;
        return open_save(a->file + x->offset, x->size, &first) &&
               open_save(b->file + y->offset, y->size, &second) &&
               diff_fields(&first, second, NULL, 0) == 0;
    }
    HsimReplayInput first, second;
    hsim_replay_get_input(a, i, &first);
    hsim_replay_get_input(b, j, &second);
    if (x->kind == HSIM_COMMAND_SET_INTENT)
        return memcmp(&first.command.as.intent, &second.command.as.intent,
                      sizeof first.command.as.intent) == 0;
    const CommandType *type = hsim_command_type(x->kind);
    return type &&
           !hsim_fields_first_difference(type->arguments, &first.command.as, &second.command.as);
}

/* Compares the commands that led from the state at the first tick to the state at the last. */
static void compare_inputs(const ReplayPair *pair, TickRange range, HsimReplayDiff *diff)
{
    const HsimReplay *a = pair->a, *b = pair->b;
    const bool both_end = range.last == a->info.last_tick && range.last == b->info.last_tick;
    const uint64_t end = range.last + (both_end ? 1 : 0);
    const uint32_t a_end = hsim_replay_input_from(a, end);
    const uint32_t b_end = hsim_replay_input_from(b, end);
    uint32_t i = hsim_replay_input_from(a, range.first);
    uint32_t j = hsim_replay_input_from(b, range.first);
    while (i < a_end && j < b_end && same_input(a, i, b, j)) {
        i++;
        j++;
    }
    if (i < a_end || j < b_end) {
        diff->inputs_differ = true;
        diff->first_input = i < a_end ? i : a->info.input_count;
        diff->second_input = j < b_end ? j : b->info.input_count;
    }
}

static bool ends_with_commands(const HsimReplay *replay, uint64_t tick)
{
    return tick == replay->info.last_tick &&
           hsim_replay_input_from(replay, tick) < replay->info.input_count;
}

/* A replay's last state includes the commands of that tick, and a longer replay's does not. */
static bool is_comparable(const ReplayPair *pair, uint64_t tick)
{
    return pair->a->info.last_tick == pair->b->info.last_tick ||
           !(ends_with_commands(pair->a, tick) || ends_with_commands(pair->b, tick));
}

static void set_divergence(const ReplayPair *pair, uint64_t tick, HsimDivergence *result)
{
    result->found = true;
    result->tick = tick;
    result->first_hash = recorded_hash(pair->a, tick);
    result->second_hash = recorded_hash(pair->b, tick);
}

/* Compares the first keyframes from `tick` on that both replays have at one tick, and fills in the
 * keyframe's part of `result`. Returns false if there are none, or they cannot be read. */
static bool compare_keyframes(const ReplayPair *pair, uint64_t tick, HsimDivergence *result)
{
    while (tick <= pair->a->info.last_tick && tick <= pair->b->info.last_tick) {
        const HsimKeyframe *x = &pair->a->keyframes[hsim_replay_keyframe_from(pair->a, tick)];
        const HsimKeyframe *y = &pair->b->keyframes[hsim_replay_keyframe_from(pair->b, tick)];
        tick = x->tick > y->tick ? x->tick : y->tick;
        if (x->tick != y->tick)
            continue;
        Save first, second;
        if (!open_save(x->save, x->size, &first) || !open_save(y->save, y->size, &second))
            return false;
        result->has_keyframe = true;
        result->keyframe_tick = tick;
        result->difference_count = diff_fields(&first, second, pair->differences, pair->capacity);
        return true;
    }
    return false;
}

/* This and the next return the ticks whose inputs are to be compared. */
static TickRange diff_by_hashes(const ReplayPair *pair, TickRange range, HsimReplayDiff *diff)
{
    for (uint64_t tick = range.first; tick <= range.last; tick++) {
        if (recorded_hash(pair->a, tick) == recorded_hash(pair->b, tick) ||
            !is_comparable(pair, tick))
            continue;
        set_divergence(pair, tick, &diff->states);
        compare_keyframes(pair, tick, &diff->states);
        return (TickRange){tick > range.first ? tick - 1 : tick, tick};
    }
    return range;
}

static TickRange diff_by_keyframes(const ReplayPair *pair, TickRange range, HsimReplayDiff *diff)
{
    HsimDivergence keyframe = {0};
    for (uint64_t tick = range.first;
         compare_keyframes(pair, tick, &keyframe) && is_comparable(pair, keyframe.keyframe_tick);
         tick = keyframe.keyframe_tick + 1) {
        if (keyframe.difference_count > 0) {
            diff->states = keyframe;
            set_divergence(pair, keyframe.keyframe_tick, &diff->states);
            return (TickRange){diff->equal_keyframe_count > 0 ? diff->last_equal_tick : range.first,
                               keyframe.keyframe_tick};
        }
        diff->equal_keyframe_count++;
        diff->last_equal_tick = keyframe.keyframe_tick;
    }
    return range;
}

/* Equal states of different layouts have different hashes. */
static bool layouts_differ(const HsimReplay *a, const HsimReplay *b)
{
    HsimSaveInfo first, second;
    hsim_save_get_info(a->keyframes->save, a->keyframes->size, &first, NULL);
    hsim_save_get_info(b->keyframes->save, b->keyframes->size, &second, NULL);
    return first.layout_version != second.layout_version;
}

HsimStatus hsim_replay_diff(const HsimReplay *first, const HsimReplay *second, HsimReplayDiff *diff,
                            HsimDifference *differences, uint32_t capacity, HsimError *error)
{
    if (!first || !second || !diff)
        return fail_on_null(error, !first ? "first" : !second ? "second" : "diff");
    const ReplayPair pair = {first, second, differences, capacity};
    const TickRange shared = shared_ticks(&first->info, &second->info);
    *diff = (HsimReplayDiff){.by_keyframes = layouts_differ(first, second)};
    const TickRange inputs = diff->by_keyframes ? diff_by_keyframes(&pair, shared, diff)
                                                : diff_by_hashes(&pair, shared, diff);
    compare_inputs(&pair, inputs, diff);
    diff->same = same_settings(&first->info, &second->info) && !diff->by_keyframes &&
                 !diff->inputs_differ && !diff->states.found;
    return HSIM_OK;
}
