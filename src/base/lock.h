/* A mutex. The library starts no thread; this is for those that an application lends it. */
#ifndef BASE_LOCK_H
#define BASE_LOCK_H

#ifdef _WIN32
struct lock {
    void *slim; /* an SRWLOCK */
};
#define LOCK_FREE ((struct lock){0})
#else
#include <pthread.h>
struct lock {
    pthread_mutex_t mutex;
};
#define LOCK_FREE ((struct lock){PTHREAD_MUTEX_INITIALIZER})
#endif

void lock_take(struct lock *lock);
void lock_release(struct lock *lock);

#endif
