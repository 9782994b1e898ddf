/* GLB files, put together by a test. */
#ifndef HSIM_TESTS_MODELS_H
#define HSIM_TESTS_MODELS_H

#include "formats/loading.h"

typedef struct Model {
    uint8_t bytes[16384];
    size_t size;
} Model;

/* `json` has ' for ". With no `binary` there is no binary chunk. */
Model make_model(const char *json, const void *binary, size_t binary_size);

/* Mesh 0 is the triangle (0, 1, 0), (4, 1, 0), (0, 1, 4), and the scene is node 0. `nodes` is what
 * the list of nodes holds. */
Model triangle_model(const char *nodes);

/* A track of `model` alone, which messages call "bay.glb". `options` may be NULL. */
HsimTrack *try_model(const Model *model, const HsimLoadOptions *options, HsimError *error);
/* These two use try_model(). A refusal must take little memory, and leak none. */
HsimTrack *load_model(Model model);
void assert_model_refused(Model model, HsimStatus status, const char *message);

/* Loads `model`, and counts its triangles. */
uint32_t triangles_in(Model model);
void assert_bounds(const HsimTrack *track, HsimVec3 min, HsimVec3 max);

#endif
