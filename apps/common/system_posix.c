#include "common/system.h"

#ifndef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

extern char **environ;

static volatile sig_atomic_t interrupt;
static volatile pid_t writer;
static const char *volatile writers_draft;

/* NOLINTNEXTLINE(readability-non-const-parameter): Windows changes them. */
bool system_start(int *argc, char ***argv) {
    (void)argc, (void)argv;
    signal(SIGXFSZ, SIG_IGN); /* so that a write fails, and its draft is removed */
#ifdef __GLIBC__
    mallopt(M_ARENA_MAX, 1); /* each reserves 64 MB, and under `ulimit -v` lavapipe then crashes */
#endif
    return true;
}

void system_show_failure(void) {
}

static void give_up(int number) {
    (void)number;
    if (writers_draft) {
        kill(writer, SIGKILL);
        unlink(writers_draft);
    }
    system_pass_on_interrupt();
}

static void note_interrupt(int number) {
    interrupt = number;
    alarm(5); /* should a driver never return */
}

void system_catch_interrupts(void) {
    struct sigaction action = {.sa_flags = SA_RESTART};
    action.sa_handler = note_interrupt;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, &action, NULL);
    action.sa_handler = give_up;
    sigaction(SIGALRM, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
}

bool system_interrupted(void) {
    return interrupt != 0;
}

void system_pass_on_interrupt(void) {
    if (!interrupt)
        return;
    signal(interrupt, SIG_DFL);
    raise(interrupt);
}

double system_clock_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

double system_peak_memory_mb(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

bool system_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

bool system_program_path(char *path, size_t size) {
    ssize_t length = readlink("/proc/self/exe", path, size - 1);
    path[MAX(length, 0)] = '\0';
    return length > 0;
}

#ifdef __EMSCRIPTEN__
#define posix_spawnp(id, name, ...) ((void)(name), ENOSYS) /* a browser has no processes */
#endif

bool process_start(const char *const *argv, const char *draft, struct process *process) {
    bool with_input = draft != NULL;
    int ends[2] = {-1, -1};
    if (with_input && pipe(ends) != 0)
        return false;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (with_input) {
        fcntl(ends[1], F_SETFD, FD_CLOEXEC);
        posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    }
    pid_t id = 0;
    bool started = posix_spawnp(&id, argv[0], &actions, NULL, (char *const *)argv, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    if (started && draft) {
        writer = id;
        writers_draft = draft;
    }
    *process = (struct process){id, with_input && started ? fdopen(ends[1], "wb") : NULL};
    if (with_input)
        close(ends[0]);
    if (with_input && !process->input)
        close(ends[1]);
    return started && (!with_input || process->input);
}

int process_finish(struct process *process) {
    if (process->input)
        fclose(process->input);
    int status = 0;
    while (waitpid((pid_t)process->handle, &status, 0) < 0)
        if (errno != EINTR)
            return -1;
    writers_draft = NULL;
    *process = (struct process){0};
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

bool process_become(const char *const *argv, int *status) {
    *status = execv(argv[0], (char *const *)argv);
    return false;
}

#endif
