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

static bool same_settings(const HsimReplay *a, const HsimReplay *b)
{
    const Settings first = {a->info.track_hash, a->info.first_tick, a->info.last_tick, a->def};
    const Settings second = {b->info.track_hash, b->info.first_tick, b->info.last_tick, b->def};
    return a->info.behaviour_version == b->info.behaviour_version &&
           !hsim_first_difference(hsim_settings_members, &first, &second);
}

static bool same_input(const HsimReplay *a, const Input *x, const HsimReplay *b, const Input *y)
{
    return a->info.first_tick + x->steps == b->info.first_tick + y->steps && x->kind == y->kind &&
           x->bike == y->bike && x->size == y->size &&
           memcmp(a->file + x->offset, b->file + y->offset, x->size) == 0;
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
        diff->first_input = i;
        diff->second_input = j;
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

/* The first keyframes from `tick` on that share a tick; failing that, the next of each. */
static void pair_keyframes(const HsimReplay *a, const HsimReplay *b, uint64_t tick,
                           const HsimKeyframe *pair[2])
{
    uint32_t i = hsim_replay_keyframe_from(a, tick);
    uint32_t j = hsim_replay_keyframe_from(b, tick);
    pair[0] = &a->keyframes[i];
    pair[1] = &b->keyframes[j];
    while (i < a->info.keyframe_count && j < b->info.keyframe_count) {
        if (a->keyframes[i].tick == b->keyframes[j].tick) {
            pair[0] = &a->keyframes[i];
            pair[1] = &b->keyframes[j];
            return;
        }
        if (a->keyframes[i].tick < b->keyframes[j].tick)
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
    const Overlap overlap = overlap_of(&first->info, &second->info);
    HsimReplayDiff found = {.states = compare_hashes(first, second, overlap)};
    compare_inputs(first, second, overlap, &found);
    found.same = same_settings(first, second) && !found.inputs_differ && !found.states.found;
    if (found.states.found) {
        const HsimKeyframe *pair[2];
        pair_keyframes(first, second, found.states.tick, pair);
        found.states.keyframe_tick = pair[0]->tick;
        const HsimStatus status =
            hsim_save_diff(pair[0]->save, pair[0]->size, pair[1]->save, pair[1]->size, differences,
                           capacity, &found.states.difference_count, error);
        if (status != HSIM_OK)
            return status;
    }
    *diff = found;
    return HSIM_OK;
}
