/* Threads that share out the steps of one env. They are in C because a step takes about as long as
 * waking a few Python threads would. */
#ifndef HOVERSIM_PYTHON_POOL_H
#define HOVERSIM_PYTHON_POOL_H

#include <hoversim.h>

typedef struct HsimPool HsimPool;

/* Starts all but one of `thread_count` threads, since the caller of a step is the first. Returns
 * NULL if there is no memory or a thread cannot start. */
HsimPool *hsim_pool_create(HsimEnv *env, uint32_t thread_count);

/* Tells the threads to end, without waiting for them. They do not touch the env again. */
void hsim_pool_destroy(HsimPool *pool);

/* hsim_env_step(), on all the threads. */
HsimStatus hsim_pool_step(HsimPool *pool, const HsimEnvArrays *arrays, HsimError *error);

#endif
