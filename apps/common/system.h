/* What the apps need from the operating system, apart from files. All text is UTF-8. */
#ifndef COMMON_SYSTEM_H
#define COMMON_SYSTEM_H

#include "base/host.h"

#include <stdio.h>

/* Call first in main. On Windows it replaces the arguments by UTF-8 ones and sets the console to
 * UTF-8. False if it cannot. */
bool system_start(int *argc, char ***argv);
/* Call before ending with a failure. On Windows a program that was started with no console shows
 * the last of its messages in a box. */
void system_show_failure(void);

/* After this call Ctrl+C and its like only raise a flag, so that outputs can be tidied away. */
void system_catch_interrupts(void);
bool system_interrupted(void);
/* Ends the process as the interrupt would have, if there was one. */
void system_pass_on_interrupt(void);

/* Milliseconds since some moment, never running backwards. */
double system_clock_ms(void);
double system_peak_memory_mb(void);
bool system_is_terminal(FILE *stream);

/* The path of the running program's file. */
bool system_program_path(char *path, size_t size);

struct process {
    intptr_t handle;
    FILE *input; /* its standard input, if it writes a draft */
};

/* Starts `argv[0]`, sought on PATH unless it holds a slash. No shell reads the arguments.
 * One that writes a `draft` is fed through `input`; `draft` may be NULL. */
bool process_start(const char *const *argv, const char *draft, struct process *process);
/* Closes its input and waits. Returns its exit status, or -1 if it was killed. */
int process_finish(struct process *process);

/* Runs the file `argv[0]` in this process's place, so that whatever ends the one ends the other.
 * Only on Windows does a success return, with the program's `status`. */
bool process_become(const char *const *argv, int *status);

#endif
