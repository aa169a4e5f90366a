#include "files/names.h"

#include "base/text.h"

#include <string.h>

#ifdef _WIN32
#include <windows.h>

static bool from_windows_1252(const char *text, char utf8[FILE_PATH_SIZE]) {
    wchar_t wide[FILE_PATH_SIZE];
    return MultiByteToWideChar(1252, 0, text, -1, wide, FILE_PATH_SIZE) &&
           WideCharToMultiByte(CP_UTF8, 0, wide, -1, utf8, FILE_PATH_SIZE, NULL, NULL);
}
#elif defined __EMSCRIPTEN__
#include <emscripten.h>

/* The C library's iconv would bring 130 KB of tables for other encodings. */
/* clang-format off */
EM_JS_DEPS(names, "$stringToUTF8,$lengthBytesUTF8")
EM_JS(bool, from_windows_1252, (const char *text, char *utf8, size_t size), {
    const name = new TextDecoder("windows-1252").decode(HEAPU8.slice(text, HEAPU8.indexOf(0, text)));
    return stringToUTF8(name, utf8, size) == lengthBytesUTF8(name);
})
/* clang-format on */
#define from_windows_1252(text, utf8) from_windows_1252(text, utf8, FILE_PATH_SIZE)
#else
#include <iconv.h>

static bool from_windows_1252(const char *text, char utf8[FILE_PATH_SIZE]) {
    iconv_t converter = iconv_open("UTF-8", "CP1252");
    if ((intptr_t)converter == -1)
        return false;
    char *from = (char *)text;
    size_t left = strlen(text) + 1;
    size_t room = FILE_PATH_SIZE;
    iconv(converter, &from, &left, &utf8, &room);
    iconv_close(converter);
    return left == 0;
}
#endif

void file_name_normalize(const char *name, char normal[FILE_PATH_SIZE]) {
    text_copy(normal, FILE_PATH_SIZE, name);
    bool is_utf8 = strcmp(text_make_printable(normal), name) == 0;
    if (!is_utf8 && !from_windows_1252(name, normal))
        text_copy(normal, FILE_PATH_SIZE, name);
    for (char *at = normal; (at = strchr(at, '\\'));)
        *at = '/';
}

void file_name_key(const char *name, char key[FILE_PATH_SIZE]) {
    file_name_normalize(name, key);
    /* U+00C0 to U+00DE, but for the multiplication sign. */
    for (uint8_t *at = (uint8_t *)key; *at; at++)
        if (at[0] == 0xC3 && at[1] >= 0x80 && at[1] <= 0x9E && at[1] != 0x97)
            at[1] += 0x20;
}
