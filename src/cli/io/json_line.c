#include "cli/io/json_line.h"

#include <stdio.h>

static void write_to_stdout(const char *text, size_t length)
{
    fwrite(text, 1, length, stdout);
}

JsonWriter *begin_json_line(void)
{
    static char text[BUFSIZ];
    static JsonWriter json;
    json = (JsonWriter){.text = text, .capacity = sizeof text, .flush = write_to_stdout};
    hsim_json_begin_object(&json, NULL);
    return &json;
}

void end_json_line(JsonWriter *json)
{
    hsim_json_end_object(json);
    hsim_json_finish(json);
    putchar('\n');
}
