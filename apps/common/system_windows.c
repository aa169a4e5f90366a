#include "common/system.h"

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include <psapi.h>
#include <shellapi.h>

enum { COMMAND_LINE_SIZE = 32767 };

static volatile sig_atomic_t interrupt;

/* The new arguments last as long as the process. */
bool system_start(int *argc, char ***argv) {
    SetConsoleOutputCP(CP_UTF8);
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), argc);
    *argv = wide ? calloc((size_t)*argc + 1, sizeof **argv) : NULL;
    for (int i = 0; *argv && i < *argc; i++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        if (!((*argv)[i] = malloc((size_t)size)))
            return false;
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, (*argv)[i], size, NULL, NULL);
    }
    LocalFree(wide);
    return *argv != NULL;
}

static void note_interrupt(int number) {
    interrupt = number;
}

void system_catch_interrupts(void) {
    signal(SIGINT, note_interrupt);
    signal(SIGBREAK, note_interrupt);
}

bool system_interrupted(void) {
    return interrupt != 0;
}

void system_pass_on_interrupt(void) {
    if (interrupt)
        ExitProcess(STATUS_CONTROL_C_EXIT);
}

double system_clock_ms(void) {
    LARGE_INTEGER now, frequency;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&frequency);
    return (double)now.QuadPart * 1e3 / (double)frequency.QuadPart;
}

double system_peak_memory_mb(void) {
    PROCESS_MEMORY_COUNTERS counters = {0};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return (double)counters.PeakWorkingSetSize / (1024 * 1024);
}

bool system_is_terminal(FILE *stream) {
    return _isatty(_fileno(stream));
}

bool system_program_path(char *path, size_t size) {
    wchar_t wide[4096];
    return GetModuleFileNameW(NULL, wide, COUNT_OF(wide)) > 0 &&
           WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, (int)size, NULL, NULL) > 0;
}

/* Quotes as CommandLineToArgvW reads: backslashes are doubled only before a quote. */
static bool join(const char *const *argv, char *line) {
    for (const char *end = line + COMMAND_LINE_SIZE; *argv; argv++) {
        if (strlen(*argv) * 2 + 4 > (size_t)(end - line))
            return false;
        *line++ = '"';
        for (const char *at = *argv; *at; at++) {
            char next = at[strspn(at, "\\")];
            if (*at == '"' || (*at == '\\' && (next == '"' || next == '\0')))
                *line++ = '\\';
            *line++ = *at;
        }
        *line++ = '"';
        *line++ = ' ';
    }
    *line = '\0';
    return true;
}

bool process_start(const char *const *argv, const char *draft, struct process *process) {
    bool with_input = draft != NULL;
    static char line[COMMAND_LINE_SIZE];
    static wchar_t wide[COMMAND_LINE_SIZE];
    STARTUPINFOW startup = {sizeof startup, .dwFlags = STARTF_USESTDHANDLES,
                            .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                            .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    HANDLE input = NULL;
    if (!join(argv, line) || !MultiByteToWideChar(CP_UTF8, 0, line, -1, wide, COMMAND_LINE_SIZE) ||
        (with_input && !CreatePipe(&startup.hStdInput, &input, NULL, 0)))
        return false;
    if (with_input)
        SetHandleInformation(startup.hStdInput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    PROCESS_INFORMATION child;
    bool started = CreateProcessW(NULL, wide, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child);
    if (with_input)
        CloseHandle(startup.hStdInput);
    if (!started) {
        if (input)
            CloseHandle(input);
        return false;
    }
    CloseHandle(child.hThread);
    *process = (struct process){(intptr_t)child.hProcess};
    if (with_input)
        process->input = _fdopen(_open_osfhandle((intptr_t)input, _O_WRONLY | _O_BINARY), "wb");
    return !with_input || process->input;
}

int process_finish(struct process *process) {
    HANDLE child = (HANDLE)process->handle; /* NOLINT(performance-no-int-to-ptr) */
    DWORD status = (DWORD)-1;
    if (process->input)
        fclose(process->input);
    WaitForSingleObject(child, INFINITE);
    GetExitCodeProcess(child, &status);
    CloseHandle(child);
    *process = (struct process){0};
    return (int)status;
}

/* A job ends its processes when its last handle closes, which is when this process ends. */
bool process_become(const char *const *argv, int *status) {
    struct process process;
    if (!process_start(argv, NULL, &process))
        return false;
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    HANDLE job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, (HANDLE)process.handle); /* NOLINT(performance-no-int-to-ptr) */
    *status = process_finish(&process);
    return true;
}

#endif
