/* The two forms of URI that a buffer may have: a relative path, and base64 data. Results are in the
 * reader's arena, and are NULL after a failure. */
#ifndef HSIM_FORMATS_GLTF_URI_H
#define HSIM_FORMATS_GLTF_URI_H

#include "formats/json.h"

/* Turns each %XX into its byte. Any other %, and %00, stays as it is. */
const char *hsim_uri_decode_name(JsonReader *reader, const char *name);

/* The decoded path, which must stay within the model's folder. */
const char *hsim_uri_relative_path(Json uri);

bool hsim_uri_is_data(const char *uri);
const uint8_t *hsim_uri_decode_data(Json uri, size_t *size);

#endif
