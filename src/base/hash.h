/* XXH3, compiled for each vector unit. Every copy gives the same value. */
#ifndef HSIM_BASE_HASH_H
#define HSIM_BASE_HASH_H

#include "base/simd.h"

typedef struct HashKernels {
    uint64_t (*bytes)(const void *bytes, size_t size);
} HashKernels;

DECLARE_KERNELS(HashKernels, hsim_hash_kernels, hash_kernels)

/* For callers with no world to name a unit. */
static inline uint64_t hash_bytes(const void *bytes, size_t size)
{
    return hash_kernels(hsim_simd_widest())->bytes(bytes, size);
}

#endif
