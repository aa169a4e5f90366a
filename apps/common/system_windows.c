#include "common/system.h"

#ifdef _WIN32

#include "common/windows_shell.h"

#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include <psapi.h>

enum { COMMAND_LINE_SIZE = 32767 };

static volatile sig_atomic_t interrupt;

static bool errors_are_held;

/* The viewer has no console of its own. It writes to that of whatever started it. After a double
 * click there is none, and what it says is held for system_show_failure. */
static void connect_streams(void) {
    bool has_output = GetFileType(GetStdHandle(STD_OUTPUT_HANDLE)) != FILE_TYPE_UNKNOWN;
    bool has_errors = GetFileType(GetStdHandle(STD_ERROR_HANDLE)) != FILE_TYPE_UNKNOWN;
    wchar_t folder[MAX_PATH];
    wchar_t file[MAX_PATH];
    if (AttachConsole(ATTACH_PARENT_PROCESS)) {
        if (!has_output)
            (void)freopen("CONOUT$", "w", stdout);
        if (!has_errors)
            (void)freopen("CONOUT$", "w", stderr);
    } else if (!has_errors && GetTempPathW(MAX_PATH, folder) &&
               GetTempFileNameW(folder, L"w3d", 0, file)) {
        errors_are_held = _wfreopen(file, L"w+bTD", stderr) != NULL; /* deleted when closed */
    }
    SetConsoleOutputCP(CP_UTF8);
}

bool system_start(int *argc, char ***argv) {
    static char line[COMMAND_LINE_SIZE * 3];
    static char *words[COMMAND_LINE_SIZE / 2 + 2];
    connect_streams();
    if (!WideCharToMultiByte(CP_UTF8, 0, GetCommandLineW(), -1, line, sizeof line, NULL, NULL))
        return false;
    char *rest = line;
    for (*argc = 0; (words[*argc] = shell_next_argument(&rest));)
        ++*argc;
    *argv = words;
    return true;
}

void system_show_failure(void) {
    char text[2048];
    wchar_t wide[sizeof text];
    if (!errors_are_held)
        return;
    long start = MAX(ftell(stderr) - (long)sizeof text + 1, 0);
    fseek(stderr, start, SEEK_SET);
    text[fread(text, 1, sizeof text - 1, stderr)] = '\0';
    if (MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, COUNT_OF(wide)))
        MessageBoxW(NULL, wide, L"w3dr", MB_ICONERROR);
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

/* Quotes as the C runtime reads: backslashes are doubled only before a quote. */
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
