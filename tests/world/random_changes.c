/* Random calls that change a world. */
#include "world/call_fuzzer.h"
#include "world/commands.h"

static HsimPose pose(CallFuzzer *fuzzer)
{
    HsimPose made = {.position = some_place(fuzzer)};
    FILL(fuzzer, &made.yaw, {-1000, 1000}, {-4, 4}, {-4, 4});
    return made;
}

static double number_for(CallFuzzer *fuzzer, const Field *field)
{
    if (field->type == FIELD_BOOL)
        return one_in(fuzzer, 2);
    if (field->type == FIELD_FLOAT || field->type == FIELD_DOUBLE)
        return (double)some_number(fuzzer, (float)fmax(field->min, -1e30),
                                   (float)fmin(field->max, 1e30));
    const double span = fmin(field->max - field->min, UINT32_MAX - 1.0);
    const bool too_high = one_in(fuzzer, 20) && field->max < INT32_MAX;
    return too_high ? field->max + 1
                    : field->min + random_below(&fuzzer->random, (uint32_t)span + 1);
}

static void fill_fields(CallFuzzer *fuzzer, const FieldTable *table, uint8_t *object)
{
    for (uint32_t f = 0; f < table->field_count; f++) {
        const Field *field = &table->fields[f];
        for (uint32_t i = 0; i < field->count; i++) {
            uint8_t *item = object + field_item_offset(field, i);
            if (field->type == FIELD_STRUCT)
                fill_fields(fuzzer, field->members, item);
            else
                hsim_field_set(field->type, item, number_for(fuzzer, field));
        }
    }
}

static HsimControlIntent intent(CallFuzzer *fuzzer)
{
    HsimControlIntent made = {.boost = one_in(fuzzer, 2)};
    made.drift = one_in(fuzzer, 2);
    FILL(fuzzer, &made, {-1, 3}, {-2, 2}, {-2, 2}, {-3, 1});
    return made;
}

static HsimStatus add(CallFuzzer *fuzzer, HsimWorld *world)
{
    HsimBikeDef def = hsim_bike_def((HsimBikeClass)random_below(&fuzzer->random, 6));
    def.tags = random_below(&fuzzer->random, 5);
    if (one_in(fuzzer, 2))
        def.pose = pose(fuzzer);
    if (one_in(fuzzer, 3))
        fill_fields(fuzzer, &hsim_bike_stats_fields, (uint8_t *)&def.stats);
    const HsimBikeId id = hsim_bike_add(world, or_null(fuzzer, &def), &fuzzer->error);
    fuzzer->ids[random_below(&fuzzer->random, COUNT_OF(fuzzer->ids))] = id;
    return id ? HSIM_OK : fuzzer->error.status;
}

static HsimStatus change_a_bike(CallFuzzer *fuzzer, HsimWorld *world)
{
    const HsimBikeId id = some_id(fuzzer);
    HsimCommand c;
    switch (random_below(&fuzzer->random, 13)) {
    case 0:
        return hsim_bike_remove(world, id);
    case 1:
        return hsim_bike_respawn(world, id);
    case 2:
        c.as.pose = pose(fuzzer);
        return hsim_bike_set_pose(world, id, or_null(fuzzer, &c.as.pose), &fuzzer->error);
    case 3:
        return hsim_bike_set_velocity(world, id, some_vector(fuzzer, 40, 500), &fuzzer->error);
    case 4:
        return hsim_bike_push(world, id, some_vector(fuzzer, 40, 500), &fuzzer->error);
    case 5:
        return hsim_bike_set_meter(world, id, some_number(fuzzer, 0, 1), &fuzzer->error);
    case 6:
        FILL(fuzzer, &c.as.boost, {1, HSIM_MAX_BOOST}, {0, 60});
        return hsim_bike_boost(world, id, c.as.boost.multiplier, c.as.boost.duration, NULL);
    case 7:
        fill_fields(fuzzer, &hsim_bike_stats_fields, (uint8_t *)&c.as.stats);
        return hsim_bike_set_stats(world, id, or_null(fuzzer, &c.as.stats), &fuzzer->error);
    case 8:
        c.as.footprint = some_footprint(fuzzer);
        return hsim_bike_set_footprint(world, id, or_null(fuzzer, &c.as.footprint), &fuzzer->error);
    case 9:
        c.as.tag.on = !one_in(fuzzer, 3);
        return hsim_bike_set_tag(world, id, random_below(&fuzzer->random, 5), c.as.tag.on);
    case 10:
        return hsim_bike_auto_play(world, id, (HsimAiLevel)random_below(&fuzzer->random, 4));
    default: {
        HsimControlIntent made = intent(fuzzer);
        return hsim_bike_set_intent(world, id, or_null(fuzzer, &made));
    }
    }
}

static HsimStatus move_a_platform(CallFuzzer *fuzzer, HsimWorld *world)
{
    HsimPlatformMove move = {.position = some_vector(fuzzer, 8, HSIM_WORLD_LIMIT_M)};
    FILL(fuzzer, &move.rotation, {-1, 1}, {-1, 1}, {-1, 1}, {-1, 1});
    move.duration = some_number(fuzzer, 0, 1);
    move.off = one_in(fuzzer, 6);
    const uint32_t platform = random_below(&fuzzer->random, 3);
    return hsim_platform_move(world, platform, or_null(fuzzer, &move), &fuzzer->error);
}

static HsimStatus change_the_world(CallFuzzer *fuzzer, HsimWorld *world)
{
    HsimCommand c = {.kind = HSIM_COMMAND_KIND_COUNT};
    switch (random_below(&fuzzer->random, 6)) {
    case 0:
        FILL(fuzzer, &c.as.sea, {0, 12}, {0, 8}, {0, 6}, {0, 1.5f}, {0, 2});
        return hsim_world_set_sea_state(world, or_null(fuzzer, &c.as.sea.state),
                                        c.as.sea.transition, &fuzzer->error);
    case 1:
        c.as.race = hsim_race_def();
        c.as.race.laps = random_below(&fuzzer->random, 1100);
        FILL(fuzzer, &c.as.race.countdown, {0, 1}, {0, 20});
        return hsim_race_start(world, or_null(fuzzer, &c.as.race), &fuzzer->error);
    case 2: {
        HsimControlIntent intents[MAX_BIKES + 1];
        const uint32_t count = hsim_world_bikes(world, NULL, 0) + one_in(fuzzer, 8);
        for (uint32_t i = 0; i < count; i++)
            intents[i] = intent(fuzzer);
        return hsim_world_set_intents(world, count ? or_null(fuzzer, intents) : NULL, count, NULL);
    }
    case 3:
        return one_in(fuzzer, 10) ? hsim_world_reset(world)
                                  : hsim_world_apply(world, or_null(fuzzer, &c), &fuzzer->error);
    case 4:
        return move_a_platform(fuzzer, world);
    default:
        return add(fuzzer, world);
    }
}

/* Random bytes are hardly ever a bike, so this is one of the world's own, perhaps a little spoilt.
 */
static void pack_some_bike(CallFuzzer *fuzzer, const HsimWorld *world, HsimPackedBike *packed)
{
    const HsimBikeId bike = fuzzer->ids[random_below(&fuzzer->random, COUNT_OF(fuzzer->ids))];
    if (hsim_bike_pack(world, bike, packed) == HSIM_OK && one_in(fuzzer, 2))
        packed->bytes[random_below(&fuzzer->random, sizeof *packed)]++;
}

/* Any command of the list, made from its field table. A member that the table lacks is left as NaN,
 * which spoils the state or the replay. */
static HsimStatus apply_any_command(CallFuzzer *fuzzer, HsimWorld *world)
{
    HsimCommand command;
    memset(&command, 0xFF, sizeof command);
    command.kind = (HsimCommandKind)random_below(&fuzzer->random, HSIM_COMMAND_KIND_COUNT);
    const CommandType *type = hsim_command_type(command.kind);
    if (type->target == TARGET_BIKE)
        command.bike = some_id(fuzzer);
    fill_fields(fuzzer, type->arguments, (uint8_t *)&command.as);
    if (command.kind == HSIM_COMMAND_MOVE_PLATFORM)
        command.as.platform.platform %= 3;
    if (command.kind == HSIM_COMMAND_CORRECT)
        pack_some_bike(fuzzer, world, &command.as.packed_bike);
    if (command.kind == HSIM_COMMAND_RESTORE) {
        command.as.save.bytes = fuzzer->save;
        command.as.save.size = fuzzer->save_size;
    }
    const HsimStatus status = hsim_world_apply(world, &command, &fuzzer->error);
    fuzzer->commands_taken[command.kind] += status == HSIM_OK;
    return status;
}

static HsimStatus restore(CallFuzzer *fuzzer, HsimWorld *world)
{
    const size_t size =
        one_in(fuzzer, 5) ? random_below(&fuzzer->random, SAVE_ROOM) : fuzzer->save_size;
    const HsimStatus status = hsim_world_restore(world, or_null(fuzzer, fuzzer->save), size, NULL);
    assert_true(status != HSIM_OK || size >= fuzzer->save_size);
    return status;
}

HsimStatus change_something(CallFuzzer *fuzzer, HsimWorld *world)
{
    const uint32_t pick = random_below(&fuzzer->random, 54);
    return pick < 1    ? restore(fuzzer, world)
           : pick < 10 ? change_the_world(fuzzer, world)
           : pick < 16 ? add(fuzzer, world)
           : pick < 34 ? change_a_bike(fuzzer, world)
           : pick < 42 ? apply_any_command(fuzzer, world)
                       : hsim_world_step(world, random_below(&fuzzer->random, 24));
}
