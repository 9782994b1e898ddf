/* What each kind of command carries: in a replay, and as JSON. */
#include <inttypes.h>

#include "base/slot_list.h"
#include "base/text_mode.h"
#include "replay/format.h"
#include "world/dump.h"

#define WHOLE(member) MEMBER_NAMED(HsimCommand, as.member, #member)
#define IN(part, member) MEMBER_NAMED(HsimCommand, as.part.member, #member)

/* `AT` gives the path to one of the struct's members. These four lists are frozen: a new member
 * goes at the end of each command that carries it. */
#define VECTOR(AT) AT(x), AT(y), AT(z)
#define POSE(AT) AT(position.x), AT(position.y), AT(position.z), AT(yaw), AT(pitch), AT(roll)
#define STATS(AT)                                                                                  \
    AT(mass), AT(hover_height), AT(hover_spring), AT(hover_damper), AT(acceleration),              \
        AT(top_speed), AT(turn_torque), AT(lateral_drag), AT(surface_follow), AT(boost)
#define FOOTPRINT(AT)                                                                              \
    AT(half_length), AT(half_width), AT(reach_time), AT(reach_max), AT(filter_time), AT(mode)

#define IN_VELOCITY(member) IN(velocity, member)
#define IN_POSE(member) IN(pose, member)
#define IN_STATS(member) IN(stats, member)
#define IN_FOOTPRINT(member) IN(footprint, member)
#define IN_DEF_VELOCITY(member) IN(def, velocity.member)
#define IN_DEF_POSE(member) IN(def, pose.member)
#define IN_DEF_STATS(member) IN(def, stats.member)
#define IN_DEF_FOOTPRINT(member) IN(def, footprint.member)

#define LIST(...) ((const Member[]){__VA_ARGS__, {0}})

static const Member NONE[] = {{0}};

typedef enum Subject {
    OF_A_BIKE,
    OF_THE_WORLD
} Subject;

/* An intent and a save are bytes already, and have no members. */
static const struct {
    const char *name;
    Subject subject;
    const Member *members;
} KINDS[] = {
    [HSIM_COMMAND_SET_INTENT] = {"set_intent", OF_A_BIKE, NONE},
    [HSIM_COMMAND_ADD_BIKE] = {"add_bike", OF_A_BIKE,
                               LIST(STATS(IN_DEF_STATS), FOOTPRINT(IN_DEF_FOOTPRINT),
                                    POSE(IN_DEF_POSE), VECTOR(IN_DEF_VELOCITY), IN(def, tags),
                                    IN(def, ai_level))},
    [HSIM_COMMAND_REMOVE_BIKE] = {"remove_bike", OF_A_BIKE, NONE},
    [HSIM_COMMAND_RESPAWN] = {"respawn", OF_A_BIKE, NONE},
    [HSIM_COMMAND_SET_POSE] = {"set_pose", OF_A_BIKE, LIST(POSE(IN_POSE))},
    [HSIM_COMMAND_SET_VELOCITY] = {"set_velocity", OF_A_BIKE, LIST(VECTOR(IN_VELOCITY))},
    [HSIM_COMMAND_PUSH] = {"push", OF_A_BIKE, LIST(VECTOR(IN_VELOCITY))},
    [HSIM_COMMAND_SET_METER] = {"set_meter", OF_A_BIKE, LIST(WHOLE(meter))},
    [HSIM_COMMAND_BOOST] = {"boost", OF_A_BIKE, LIST(IN(boost, multiplier), IN(boost, duration))},
    [HSIM_COMMAND_SET_STATS] = {"set_stats", OF_A_BIKE, LIST(STATS(IN_STATS))},
    [HSIM_COMMAND_SET_FOOTPRINT] = {"set_footprint", OF_A_BIKE, LIST(FOOTPRINT(IN_FOOTPRINT))},
    [HSIM_COMMAND_SET_TAG] = {"set_tag", OF_A_BIKE, LIST(IN(tag, tags), IN(tag, on))},
    [HSIM_COMMAND_AUTO_PLAY] = {"auto_play", OF_A_BIKE, LIST(WHOLE(ai_level))},
    [HSIM_COMMAND_SET_SEA_STATE] = {"set_sea_state", OF_THE_WORLD,
                                    LIST(IN(sea, state.beaufort), IN(sea, state.swell_scale),
                                         IN(sea, state.chop_scale), IN(sea, state.steepness),
                                         IN(sea, transition))},
    [HSIM_COMMAND_START_RACE] = {"start_race", OF_THE_WORLD,
                                 LIST(IN(race, laps), IN(race, countdown), IN(race, time_limit),
                                      IN(race, rescue), IN(race, rubber_band))},
    [HSIM_COMMAND_RESET] = {"reset", OF_THE_WORLD, NONE},
    [HSIM_COMMAND_RESTORE] = {"restore", OF_THE_WORLD, NONE},
};

_Static_assert(COUNT_OF(KINDS) == HSIM_COMMAND_KIND_COUNT, "every command can be recorded");

static bool is_known(HsimCommandKind kind)
{
    return (uint32_t)kind < HSIM_COMMAND_KIND_COUNT;
}

bool hsim_command_names_a_bike(HsimCommandKind kind)
{
    return KINDS[kind].subject == OF_A_BIKE;
}

void hsim_write_arguments(Writer *writer, const HsimCommand *command)
{
    if (command->kind == HSIM_COMMAND_SET_INTENT) {
        hsim_write_span(writer, &command->as.intent, sizeof command->as.intent);
    } else if (command->kind == HSIM_COMMAND_RESTORE) {
        /* The caller's buffer may be longer than the save in it. */
        HsimSaveInfo info = {0};
        hsim_save_get_info(command->as.save.bytes, command->as.save.size, &info, NULL);
        hsim_write_span(writer, command->as.save.bytes, info.size);
    } else {
        hsim_write_record(writer, KINDS[command->kind].members, command);
    }
}

void hsim_read_arguments(Reader arguments, HsimCommand *command)
{
    if (command->kind == HSIM_COMMAND_SET_INTENT) {
        const uint64_t packed = hsim_read_u64(&arguments);
        memcpy(&command->as.intent, &packed, sizeof packed);
    } else if (command->kind == HSIM_COMMAND_RESTORE) {
        command->as.save.bytes = arguments.at;
        command->as.save.size = arguments.left;
    } else if (is_known(command->kind)) {
        hsim_read_members(arguments, KINDS[command->kind].members, command);
    }
}

static const char *bool_text(bool value)
{
    return value ? "true" : "false";
}

static void print_members(Text *text, const Member *members, const void *object)
{
    for (const Member *member = members; member->name; member++) {
        const void *item = (const uint8_t *)object + member->offset;
        hsim_text_print(text, ",\"%s\":", member->name);
        if (member->type == MEMBER_BOOL)
            hsim_text_print(text, "%s", bool_text(*(const bool *)item));
        else
            hsim_dump_number(text, member->type == MEMBER_FLOAT ? FIELD_FLOAT : FIELD_UINT32, item);
    }
}

/* Six digits tell every step of the grid apart. */
static void print_intent(Text *text, const HsimPackedIntent *packed)
{
    HsimControlIntent intent;
    hsim_intent_unpack(packed, &intent);
    hsim_text_print(text,
                    ",\"throttle\":%g,\"steer\":%g,\"pitch\":%g,\"brake\":%g,\"boost\":%s,"
                    "\"drift\":%s,\"host_buttons\":%d",
                    (double)intent.throttle, (double)intent.steer, (double)intent.pitch,
                    (double)intent.brake, bool_text(intent.boost), bool_text(intent.drift),
                    intent.host_buttons);
}

static void print_restore(Text *text, const void *save, size_t size)
{
    HsimSaveInfo info;
    if (hsim_save_get_info(save, size, &info, NULL) == HSIM_OK)
        hsim_text_print(text, ",\"tick\":\"%" PRIu64 "\",\"hash\":\"%016" PRIx64 "\",\"light\":%s",
                        info.tick, info.hash, bool_text(info.light));
}

static void print_command(Text *text, const HsimCommand *command)
{
    if (!is_known(command->kind)) {
        hsim_text_print(text, "{\"command\":\"unknown\",\"kind\":%" PRIu32 "}",
                        (uint32_t)command->kind);
        return;
    }
    hsim_text_print(text, "{\"command\":\"%s\"", KINDS[command->kind].name);
    if (hsim_command_names_a_bike(command->kind))
        hsim_text_print(text, ",\"bike\":%" PRIu32 ",\"id\":%" PRIu32, slot_of(command->bike),
                        command->bike);
    if (command->kind == HSIM_COMMAND_SET_INTENT)
        print_intent(text, &command->as.intent);
    else if (command->kind == HSIM_COMMAND_RESTORE)
        print_restore(text, command->as.save.bytes, command->as.save.size);
    else
        print_members(text, KINDS[command->kind].members, command);
    hsim_text_print(text, "}");
}

HsimStatus hsim_command_to_json(const HsimCommand *command, char *text, size_t capacity,
                                size_t *length, HsimError *error)
{
    const HsimStatus status =
        command ? hsim_text_check(text, capacity, length, error) : fail_on_null(error, "command");
    if (status != HSIM_OK)
        return status;
    Text json = {text, capacity, 0};
    const TextMode host = hsim_text_mode_enter();
    print_command(&json, command);
    hsim_text_mode_leave(host);
    *length = json.length;
    return HSIM_OK;
}
