/* A sprite sheet's map, in TexturePacker's JSON hash form. */
#include "mote/preview.h"

#include "base/decimal.h"
#include "base/error.h"

#include <math.h>

enum { LONGEST_SIDE = 16384 };

typedef struct {
    char *text;
    size_t capacity, length;
} writer;

PRINTF_LIKE(2) static void put(writer *out, const char *format, ...) {
    size_t room = out->length < out->capacity ? out->capacity - out->length : 0;
    va_list arguments;
    va_start(arguments, format);
    out->length += (size_t)vsnprintf(room ? out->text + out->length : NULL, room, format, arguments);
    va_end(arguments);
}

/* The inside of a JSON string. */
static void put_escaped(writer *out, const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        put(out, *at < ' ' || *at == '"' || *at == '\\' ? "\\u%04x" : "%c", *at);
    }
}

static void put_frame_name(writer *out, const mote_sheet_layout *sheet, int frame, const char *indent) {
    put(out, "%s\n%s\"", frame ? "," : "", indent);
    put_escaped(out, sheet->name);
    put(out, "-%04d.png\"", frame);
}

static void put_frames(writer *out, const mote_sheet_layout *sheet, int count) {
    int width = sheet->cell_width, height = sheet->cell_height;
    mote_decimal milliseconds = mote_decimal_format(floor(1000 * sheet->duration / count + 0.5));
    put(out, "  \"frames\": {");
    for (int frame = 0; frame < count; frame++) {
        put_frame_name(out, sheet, frame, "    ");
        put(out, ": {\n      \"frame\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d},\n",
            frame % sheet->columns * width, frame / sheet->columns * height, width, height);
        put(out, "      \"rotated\": false,\n      \"trimmed\": false,\n");
        put(out, "      \"spriteSourceSize\": {\"x\": 0, \"y\": 0, \"w\": %d, \"h\": %d},\n", width, height);
        put(out, "      \"sourceSize\": {\"w\": %d, \"h\": %d},\n", width, height);
        put(out, "      \"duration\": %s\n    }", milliseconds.text);
    }
    put(out, "\n  },\n");
}

static void put_animations(writer *out, const mote_sheet_layout *sheet, int count) {
    put(out, "  \"animations\": {\n    \"");
    put_escaped(out, sheet->name);
    put(out, "\": [");
    for (int frame = 0; frame < count; frame++) put_frame_name(out, sheet, frame, "      ");
    put(out, "\n    ]\n  },\n");
}

static void put_meta(writer *out, const mote_sheet_layout *sheet, int count) {
    put(out, "  \"meta\": {\n    \"app\": \"Mote\",\n    \"version\": \"1.0\",\n    \"image\": \"");
    put_escaped(out, sheet->image);
    put(out, "\",\n    \"format\": \"RGBA8888\",\n");
    put(out, "    \"size\": {\"w\": %d, \"h\": %d},\n", sheet->columns * sheet->cell_width,
        sheet->rows * sheet->cell_height);
    put(out, "    \"scale\": \"1\",\n    \"frameRate\": %s,\n", mote_decimal_format(count / sheet->duration).text);
    put(out, "    \"premultipliedAlpha\": %s\n  }\n", sheet->premultiplied ? "true" : "false");
}

static bool fits(int cells, int pixels) {
    return cells > 0 && pixels > 0 && cells <= LONGEST_SIDE / pixels;
}

size_t mote_sheet_map(const mote_sheet_layout *sheet, char *text, size_t capacity) {
    if (!sheet || !sheet->name || !sheet->image || !IS_CLEAR(sheet->reserved)) return 0;
    if (!fits(sheet->columns, sheet->cell_width) || !fits(sheet->rows, sheet->cell_height)) return 0;
    int count = sheet->columns * sheet->rows;
    if (!(sheet->duration > 0 && isfinite(count / sheet->duration + 1000 * sheet->duration))) return 0;
    writer out = {.capacity = text ? capacity : 0};
    out.text = text;
    put(&out, "{\n");
    put_frames(&out, sheet, count);
    put_animations(&out, sheet, count);
    put_meta(&out, sheet, count);
    put(&out, "}\n");
    return out.length;
}
