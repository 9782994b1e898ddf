#include "course/notices.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text_mode.h"

enum {
    MAX_NOTICES_OF_A_KIND = 100
};

Notices hsim_notices_empty(const HsimAllocator *allocator)
{
    return (Notices){.list.allocator = *allocator, .text.allocator = *allocator};
}

void hsim_notices_free(Notices *notices)
{
    hsim_buffer_free(&notices->list);
    hsim_arena_free(&notices->text);
}

bool hsim_notices_have_room(const Notices *notices, HsimNoticeKind kind)
{
    return notices->counts[kind] <= MAX_NOTICES_OF_A_KIND;
}

HsimStatus hsim_notices_add(Notices *notices, HsimNoticeKind kind, HsimError *error,
                            const char *format, ...)
{
    if (!hsim_notices_have_room(notices, kind))
        return HSIM_OK;

    char line[HSIM_MESSAGE_SIZE] = "more notices of this kind are not listed";
    if (notices->counts[kind]++ < MAX_NOTICES_OF_A_KIND) {
        va_list values;
        va_start(values, format);
        const TextMode host = hsim_text_mode_enter();
        vsnprintf(line, sizeof line, format, values);
        hsim_text_mode_leave(host);
        va_end(values);
        hsim_text_make_safe(line);
    }

    const size_t size = strlen(line) + 1;
    char *message = hsim_arena_allocate(&notices->text, size, 1, error);
    if (!message)
        return HSIM_ERROR_NO_MEMORY;
    const HsimNotice notice = {kind, memcpy(message, line, size)};
    return hsim_buffer_append(&notices->list, &notice, sizeof notice, error);
}
