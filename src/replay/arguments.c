/* What each kind of command carries: in a replay, and as JSON. */
#include <inttypes.h>
#include <stdio.h>

#include "base/slot_list.h"
#include "base/text_mode.h"
#include "replay/format.h"
#include "snapshot/dump.h"
#include "world/commands.h"

bool hsim_command_names_a_bike(HsimCommandKind kind)
{
    return hsim_command_type(kind)->target != TARGET_WORLD;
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
        hsim_write_record(writer, hsim_command_type(command->kind)->arguments, &command->as);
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
    } else if (hsim_command_type(command->kind)) {
        hsim_read_fields(arguments, hsim_command_type(command->kind)->arguments, &command->as);
    }
}

static const char *bool_text(bool value)
{
    return value ? "true" : "false";
}

/* The keys of a nested struct are paths, such as "stats.mass". */
static void print_members(Text *text, const FieldTable *table, const uint8_t *object,
                          const char *prefix)
{
    for (uint32_t f = 0; f < table->field_count; f++) {
        const Field *field = &table->fields[f];
        const uint8_t *item = object + field->offset;
        if (field->type == FIELD_STRUCT) {
            char path[HSIM_FIELD_NAME_SIZE];
            snprintf(path, sizeof path, "%s%s.", prefix, field->name);
            print_members(text, field->members, item, path);
            continue;
        }
        hsim_text_print(text, ",\"%s%s\":", prefix, field->name);
        if (field->type == FIELD_BOOL)
            hsim_text_print(text, "%s", bool_text(*item != 0));
        else
            hsim_dump_number(text, field->type, item);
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
    const CommandType *type = hsim_command_type(command->kind);
    if (!type) {
        hsim_text_print(text, "{\"command\":\"unknown\",\"kind\":%" PRIu32 "}",
                        (uint32_t)command->kind);
        return;
    }
    hsim_text_print(text, "{\"command\":\"%s\"", type->name);
    if (hsim_command_names_a_bike(command->kind))
        hsim_text_print(text, ",\"bike\":%" PRIu32 ",\"id\":%" PRIu32, slot_of(command->bike),
                        command->bike);
    if (command->kind == HSIM_COMMAND_SET_INTENT)
        print_intent(text, &command->as.intent);
    else if (command->kind == HSIM_COMMAND_RESTORE)
        print_restore(text, command->as.save.bytes, command->as.save.size);
    else
        print_members(text, type->arguments, (const uint8_t *)&command->as, "");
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
