/* One JSON object on a line of standard output. It is streamed, so it may be of any size. */
#ifndef HSIM_CLI_IO_JSON_LINE_H
#define HSIM_CLI_IO_JSON_LINE_H

#include "base/json_writer.h"

/* Opens the object, and returns the writer for its members. */
JsonWriter *begin_json_line(void);
void end_json_line(JsonWriter *json);

#endif
