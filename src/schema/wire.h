/* Little-endian numbers, and the length-prefixed records that a replay is made of. A reader skips
 * members that it does not know at the end of a record, and takes absent ones as zero, so a release
 * may add members at the end of any list. */
#ifndef HSIM_SCHEMA_WIRE_H
#define HSIM_SCHEMA_WIRE_H

#include "base/memory.h"
#include "math/scalar.h"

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

/* A bool is stored as a uint32_t. */
typedef enum MemberType {
    MEMBER_BOOL,
    MEMBER_UINT32,
    MEMBER_FLOAT,
    MEMBER_UINT64,
    MEMBER_DOUBLE
} MemberType;

/* A list of these ends with one that has no name. */
typedef struct Member {
    const char *name;
    size_t offset;
    MemberType type;
} Member;

#define MEMBER_NAMED(Struct, path, label)                                                          \
    {                                                                                              \
        .name = (label), .offset = offsetof(Struct, path),                                         \
        .type = _Generic(((Struct *)NULL)->path, bool                                              \
                         : MEMBER_BOOL, float                                                      \
                         : MEMBER_FLOAT, uint64_t                                                  \
                         : MEMBER_UINT64, double                                                   \
                         : MEMBER_DOUBLE, default                                                  \
                         : MEMBER_UINT32)                                                          \
    }
#define MEMBER(Struct, path) MEMBER_NAMED(Struct, path, #path)

/* As a span. */
void hsim_write_record(Writer *writer, const Member *members, const void *object);
/* From the contents of a span. */
void hsim_read_members(Reader record, const Member *members, void *object);
/* Bit for bit; NULL if there is none. */
const Member *hsim_first_difference(const Member *members, const void *first, const void *second);

#endif
