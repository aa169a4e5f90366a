#include "forge/string_table_writer.h"

#include "base/text.h"

#include <string.h>

static void put_counted(struct bytes *out, const char *text) {
    put_u32(out, (uint32_t)strlen(text));
    put_bytes(out, text, strlen(text));
}

static void put_inverted_utf16(struct bytes *out, const char *text) {
    size_t count_at = out->size;
    put_u32(out, 0);
    while (*text) {
        uint32_t character = text_next_character(&text);
        if (character > 0xFFFF) {
            put_u16(out, 0xFFFF ^ (0xD800 + ((character - 0x10000) >> 10)));
            character = 0xDC00 + (character & 0x3FF);
        }
        put_u16(out, 0xFFFF ^ character);
    }
    patch_u32(out, count_at, (uint32_t)(out->size - count_at - 4) / 2);
}

struct bytes csf_write(const struct forge_string *strings, uint32_t count) {
    struct bytes out = {0};
    put_text(&out, " FSC");
    put_u32(&out, 3);
    put_u32(&out, count);
    put_u32(&out, count);
    put_zeros(&out, 8);
    for (const struct forge_string *string = strings; string < strings + count; string++) {
        put_text(&out, " LBL");
        put_u32(&out, 1);
        put_counted(&out, string->label);
        put_text(&out, "%cRTS", string->sound ? 'W' : ' ');
        put_inverted_utf16(&out, string->text);
        if (string->sound)
            put_counted(&out, string->sound);
    }
    return out;
}

struct bytes str_write(const struct forge_string *strings, uint32_t count) {
    struct bytes out = {0};
    for (const struct forge_string *string = strings; string < strings + count; string++) {
        put_text(&out, "%s\r\n\"", string->label);
        for (const char *at = string->text; *at; at++)
            put_text(&out, "%s%c", strchr("\"\\\n", *at) ? "\\" : "", *at == '\n' ? 'n' : *at);
        put_text(&out, "\"%s%s\r\nEND\r\n\r\n", string->sound ? " = " : "",
                 string->sound ? string->sound : "");
    }
    return out;
}
