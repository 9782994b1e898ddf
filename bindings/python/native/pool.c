/* Python's own threads and locks are used because they are portable. None of them needs the GIL. */
#include <Python.h>

#include "pool.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

/* With more threads than cores, one that only waits must let the others run. */
#ifdef _WIN32
#include <windows.h>
#define YIELD_CORE() SwitchToThread()
#else
#include <sched.h>
#define YIELD_CORE() sched_yield()
#endif

/* Longer than a tight Python loop takes between two steps, and shorter than most policies think. */
static const uint64_t SPIN_TIME_NS = 200000;
/* Small shards let a thread that is ahead take work from one that is behind. */
static const uint32_t SHARDS_PER_THREAD = 16;

/* A semaphore for one waiter, which spins for a moment before it sleeps. */
typedef struct PoolSemaphore {
    _Atomic int64_t count; /* -1 while the waiter sleeps */
    PyThread_type_lock lock;
} PoolSemaphore;

typedef struct PoolThread {
    HsimPool *pool;
    PoolSemaphore wake; /* a step has begun; or, for the first thread, has ended */
    uint32_t first_shard, end_shard;
} PoolThread;

struct HsimPool {
    HsimEnv *env;
    uint32_t thread_count, shard_count;
    atomic_bool *unclaimed; /* for each shard */
    atomic_uint unfinished_shards;
    atomic_bool stopping;
    atomic_uint references; /* the owner's, and one for each thread that it started */
    PoolThread threads[];
};

static uint64_t now_ns(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static void semaphore_wait(PoolSemaphore *semaphore)
{
    const uint64_t start = now_ns();
    while (atomic_load(&semaphore->count) == 0 && now_ns() - start < SPIN_TIME_NS)
        YIELD_CORE();
    if (atomic_fetch_sub(&semaphore->count, 1) == 0)
        PyThread_acquire_lock(semaphore->lock, WAIT_LOCK);
}

static void semaphore_post(PoolSemaphore *semaphore)
{
    if (atomic_fetch_add(&semaphore->count, 1) < 0)
        PyThread_release_lock(semaphore->lock);
}

static void release(HsimPool *pool)
{
    if (atomic_fetch_sub(&pool->references, 1) > 1)
        return;
    for (uint32_t i = 0; i < pool->thread_count; i++)
        if (pool->threads[i].wake.lock)
            PyThread_free_lock(pool->threads[i].wake.lock);
    free(pool->unclaimed);
    free(pool);
}

static void step_if_unclaimed(HsimPool *pool, uint32_t shard)
{
    if (!atomic_load(&pool->unclaimed[shard]) || !atomic_exchange(&pool->unclaimed[shard], false))
        return;
    hsim_env_step_shard(pool->env, shard, pool->shard_count);
    if (atomic_fetch_sub(&pool->unfinished_shards, 1) == 1)
        semaphore_post(&pool->threads[0].wake);
}

/* A thread takes its own shards first, since they are in its cache, and then steals the others from
 * the far end. So a step never waits for a thread that has not been scheduled. */
static void step_shards(const PoolThread *thread)
{
    HsimPool *pool = thread->pool;
    for (uint32_t shard = thread->first_shard; shard < thread->end_shard; shard++)
        step_if_unclaimed(pool, shard);
    for (uint32_t i = pool->shard_count; i-- > 0;)
        step_if_unclaimed(pool, (thread->first_shard + i) % pool->shard_count);
}

static void run_thread(void *argument)
{
    PoolThread *thread = argument;
    while (!atomic_load(&thread->pool->stopping)) {
        step_shards(thread);
        semaphore_wait(&thread->wake);
    }
    release(thread->pool);
}

static bool start_thread(HsimPool *pool, uint32_t index)
{
    PoolThread *thread = &pool->threads[index];
    thread->pool = pool;
    thread->first_shard = (uint32_t)((uint64_t)index * pool->shard_count / pool->thread_count);
    thread->end_shard = (uint32_t)((uint64_t)(index + 1) * pool->shard_count / pool->thread_count);
    thread->wake.lock = PyThread_allocate_lock();
    if (!thread->wake.lock)
        return false;
    PyThread_acquire_lock(thread->wake.lock, WAIT_LOCK);
    if (index == 0)
        return true;
    atomic_fetch_add(&pool->references, 1);
    if (PyThread_start_new_thread(run_thread, thread) != (unsigned long)-1)
        return true;
    atomic_fetch_sub(&pool->references, 1);
    return false;
}

HsimPool *hsim_pool_create(HsimEnv *env, uint32_t thread_count)
{
    const uint32_t max_shards = hsim_env_info(env)->max_shards;
    thread_count = Py_MIN(thread_count, max_shards);
    HsimPool *pool = calloc(1, sizeof *pool + thread_count * sizeof *pool->threads);
    if (!pool)
        return NULL;
    pool->env = env;
    pool->thread_count = thread_count;
    pool->shard_count =
        thread_count == 1 ? 1 : Py_MIN(SHARDS_PER_THREAD * thread_count, max_shards);
    pool->unclaimed = calloc(pool->shard_count, sizeof *pool->unclaimed);
    pool->references = 1;

    bool started = pool->unclaimed != NULL;
    for (uint32_t i = 0; started && i < thread_count; i++)
        started = start_thread(pool, i);
    if (started)
        return pool;
    hsim_pool_destroy(pool);
    return NULL;
}

static void wake_threads(HsimPool *pool)
{
    for (uint32_t i = 1; i < pool->thread_count; i++)
        semaphore_post(&pool->threads[i].wake);
}

void hsim_pool_destroy(HsimPool *pool)
{
    atomic_store(&pool->stopping, true);
    wake_threads(pool);
    release(pool);
}

HsimStatus hsim_pool_step(HsimPool *pool, const HsimEnvArrays *arrays, HsimError *error)
{
    const HsimStatus status = hsim_env_begin_step(pool->env, arrays, error);
    if (status != HSIM_OK)
        return status;
    atomic_store(&pool->unfinished_shards, pool->shard_count);
    for (uint32_t shard = 0; shard < pool->shard_count; shard++)
        atomic_store_explicit(&pool->unclaimed[shard], true, memory_order_release);
    wake_threads(pool);
    step_shards(&pool->threads[0]);
    semaphore_wait(&pool->threads[0].wake);
    return HSIM_OK;
}
