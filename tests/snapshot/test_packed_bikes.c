/* The bytes of a packed bike: what they hold, that it fits, and that none of them is trusted. */
#include "replay/scenario.h"
#include "snapshot/packed_bike.h"
#include "world/world_pair.h"

#define RATE HSIM_DEFAULT_TICK_RATE

static HsimWorldDef lagoon_def;

_Static_assert(sizeof(HsimPackedBike) <= 96, "as promised");

/* A number in BikeRows. */
typedef struct RowsMember {
    char path[HSIM_FIELD_NAME_SIZE];
    const Field *field;
    size_t offset;
} RowsMember;

static RowsMember members[sizeof(BikeRows) / sizeof(uint32_t)];
static uint32_t member_count;

static void list_members(const FieldTable *table, size_t offset, const char *prefix)
{
    for (const Field *field = table->fields; field < table->fields + table->field_count; field++) {
        for (uint32_t i = 0; i < field->count; i++) {
            RowsMember member = {.field = field, .offset = offset + field_item_offset(field, i)};
            snprintf(member.path, sizeof member.path, "%.60s.%.30s", prefix, field->name);
            if (field->members)
                list_members(field->members, member.offset, member.path);
            else
                members[member_count++] = member;
        }
    }
}

static double value_in(const BikeRows *rows, const RowsMember *member)
{
    return hsim_field_value(member->field->type, (const uint8_t *)rows + member->offset);
}

/* As near to `value` as the member's range allows. */
static void set_in(BikeRows *rows, const RowsMember *member, double value)
{
    const Field *field = member->field;
    hsim_field_set(field->type, (uint8_t *)rows + member->offset,
                   fmin(fmax(value, field->min), field->max));
}

static bool is_among(const RowsMember *member, const char *const *prefixes)
{
    for (; *prefixes; prefixes++)
        if (strncmp(member->path + 1, *prefixes, strlen(*prefixes)) == 0)
            return true;
    return false;
}

static BikeRows blank_rows(void)
{
    const HsimBikeDef def = hsim_bike_def(HSIM_BIKE_RACER);
    return (BikeRows){.bike = hsim_bike_make(1u << SLOT_BITS, &def)};
}

static BikeRows after_round_trip(const BikeRows *sent)
{
    const HsimPackedBike packed = hsim_rows_pack(sent, &lagoon_def);
    BikeRows received = blank_rows();
    HsimError error;
    if (hsim_rows_unpack(&received, &lagoon_def, &packed, &error) != HSIM_OK)
        fail_msg("%s", error.message);
    return received;
}

/* A new member of the state needs a line in packed_bike.c, or a reason here. */
static const char *const NOT_SENT[] = {
    /* Only a host changes these. */
    "bike.id", "bike.ai_level", "bike.stats", "bike.footprint", "bike.moves", "bike.filter",
    "race.laps", "race.rescue", "race.rubber_band", "race.countdown_ticks", "race.limit_ticks",
    /* The receiver's own keep its blend smooth and its events in pairs. */
    "bike.last_pose", "bike.was_submerged",
    /* The next tick works these out anew, or does as well without them. */
    "bike.reading", "bike.motion.remainder", "racer.moved_from", "racer.best_remoteness", NULL};

static void every_member_that_ticks_change_is_sent_over_its_whole_range(void **state)
{
    (void)state;
    for (const RowsMember *member = members; member < members + member_count; member++) {
        static const double VALUES[] = {1, -1, 1e5, -1e5};
        for (size_t i = 0; i < COUNT_OF(VALUES) && !is_among(member, NOT_SENT); i++) {
            BikeRows sent = blank_rows();
            set_in(&sent, member, VALUES[i]);
            const BikeRows received = after_round_trip(&sent);
            if (value_in(&received, member) != value_in(&sent, member))
                fail_msg("%s: sent %g, received %g", member->path, value_in(&sent, member),
                         value_in(&received, member));
        }
    }
}

/* Each member is at one end of its range, which gives the longest codes and differences. */
static void the_standings_and_the_position_fit_whatever_the_state(void **state)
{
    (void)state;
    static const char *const ESSENTIAL[] = {"race.phase",     "race.ticks",         "racer.entry",
                                            "racer.lap",      "racer.next_gate",    "racer.ticks",
                                            "racer.last_lap", "racer.best_lap",     "racer.rescues",
                                            "racer.gap",      "bike.pose.position", NULL};
    Random random = {.seed = 1};
    for (uint32_t run = 0; run < 2000; run++) {
        BikeRows sent = blank_rows();
        for (const RowsMember *member = members; member < members + member_count; member++) {
            const bool varies = strstr(member->path, "ticks") || strstr(member->path, "lap");
            const bool high = varies ? random_below(&random, 2) : run % 2;
            if (!is_among(member, NOT_SENT))
                set_in(&sent, member, high ? 4e9 : -4e9);
        }
        const BikeRows received = after_round_trip(&sent);
        for (const RowsMember *member = members; member < members + member_count; member++)
            if (is_among(member, ESSENTIAL))
                assert_near(value_in(&received, member), value_in(&sent, member), 0);
    }
}

static void the_bytes_are_the_same_everywhere(void **state)
{
    (void)state;
    static const HsimPackedBike EXPECTED = {
        {0x02, 0x3c, 0xed, 0xc9, 0x84, 0x0b, 0x00, 0x04, 0x10, 0x00, 0x02, 0x40, 0x80,
         0x00, 0x00, 0x00, 0x40, 0x00, 0x00, 0x00, 0x20, 0x00, 0x00, 0x00, 0x00, 0xff,
         0x47, 0x89, 0x02, 0xa8, 0xc4, 0x62, 0x20, 0x44, 0x52, 0x00, 0xb4, 0x26, 0x10,
         0x00, 0x00, 0x00, 0x30, 0x40, 0xff, 0x17, 0x40, 0xdf, 0x7f, 0x45, 0x00, 0xa0,
         0x44, 0x00, 0x32, 0x9b, 0x39, 0x00, 0x01, 0xb8, 0x1a, 0x00, 0x0c, 0x80, 0x1f,
         0x08, 0x04, 0x08, 0x10, 0x20, 0x00, 0x81, 0x27, 0xe1, 0xff, 0x00, 0x3f, 0x30}};
    const HsimWorldDef def = hsim_world_def();
    HsimWorld *server = make_world(&def), *client = make_world(&def);
    HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    add_bike(client, &racer);
    racer.pose = (HsimPose){{-9876.5f, 1.25f, 12.3456f}, PI_F, 0.1f, -0.2f};
    racer.velocity = (HsimVec3){20, -1, 0.3f};
    const HsimBikeId bike = add_bike(server, &racer);
    assert_ok(hsim_bike_set_intent(
        server, bike, &(HsimControlIntent){.throttle = 1, .steer = -0.3f, .drift = true}));
    assert_ok(hsim_bike_boost(server, bike, 1.45f, 2, NULL));

    assert_memory_equal(packed_of(server, bike).bytes, EXPECTED.bytes, sizeof EXPECTED);

    apply_correction(client, bike, EXPECTED);
    const HsimBikeState heard = state_of(client, bike);
    assert_near(metres_between(heard.position, racer.pose.position), 0, 0.001);
    assert_near(metres_between(heard.velocity, racer.velocity), 0, 0.004);
    assert_near(heard.yaw, PI_F, 0);
    assert_near(heard.burst_multiplier, 1.45f, 0);
    HsimControlIntent intent;
    assert_ok(hsim_bike_get_intent(client, bike, &intent));
    assert_true(intent.throttle == 1 && intent.steer == -0.3f && intent.drift);
    assert_memory_equal(packed_of(client, bike).bytes, EXPECTED.bytes, sizeof EXPECTED);
    hsim_world_destroy(server);
    hsim_world_destroy(client);
}

static void assert_refused(HsimWorld *world, HsimBikeId bike, const HsimPackedBike *packed,
                           HsimStatus status, const char *words)
{
    const uint64_t hash = hsim_world_hash(world);
    HsimError error;
    assert_int_equal(hsim_bike_correct(world, bike, packed, &error), status);
    assert_int_equal(error.status, status);
    assert_contains(error.message, words);
    assert_int_equal(hsim_world_hash(world), hash);
}

static void assert_refused_in(const HsimTrack *track, PairSetup setup, HsimPackedBike packed,
                              const char *words)
{
    const WorldPair other = pair_create(track, setup);
    assert_refused(other.client, other.bikes[0], &packed, HSIM_ERROR_MISMATCH, words);
    pair_destroy(&other);
}

static void a_bike_from_another_race_is_refused_with_the_reason(void **state)
{
    (void)state;
    const HsimTrack *lagoon = lagoon_def.track;
    HsimTrack *open_sea = make_builtin("open-sea");
    const WorldPair pair = pair_create(lagoon, (PairSetup){.laps = 2});
    const HsimBikeId bike = pair.bikes[0];
    while (hsim_race_in_progress(pair.server))
        assert_ok(hsim_world_step(pair.server, RATE));
    const HsimPackedBike finisher = packed_of(pair.server, bike);

    assert_refused_in(open_sea, (PairSetup){.laps = 2}, finisher, "this world's track");
    assert_refused_in(lagoon, (PairSetup){.tick_rate = 30}, finisher, "tick rate of 30, found 60");
    assert_refused_in(lagoon, (PairSetup){.laps = 1}, finisher, "race's 1, found lap 2");
    assert_refused_in(lagoon, (PairSetup){.laps = 3}, finisher, "3 laps, found one after 2");
    assert_ok(hsim_world_reset(pair.client));
    assert_refused(pair.client, bike, &finisher, HSIM_ERROR_STALE_ID, "bike: wanted the id");
    const HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    assert_refused(pair.client, add_bike(pair.client, &racer), &finisher, HSIM_ERROR_MISMATCH,
                   "hsim_race_start()");
    pair_destroy(&pair);
    hsim_track_destroy(open_sea);
}

static void bytes_that_are_no_bike_are_refused_with_the_reason(void **state)
{
    (void)state;
    const WorldPair pair = pair_create(lagoon_def.track, (PairSetup){0});
    const HsimBikeId bike = pair.bikes[0];
    assert_refused(pair.client, bike, NULL, HSIM_ERROR_BAD_ARGUMENT, "packed: wanted a pointer");
    assert_refused(pair.client, bike, &(HsimPackedBike){0}, HSIM_ERROR_VERSION, "found version 0");
    HsimPackedBike packed = packed_of(pair.server, bike);
    memset(packed.bytes + 12, 0, sizeof packed - 12);
    assert_refused(pair.client, bike, &packed, HSIM_ERROR_BAD_ARGUMENT, "wanted a whole bike");

    BikeRows rows = blank_rows();
    rows.bike.pose.position.x = 10001;
    packed = hsim_rows_pack(&rows, &lagoon_def);
    assert_refused(pair.client, bike, &packed, HSIM_ERROR_BAD_ARGUMENT,
                   "packed.bike.pose.position.x: wanted");
    rows = blank_rows();
    rows.racer.gap = NAN;
    packed = hsim_rows_pack(&rows, &lagoon_def);
    assert_refused(pair.client, bike, &packed, HSIM_ERROR_BAD_ARGUMENT, "packed.racer.gap: wanted");
    rows = blank_rows();
    rows.racer.cursor = UINT32_MAX;
    packed = hsim_rows_pack(&rows, &lagoon_def);
    assert_refused(pair.client, bike, &packed, HSIM_ERROR_MISMATCH, "packed.racer.cursor: wanted");

    assert_int_equal(hsim_bike_pack(NULL, bike, &packed), HSIM_ERROR_BAD_ARGUMENT);
    assert_int_equal(hsim_bike_pack(pair.server, bike, NULL), HSIM_ERROR_BAD_ARGUMENT);
    assert_int_equal(hsim_bike_pack(pair.server, 0, &packed), HSIM_ERROR_STALE_ID);
    pair_destroy(&pair);
}

/* A changed bit mostly garbles all that follows it, so half of these are changed before packing. */
static HsimPackedBike forge(HsimPackedBike packed, Random *random)
{
    if (random_below(random, 2)) {
        BikeRows rows = blank_rows();
        assert_ok(hsim_rows_unpack(&rows, &lagoon_def, &packed, NULL));
        for (uint32_t changes = 1 + random_below(random, 40); changes > 0; changes--) {
            const double size = ldexp(random_between(random, -1, 2), (int)random_below(random, 34));
            set_in(&rows, &members[random_below(random, member_count)],
                   random_below(random, 2) ? size : (double)random_below(random, 5));
        }
        return hsim_rows_pack(&rows, &lagoon_def);
    }
    const uint32_t first = random_below(random, sizeof packed);
    const bool to_the_end = random_below(random, 4) == 0;
    packed.bytes[first] ^= (uint8_t)(1u << random_below(random, 8));
    for (uint32_t i = first + 1; to_the_end && i < sizeof packed; i++)
        packed.bytes[i] = (uint8_t)random_below(random, 256);
    return packed;
}

static void assert_valid(HsimWorld *twin, const HsimWorld *world)
{
    HsimError error;
    if (hsim_world_copy(twin, world, &error) != HSIM_OK)
        fail_msg("%s", error.message);
}

static void any_bytes_are_refused_or_leave_a_valid_state(void **state)
{
    (void)state;
    const WorldPair pair = pair_create(lagoon_def.track, (PairSetup){3, .laps = 2, .moves = true});
    HsimWorld *twin = make_world(&lagoon_def);
    Random random = {.seed = 3};
    uint32_t taken = 0, phases = 0;
    const uint32_t rounds = 8000;
    for (uint32_t round = 0; round < rounds; round++) {
        const HsimBikeId bike = pair.bikes[random_below(&random, pair.count)];
        const HsimPackedBike packed = forge(packed_of(pair.server, bike), &random);
        const uint64_t hash = hsim_world_hash(pair.client);
        HsimError error = {0};
        const HsimStatus status = hsim_bike_correct(pair.client, bike, &packed, &error);
        if (status != HSIM_OK) {
            assert_int_equal(error.status, status);
            assert_contains(error.message, "wanted");
            assert_int_equal(hsim_world_hash(pair.client), hash);
        }
        taken += status == HSIM_OK;
        phases |= 1u << race_state_of(pair.client).phase;
        assert_valid(twin, pair.client);
        pair_step(&pair, 1);
        assert_ok(hsim_world_step(twin, 1));
        assert_int_equal(hsim_world_hash(twin), hsim_world_hash(pair.client));
        assert_valid(twin, pair.client);
    }
    assert_true(taken > 1000 && rounds - taken > 1000);
    assert_true(phases & 1u << HSIM_RACE_COUNTDOWN && phases & 1u << HSIM_RACE_FINISHED);
    hsim_world_destroy(twin);
    pair_destroy(&pair);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_member_that_ticks_change_is_sent_over_its_whole_range),
        cmocka_unit_test(the_standings_and_the_position_fit_whatever_the_state),
        cmocka_unit_test(the_bytes_are_the_same_everywhere),
        cmocka_unit_test(a_bike_from_another_race_is_refused_with_the_reason),
        cmocka_unit_test(bytes_that_are_no_bike_are_refused_with_the_reason),
        cmocka_unit_test(any_bytes_are_refused_or_leave_a_valid_state),
    };
    list_members(&hsim_bike_rows_fields, 0, "");
    HsimTrack *lagoon = make_builtin("lagoon");
    lagoon_def = hsim_world_def();
    lagoon_def.track = lagoon;
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    hsim_track_destroy(lagoon);
    return failures;
}
