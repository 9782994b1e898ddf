/* Runs the tool as a user would: from a shell, in a folder of the test's own. */
#ifndef HSIM_TESTS_CLI_SHELL_H
#define HSIM_TESTS_CLI_SHELL_H

#include <cJSON.h>

#include "support/support.h"

#define tool_test(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)

int enter_folder(void **state);
int leave_folder(void **state);

/* What a command printed, until the next one runs. */
typedef struct Printed {
    char *out, *err;
} Printed;

/* Runs a shell command with `hoversim` on its PATH, and checks its exit status. */
__attribute__((format(printf, 2, 3))) Printed run(int status, const char *format, ...);

/* Checks that the tool gives status 2, with `message` on standard error and nothing on output. */
void assert_refused(const char *arguments, const char *message);

/* The one object that is all of `text`. It lives until the end of the test. */
const cJSON *parse_object(const char *text);

/* These fail unless there is a member of that type. */
double number_of(const cJSON *object, const char *key);
const char *string_of(const cJSON *object, const char *key);
bool bool_of(const cJSON *object, const char *key);
const cJSON *array_of(const cJSON *object, const char *key);

int count_of(const char *text, const char *part);
void write_text(const char *path, const char *text);

/* A ring of four gates, 60 m from the origin, for one lap. `name` is escaped for JSON already, and
 * `members` are more of the root's, each after a comma. */
void write_ring(const char *path, const char *name, const char *members);

/* For write_ring(): a block whose top is 2 m up, from x = 10 to 30 and from z = -25 to -15. */
#define BLOCK                                                                                      \
    ",\"props\":[{\"type\":\"box\",\"position\":{\"x\":20,\"y\":0,\"z\":-20},"                     \
    "\"rotation\":{\"x\":0,\"y\":0,\"z\":0,\"w\":1},\"size\":{\"x\":10,\"y\":2,\"z\":5}}]"
/* A buoy at (20, 5), and a thin door from x = -28 to -12 at z = 10. */
#define BUOY_AND_DOOR                                                                              \
    ",\"waveRiderBuoys\":[{\"position\":{\"x\":20,\"y\":0,\"z\":5}}],\"platforms\":[{"             \
    "\"name\":\"door\",\"position\":{\"x\":-20,\"y\":2,\"z\":10},\"props\":[{\"type\":\"box\","    \
    "\"position\":{\"x\":0,\"y\":0,\"z\":0},\"size\":{\"x\":8,\"y\":3,\"z\":0.05}}]}]"
#define MISSING_MODEL ",\"environmentGlb\":\"absent.glb\""

#endif
