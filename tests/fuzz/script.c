/* Scripts, whose cues must be in order and fit for a bike. */
#include "fuzz/fuzz.h"

static bool is_before(const HsimCue *a, const HsimCue *b)
{
    return a->tick < b->tick || (a->tick == b->tick && a->bike < b->bike);
}

static bool is_in_range(const HsimControlIntent *intent)
{
    return fabsf(intent->throttle) <= 1 && fabsf(intent->steer) <= 1 && fabsf(intent->pitch) <= 1 &&
           intent->brake >= 0 && intent->brake <= 1;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    HsimScriptOptions options = hsim_script_options();
    options.tick_rate = size % 2 ? HSIM_MIN_TICK_RATE : HSIM_MAX_TICK_RATE;
    HsimError error = {0};
    HsimScript *script = hsim_script_parse(data, size, &options, &error);
    require(accepted(error.status, &error) == (script != NULL));
    size_t count;
    const HsimCue *cues = hsim_script_cues(script, &count);
    for (size_t i = 0; i < count; i++) {
        require(cues[i].tick <= HSIM_MAX_TICK && cues[i].bike < options.bike_count);
        require(is_in_range(&cues[i].intent));
        require(i == 0 || is_before(&cues[i - 1], &cues[i]));
    }
    hsim_script_destroy(script);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    return mutate_json(data, size, capacity, &(Random){.seed = seed});
}
