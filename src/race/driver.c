/* The AI's levels. An intent is a pure function of the level and the state before the tick. */
#include "race/driver.h"

/* The share of its top speed that the rubber band adds or removes, and the lead at which it stops
 * drifting. */
#define BAND_PACE_SHARE 0.15f
#define BAND_EASING_URGENCY (-0.5f)

typedef struct Skill {
    float pace;       /* The share of its top speed that it is content with. */
    float cornering;  /* The share of full lock that it plans bends on. */
    float look_ahead; /* s. A far target lets it weave without fighting each swing. */
    bool tricks;      /* Whether it drifts, boosts and shapes its jumps. */
} Skill;

static const Skill SKILLS[HSIM_AI_LEVEL_COUNT] = {
    [HSIM_AI_CASUAL] = {0.76f, 0.5f, 0.45f, false},
    [HSIM_AI_STANDARD] = {0.9f, 0.7f, 0.45f, false},
    [HSIM_AI_HARD] = {HSIM_MAX_BOOST, 0.95f, 0.95f, true},
};

static inline void make_resolve(const Contest *contest, uint32_t slot, const Skill *skill,
                                Resolve *resolve)
{
    const Bike *bike = &contest->fleet->bikes[slot];
    const Driver *driver = &contest->racers[slot].driver;
    resolve->speed = bike_speed(bike);
    resolve->reach = MIN_LOOK_AHEAD_M + skill->look_ahead * resolve->speed;
    resolve->pace = (skill->pace + BAND_PACE_SHARE * driver->urgency) * bike->stats.top_speed *
                    max_f(bike->motion.burst_multiplier, 1.0f);
    resolve->cornering = skill->cornering;
    resolve->manner = driver->backing_ticks > 0 ? MANNER_BACKING : 0;
    resolve->drift_tier = 0;
    hsim_take_aim(contest, slot, resolve->reach, &resolve->aim);
    if (skill->tricks && driver->backing_ticks == 0) {
        const bool drifts = resolve->aim.roomy && driver->urgency > BAND_EASING_URGENCY;
        resolve->manner = MANNER_TRICKS | (drifts ? MANNER_DRIFTS : 0);
        resolve->drift_tier = hsim_drift_tier(bike->motion.drift_charge, contest->fleet->dt);
    }
}

Intent hsim_contest_suggest(const Contest *contest, uint32_t slot, HsimAiLevel level)
{
    Resolve resolve;
    Intent intent;
    make_resolve(contest, slot, &SKILLS[level], &resolve);
    driver_kernels(HSIM_SIMD_SCALAR)->act(contest->fleet, &(Crew){{slot}, 1}, &resolve, &intent);
    return intent;
}

static void drive_crew(const Contest *contest, const Crew *crew)
{
    Bike *bikes = contest->fleet->bikes;
    Resolve resolves[MAX_LANES];
    Intent intents[MAX_LANES];
    for (uint32_t i = 0; i < crew->count; i++)
        make_resolve(contest, crew->slots[i], &SKILLS[bikes[crew->slots[i]].ai_level],
                     &resolves[i]);
    driver_kernels(simd_for_count(contest->surface->simd, crew->count))
        ->act(contest->fleet, crew, resolves, intents);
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
