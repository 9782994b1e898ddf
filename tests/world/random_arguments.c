#include "world/call_fuzzer.h"

bool one_in(CallFuzzer *fuzzer, uint32_t count)
{
    return random_below(&fuzzer->random, count) == 0;
}

float some_number(CallFuzzer *fuzzer, float low, float high)
{
    static const float HOSTILE[] = {NAN,    INFINITY, -INFINITY, 1e30f,  -1e30f,
                                    1e-42f, -0.0f,    FLT_MAX,   FLT_MIN};
    if (one_in(fuzzer, 40)) {
        const float value = HOSTILE[random_below(&fuzzer->random, COUNT_OF(HOSTILE))];
        fuzzer->gave_non_finite |= !isfinite(value);
        return value;
    }
    if (one_in(fuzzer, 5))
        return one_in(fuzzer, 2) ? low : high;
    return random_between(&fuzzer->random, low, high);
}

void fill_floats(CallFuzzer *fuzzer, void *floats, const float (*ranges)[2], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const float value = some_number(fuzzer, ranges[i][0], ranges[i][1]);
        memcpy((char *)floats + i * sizeof value, &value, sizeof value);
    }
}

HsimVec3 some_vector(CallFuzzer *fuzzer, float usual, float limit)
{
    const float size = one_in(fuzzer, 8) ? limit : usual;
    HsimVec3 v;
    FILL(fuzzer, &v, {-size, size}, {-size, size}, {-size, size});
    return v;
}

HsimVec3 some_place(CallFuzzer *fuzzer)
{
    HsimVec3 at = some_vector(fuzzer, 150, HSIM_WORLD_LIMIT_M);
    at.y /= one_in(fuzzer, 6) ? 1.0f : 40.0f;
    return at;
}

void *or_null(CallFuzzer *fuzzer, void *pointer)
{
    if (!one_in(fuzzer, 60))
        return pointer;
    fuzzer->gave_null = true;
    return NULL;
}

HsimBikeId some_id(CallFuzzer *fuzzer)
{
    HsimBikeId live[MAX_BIKES];
    const uint32_t count = hsim_world_bikes(fuzzer->world, live, MAX_BIKES);
    if (count > 0 && !one_in(fuzzer, 10))
        return live[random_below(&fuzzer->random, count)];
    const HsimBikeId id = one_in(fuzzer, 3)
                              ? random_below(&fuzzer->random, UINT32_MAX)
                              : fuzzer->ids[random_below(&fuzzer->random, COUNT_OF(fuzzer->ids))];
    bool is_live = false;
    for (uint32_t i = 0; i < count; i++)
        is_live |= live[i] == id;
    fuzzer->gave_stale_id = !is_live;
    return id;
}

HsimFootprint some_footprint(CallFuzzer *fuzzer)
{
    HsimFootprint made = {.mode = (HsimFootprintMode)(random_below(&fuzzer->random, 21) / 10)};
    FILL(fuzzer, &made, {0.05f, 10}, {0.05f, 10}, {0, 1}, {0, 10}, {0, 10});
    return made;
}
