/* Handing bikes to the AI's kernel. */
#include "race/driver.h"

Intent hsim_contest_suggest(const Contest *contest, uint32_t slot, HsimAiLevel level)
{
    Intent intent;
    driver_kernels(HSIM_SIMD_SCALAR)->drive(contest, &(Crew){{slot}, 1}, &level, &intent);
    return intent;
}

static void drive_crew(const Contest *contest, const Crew *crew)
{
    Bike *bikes = contest->fleet->bikes;
    HsimAiLevel levels[MAX_LANES];
    Intent intents[MAX_LANES];
    for (uint32_t i = 0; i < crew->count; i++)
        levels[i] = bikes[crew->slots[i]].ai_level;
    driver_kernels(simd_for_count(contest->surface->simd, crew->count))
        ->drive(contest, crew, levels, intents);
    for (uint32_t i = 0; i < crew->count; i++)
        bikes[crew->slots[i]].intent = intents[i];
}

void hsim_contest_drive(const Contest *contest)
{
    const Fleet *fleet = contest->fleet;
    for (uint32_t i = 0; i < fleet->roster.count;) {
        Crew crew;
        for (crew.count = 0; i < fleet->roster.count && crew.count < MAX_LANES; i++)
            if (fleet_bike(fleet, i)->tags & HSIM_TAG_AI)
                crew.slots[crew.count++] = fleet->roster.slots[i];
        if (crew.count > 0)
            drive_crew(contest, &crew);
    }
}
