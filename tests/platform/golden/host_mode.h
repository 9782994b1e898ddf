/* The states, other than C's default, in which a host may leave a thread. */
#ifndef HSIM_TESTS_GOLDEN_HOST_MODE_H
#define HSIM_TESTS_GOLDEN_HOST_MODE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct HostMode {
    const char *name;
    bool (*enter)(void); /* Whether the mode could be seen to take hold. */
} HostMode;

/* Those that this platform has, then one with no name. */
extern const HostMode HOST_MODES[];

/* A number that changes with any part of the mode. */
uint64_t host_mode_signature(void);
void host_mode_reset(void);

#endif
