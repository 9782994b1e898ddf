/* The bytes that each kind of command has in a replay. */
#include "replay/format.h"
#include "world/commands.h"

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
