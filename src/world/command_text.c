/* A command's fields, for a host's visitor and as JSON. */
#include "base/error.h"
#include "base/number_text.h"
#include "base/slot_list.h"
#include "base/text_mode.h"
#include "snapshot/field_text.h"
#include "world/commands.h"

/* Enough to tell apart all the steps in which an axis moves. */
#define AXIS_DIGITS 6

static HsimValue axis_value(float axis)
{
    const TextMode host = hsim_text_mode_enter();
    HsimValue value = {.type = HSIM_VALUE_FLOAT, .number = (double)axis};
    hsim_put_significant(value.text, value.number, AXIS_DIGITS);
    hsim_text_mode_leave(host);
    return value;
}

static void walk_intent(const FieldWalk *walk, const HsimPackedIntent *packed)
{
    HsimControlIntent intent;
    hsim_intent_unpack(packed, &intent);
    walk_value(walk, "throttle", axis_value(intent.throttle));
    walk_value(walk, "steer", axis_value(intent.steer));
    walk_value(walk, "pitch", axis_value(intent.pitch));
    walk_value(walk, "brake", axis_value(intent.brake));
    walk_value(walk, "boost", hsim_value_of_field(FIELD_BOOL, &intent.boost));
    walk_value(walk, "drift", hsim_value_of_field(FIELD_BOOL, &intent.drift));
    walk_value(walk, "host_buttons", hsim_value_of_integer(intent.host_buttons));
}

static void walk_restore(const FieldWalk *walk, const void *save, size_t size)
{
    HsimSaveInfo info;
    if (hsim_save_get_info(save, size, &info, NULL) != HSIM_OK)
        return;
    const TextMode host = hsim_text_mode_enter();
    const HsimValue tick = hsim_value_of_field(FIELD_UINT64, &info.tick);
    hsim_text_mode_leave(host);
    walk_value(walk, "tick", tick);
    walk_value(walk, "hash", hsim_value_of_hash(info.hash));
    walk_value(walk, "light", hsim_value_of_field(FIELD_BOOL, &info.light));
}

static void walk_command(const FieldWalk *walk, const HsimCommand *command)
{
    const CommandType *type = hsim_command_type(command->kind);
    walk_value(walk, "command", hsim_value_of_name(type ? type->name : "unknown"));
    if (!type) {
        walk_value(walk, "kind", hsim_value_of_integer((uint32_t)command->kind));
        return;
    }
    if (type->target != TARGET_WORLD) {
        walk_value(walk, "bike", hsim_value_of_integer(slot_of(command->bike)));
        walk_value(walk, "id", hsim_value_of_integer(command->bike));
    }
    if (command->kind == HSIM_COMMAND_SET_INTENT)
        walk_intent(walk, &command->as.intent);
    else if (command->kind == HSIM_COMMAND_RESTORE)
        walk_restore(walk, command->as.save.bytes, command->as.save.size);
    else
        hsim_walk_fields(walk, type->arguments, &command->as, "");
}

HsimStatus hsim_command_visit_fields(const HsimCommand *command, HsimFieldVisitor *visit,
                                     void *context, HsimError *error)
{
    if (!command || !visit)
        return fail_on_null(error, command ? "visit" : "command");
    walk_command(&(FieldWalk){.visit = visit, .context = context}, command);
    return HSIM_OK;
}

HsimStatus hsim_command_to_json(const HsimCommand *command, char *text, size_t capacity,
                                size_t *length, HsimError *error)
{
    const HsimStatus status =
        command ? hsim_text_check(text, capacity, length, error) : fail_on_null(error, "command");
    if (status != HSIM_OK)
        return status;
    JsonWriter json = {.text = text, .capacity = capacity};
    hsim_json_begin_object(&json, NULL);
    walk_command(&(FieldWalk){.visit = hsim_json_put_value, .context = &json}, command);
    hsim_json_end_object(&json);
    *length = hsim_json_finish(&json);
    return HSIM_OK;
}
