#define _XOPEN_SOURCE 700

#include "cli/shell.h"

#include <sys/wait.h>
#include <unistd.h>

#define COMMAND_SIZE 16384

static Path folder;
static Printed printed;
static cJSON *parsed;

static int run_shell(const char *command)
{
    const pid_t child = fork();
    if (child == 0) {
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static void forget_printed(void)
{
    free(printed.out);
    free(printed.err);
    printed = (Printed){0};
}

/* What is printed goes beside the working folder, which then holds only what the tool made. */
int enter_folder(void **state)
{
    (void)state;
    folder = build_path("tool-test-XXXXXX");
    parsed = cJSON_CreateArray();
    return !mkdtemp(folder.text) || chdir(folder.text) || run_shell("mkdir work") || chdir("work");
}

int leave_folder(void **state)
{
    (void)state;
    forget_printed();
    cJSON_Delete(parsed);
    return setenv("FOLDER", folder.text, 1) || chdir("../..") || run_shell("rm -rf \"$FOLDER\"");
}

Printed run(int status, const char *format, ...)
{
    char command[COMMAND_SIZE] =
        "PATH=\"$HSIM_BUILD_DIR:$PATH\"; exec >../out 2>../err </dev/null;";
    const size_t start = strlen(command);
    va_list values;
    va_start(values, format);
    vsnprintf(command + start, sizeof command - start, format, values);
    va_end(values);
    const int found = run_shell(command);
    forget_printed();
    printed = (Printed){read_file("../out", NULL), read_file("../err", NULL)};
    if (found != status)
        fail_msg("%s: wanted status %d, found %d: %s", command + start, status, found, printed.err);
    return printed;
}

void assert_refused(const char *arguments, const char *message)
{
    run(2, "hoversim %s", arguments);
    assert_contains(printed.err, message);
    assert_string_equal(printed.out, "");
}

const cJSON *parse_object(const char *text)
{
    cJSON *object = cJSON_ParseWithOpts(text, NULL, true);
    cJSON_AddItemToArray(parsed, object);
    if (!cJSON_IsObject(object))
        fail_msg("wanted one JSON object, found %s", text);
    return object;
}

static const cJSON *member_of(const cJSON *object, const char *key, int types)
{
    const cJSON *member = cJSON_GetObjectItemCaseSensitive(object, key);
    if (!member || !(member->type & types))
        fail_msg("\"%s\" is missing or of another type", key);
    return member;
}

double number_of(const cJSON *object, const char *key)
{
    return cJSON_GetNumberValue(member_of(object, key, cJSON_Number));
}

const char *string_of(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(member_of(object, key, cJSON_String));
}

bool bool_of(const cJSON *object, const char *key)
{
    return cJSON_IsTrue(member_of(object, key, cJSON_True | cJSON_False));
}

const cJSON *array_of(const cJSON *object, const char *key)
{
    return member_of(object, key, cJSON_Array);
}

int count_of(const char *text, const char *part)
{
    int count = 0;
    for (const size_t length = strlen(part); *text; text++)
        count += *text == *part && strncmp(text, part, length) == 0;
    return count;
}

void write_text(const char *path, const char *text)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

void write_ring(const char *path, const char *name, const char *members)
{
    char text[COMMAND_SIZE];
    int length = snprintf(text, sizeof text,
                          "{\"id\":\"ring\",\"name\":\"%s\",\"lapsToFinish\":1%s,"
                          "\"start\":{\"position\":{\"x\":60,\"y\":1,\"z\":-10},\"yaw\":0},"
                          "\"checkpoints\":[",
                          name, members);
    for (int i = 0; i < 4; i++) {
        const double angle = i * M_PI / 2;
        length += snprintf(text + length, sizeof text - (size_t)length,
                           "{\"index\":%d,\"position\":{\"x\":%.0f,\"y\":0,\"z\":%.0f},"
                           "\"rotation\":{\"x\":0,\"y\":%.6f,\"z\":0,\"w\":%.6f},"
                           "\"halfWidth\":18,\"height\":6}%s",
                           i, 60 * cos(angle), 60 * sin(angle), -sin(angle / 2), cos(angle / 2),
                           i < 3 ? "," : "]}");
    }
    write_text(path, text);
}
