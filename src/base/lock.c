#include "base/lock.h"

#ifdef _WIN32

#include <windows.h>

void lock_take(struct lock *lock) {
    AcquireSRWLockExclusive((SRWLOCK *)&lock->slim);
}

void lock_release(struct lock *lock) {
    ReleaseSRWLockExclusive((SRWLOCK *)&lock->slim);
}

#else

void lock_take(struct lock *lock) {
    pthread_mutex_lock(&lock->mutex);
}

void lock_release(struct lock *lock) {
    pthread_mutex_unlock(&lock->mutex);
}

#endif
