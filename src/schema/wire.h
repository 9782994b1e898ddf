/* Little-endian numbers, and the length-prefixed records that files are made of. A reader skips the
 * members that it does not know at the end of a record, and gives absent ones their defaults. */
#ifndef HSIM_SCHEMA_WIRE_H
#define HSIM_SCHEMA_WIRE_H

#include "base/memory.h"
#include "schema/fields.h"

/* After its first failure a writer writes nothing, so a caller checks once, at the end. */
typedef struct Writer {
    Buffer buffer;
    bool failed;
} Writer;

/* Takes `size` more bytes, for the caller to fill; NULL once it has failed. */
void *hsim_write_room(Writer *writer, size_t size);
void hsim_write_bytes(Writer *writer, const void *bytes, size_t size);
void hsim_write_u8(Writer *writer, uint8_t value);
void hsim_write_u32(Writer *writer, uint32_t value);
void hsim_write_u64(Writer *writer, uint64_t value);
/* A uint32_t length, then the bytes. */
void hsim_write_span(Writer *writer, const void *bytes, size_t size);
/* A span whose contents are written between these two calls. */
size_t hsim_span_begin(Writer *writer);
void hsim_span_end(Writer *writer, size_t begun);

/* A read past the end gives zeros or an empty span, and is remembered. */
typedef struct Reader {
    const uint8_t *at;
    size_t left;
    bool overrun;
} Reader;

Reader hsim_read_bytes(Reader *reader, size_t size);
uint8_t hsim_read_u8(Reader *reader);
uint32_t hsim_read_u32(Reader *reader);
uint64_t hsim_read_u64(Reader *reader);
Reader hsim_read_span(Reader *reader);

/* A span of a struct's numbers, end to end in its table's order, with a bool as a uint32_t. The
 * members that a version added follow all those of the version before, however deeply nested. */
void hsim_write_record(Writer *writer, const FieldTable *table, const void *object);
/* Reads the contents of such a span. Members past its end take their defaults. */
void hsim_read_fields(Reader record, const FieldTable *table, void *object);

#endif
