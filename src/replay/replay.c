/* Looking things up in an opened replay. */
#include "replay/replay.h"

#include <inttypes.h>

#include "base/error.h"

const HsimReplayInfo *hsim_replay_info(const HsimReplay *replay)
{
    return replay ? &replay->info : NULL;
}

HsimStatus hsim_replay_get_input(const HsimReplay *replay, uint32_t index, HsimReplayInput *input)
{
    if (!replay || !input || index >= replay->info.input_count)
        return HSIM_ERROR_BAD_ARGUMENT;
    const StoredCommand *stored = &replay->commands[index];
    memset(input, 0, sizeof *input);
    input->tick = replay->info.first_tick + stored->ticks_before;
    input->command.kind = stored->kind;
    input->command.bike = stored->bike;
    hsim_read_arguments((Reader){.at = replay->file + stored->offset, .left = stored->size},
                        &input->command);
    return HSIM_OK;
}

HsimStatus hsim_replay_get_keyframe(const HsimReplay *replay, uint32_t index,
                                    HsimKeyframe *keyframe)
{
    if (!replay || !keyframe || index >= replay->info.keyframe_count)
        return HSIM_ERROR_BAD_ARGUMENT;
    *keyframe = replay->keyframes[index];
    return HSIM_OK;
}

HsimStatus hsim_replay_check_tick(const HsimReplay *replay, uint64_t earliest, uint64_t tick,
                                  HsimError *error)
{
    if (tick >= earliest && tick <= replay->info.last_tick)
        return HSIM_OK;
    return hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                     "tick: wanted one from %" PRIu64 " to %" PRIu64 ", found %" PRIu64, earliest,
                     replay->info.last_tick, tick);
}

HsimStatus hsim_replay_get_hash(const HsimReplay *replay, uint64_t tick, uint64_t *hash)
{
    if (!replay || !hash ||
        hsim_replay_check_tick(replay, replay->info.first_tick, tick, NULL) != HSIM_OK)
        return HSIM_ERROR_BAD_ARGUMENT;
    *hash = recorded_hash(replay, tick);
    return HSIM_OK;
}

static uint64_t input_tick(const HsimReplay *replay, uint32_t index)
{
    return replay->info.first_tick + replay->commands[index].ticks_before;
}

static uint64_t keyframe_tick(const HsimReplay *replay, uint32_t index)
{
    return replay->keyframes[index].tick;
}

/* The first of `count` items whose tick is `tick` or later; `count` if there is none. */
static uint32_t lower_bound(const HsimReplay *replay,
                            uint64_t (*tick_of)(const HsimReplay *, uint32_t), uint32_t count,
                            uint64_t tick)
{
    uint32_t low = 0;
    while (low < count) {
        const uint32_t middle = low + (count - low) / 2;
        if (tick_of(replay, middle) < tick)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

uint32_t hsim_replay_input_from(const HsimReplay *replay, uint64_t tick)
{
    return lower_bound(replay, input_tick, replay->info.input_count, tick);
}

uint32_t hsim_replay_keyframe_from(const HsimReplay *replay, uint64_t tick)
{
    const uint32_t last = replay->info.keyframe_count - 1;
    return tick == replay->info.last_tick ? last : lower_bound(replay, keyframe_tick, last, tick);
}
