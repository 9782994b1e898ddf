#include "base/hash.h"

/* Inlining keeps xxHash's symbols out of the host's way. */
#define XXH_INLINE_ALL
#include <xxhash.h>

static uint64_t xxh3(const void *bytes, size_t size)
{
    return XXH3_64bits(bytes, size);
}

const HashKernels KERNEL_NAME(hsim_hash_kernels) = {xxh3};
