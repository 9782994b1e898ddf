/* Comparing what two replays recorded. */
#include "base/error.h"
#include "replay/replay.h"

/* The ticks that both replays cover. */
typedef struct Overlap {
    uint64_t first_tick, last_tick;
    /* Whether they end together. If not, only one holds all the commands of the last tick. */
    bool same_end;
} Overlap;

static Overlap overlap_of(const HsimReplayInfo *a, const HsimReplayInfo *b)
{
    return (Overlap){a->first_tick > b->first_tick ? a->first_tick : b->first_tick,
                     a->last_tick < b->last_tick ? a->last_tick : b->last_tick,
                     a->last_tick == b->last_tick};
}

/* The seed and the options are in the states. */
static bool same_settings(const HsimReplayInfo *a, const HsimReplayInfo *b)
{
    return a->behaviour_version == b->behaviour_version && a->track_hash == b->track_hash &&
           a->tick_rate == b->tick_rate && a->max_bikes == b->max_bikes &&
           a->first_tick == b->first_tick && a->last_tick == b->last_tick;
}

static bool same_input(const HsimReplay *a, const Input *x, const HsimReplay *b, const Input *y)
{
    return a->info.first_tick + x->steps == b->info.first_tick + y->steps && x->kind == y->kind &&
           x->bike == y->bike && x->size == y->size &&
           memcmp(a->file + x->offset, b->file + y->offset, x->size) == 0;
}

/* The part of `overlap` whose commands went into the state at `tick` and into none before it. */
static Overlap leading_to(Overlap overlap, uint64_t tick)
{
    return (Overlap){tick > overlap.first_tick ? tick - 1 : tick, tick,
                     overlap.same_end && tick == overlap.last_tick};
}

static void compare_inputs(const HsimReplay *a, const HsimReplay *b, Overlap overlap,
                           HsimReplayDiff *diff)
{
    const uint64_t end = overlap.last_tick + (overlap.same_end ? 1 : 0);
    const uint32_t a_end = hsim_replay_input_from(a, end);
    const uint32_t b_end = hsim_replay_input_from(b, end);
    uint32_t i = hsim_replay_input_from(a, overlap.first_tick);
    uint32_t j = hsim_replay_input_from(b, overlap.first_tick);
    while (i < a_end && j < b_end && same_input(a, &a->inputs[i], b, &b->inputs[j])) {
        i++;
        j++;
    }
    if (i < a_end || j < b_end) {
        diff->inputs_differ = true;
        diff->first_input = i < a_end ? i : a->info.input_count;
        diff->second_input = j < b_end ? j : b->info.input_count;
    }
}

/* Whether the hash at `tick` takes in commands that were issued after it. */
static bool ends_with_commands(const HsimReplay *replay, uint64_t tick)
{
    return tick == replay->info.last_tick &&
           hsim_replay_input_from(replay, tick) < replay->info.input_count;
}

static HsimDivergence compare_hashes(const HsimReplay *a, const HsimReplay *b, Overlap overlap)
{
    for (uint64_t tick = overlap.first_tick; tick <= overlap.last_tick; tick++) {
        const uint64_t first = recorded_hash(a, tick);
        const uint64_t second = recorded_hash(b, tick);
        if (first != second &&
            (overlap.same_end || !(ends_with_commands(a, tick) || ends_with_commands(b, tick))))
            return (HsimDivergence){
                .found = true, .tick = tick, .first_hash = first, .second_hash = second};
    }
    return (HsimDivergence){0};
}

/* Takes the first keyframes that share a tick, from the divergence on. One of a later release's
 * layout cannot be read, but the tick and the inputs are still worth telling. */
static void compare_keyframes(const HsimReplay *a, const HsimReplay *b, HsimDivergence *divergence,
                              HsimDifference *differences, uint32_t capacity)
{
    uint32_t i = hsim_replay_keyframe_from(a, divergence->tick);
    uint32_t j = hsim_replay_keyframe_from(b, divergence->tick);
    while (i < a->info.keyframe_count && j < b->info.keyframe_count) {
        const HsimKeyframe *x = &a->keyframes[i];
        const HsimKeyframe *y = &b->keyframes[j];
        if (x->tick == y->tick) {
            divergence->has_keyframe =
                hsim_save_diff(x->save, x->size, y->save, y->size, differences, capacity,
                               &divergence->difference_count, NULL) == HSIM_OK;
            divergence->keyframe_tick = divergence->has_keyframe ? x->tick : 0;
            return;
        }
        if (x->tick < y->tick)
            i++;
        else
            j++;
    }
}

HsimStatus hsim_replay_diff(const HsimReplay *first, const HsimReplay *second, HsimReplayDiff *diff,
                            HsimDifference *differences, uint32_t capacity, HsimError *error)
{
    if (!first || !second || !diff)
        return fail_on_null(error, !first ? "first" : !second ? "second" : "diff");
    Overlap overlap = overlap_of(&first->info, &second->info);
    *diff = (HsimReplayDiff){.states = compare_hashes(first, second, overlap)};
    if (diff->states.found) {
        compare_keyframes(first, second, &diff->states, differences, capacity);
        overlap = leading_to(overlap, diff->states.tick);
    }
    compare_inputs(first, second, overlap, diff);
    diff->same =
        same_settings(&first->info, &second->info) && !diff->inputs_differ && !diff->states.found;
    return HSIM_OK;
}
