#include "base/error.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/common.h"
#include "base/text_mode.h"

const char *hsim_status_message(HsimStatus status)
{
    static const char *const MESSAGES[] = {
        [HSIM_OK] = "no error",
        [HSIM_ERROR_BAD_ARGUMENT] = "an argument is NULL or outside its range",
        [HSIM_ERROR_NOT_FINITE] = "wanted a finite number, found NaN or infinity",
        [HSIM_ERROR_STALE_ID] = "no bike in this world has that id",
        [HSIM_ERROR_FULL] = "there is no free slot",
        [HSIM_ERROR_LIMIT] = "past one of the library's limits",
        [HSIM_ERROR_NO_MEMORY] = "out of memory",
        [HSIM_ERROR_IO] = "a file could not be read",
        [HSIM_ERROR_UNSUPPORTED] = "not supported",
        [HSIM_ERROR_BAD_TRACK] = "the track is not valid",
        [HSIM_ERROR_BAD_SCRIPT] = "the script is not valid",
        [HSIM_ERROR_BAD_SAVE] = "the save is damaged",
        [HSIM_ERROR_BAD_REPLAY] = "the replay is damaged",
        [HSIM_ERROR_MISMATCH] = "made on another track or with other settings",
        [HSIM_ERROR_VERSION] = "made by a release with another behaviour or format version",
        [HSIM_ERROR_DESYNC] = "re-simulation differs from the recording",
        [HSIM_ERROR_BAD_BIKE] = "the bike file is not valid",
    };
    return (size_t)status < COUNT_OF(MESSAGES) ? MESSAGES[status] : "unknown status";
}

PRINTF_LIKE(3, 0)
static void write_message(HsimError *error, const char *ending, const char *format, va_list values)
{
    char message[HSIM_MESSAGE_SIZE]; /* The old message may be among the values. */
    const TextMode host = hsim_text_mode_enter();
    vsnprintf(message, sizeof message, format, values);
    hsim_text_mode_leave(host);
    const size_t length = strlen(message);
    snprintf(message + length, sizeof message - length, "%s", ending);
    hsim_text_make_safe(message);
    memcpy(error->message, message, strlen(message) + 1);
}

void hsim_error_set(HsimError *error, HsimStatus status, const char *format, ...)
{
    if (!error)
        return;
    va_list values;
    va_start(values, format);
    error->status = status;
    write_message(error, "", format, values);
    va_end(values);
}

void hsim_error_prefix(HsimError *error, const char *format, ...)
{
    if (!error)
        return;
    va_list values;
    va_start(values, format);
    write_message(error, error->message, format, values);
    va_end(values);
}

HsimStatus hsim_check_range(HsimError *error, const char *name, double value, double low,
                            double high)
{
    if (!isfinite(value))
        return hsim_fail(error, HSIM_ERROR_NOT_FINITE, "%s: wanted a finite number, found %s", name,
                         isnan(value) ? "NaN" : "infinity");
    if (value < low || value > high)
        return hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                         "%s: wanted a number from %.7g to %.7g, found %.8g", name, low, high,
                         value);
    return HSIM_OK;
}

HsimStatus hsim_check_reserved(HsimError *error, const char *name, const uint32_t *words,
                               uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (words[i] != 0)
            return hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                             "%s[%" PRIu32 "]: wanted 0, found %" PRIu32, name, i, words[i]);
    }
    return HSIM_OK;
}

HsimStatus hsim_text_check(const char *text, size_t capacity, const size_t *length,
                           HsimError *error)
{
    if (!text && capacity > 0)
        return fail_on_null(error, "text");
    return length ? HSIM_OK : fail_on_null(error, "length");
}
