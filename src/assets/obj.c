#include "assets/obj.h"

#include "assets/cache.h"
#include "assets/mesh.h"
#include "assets/text.h"
#include "base/error.h"
#include "base/words.h"

/* In the order of a corner's indices. */
enum { POSITIONS, UVS, NORMALS, LISTS };
static const char keywords[LISTS][3] = {"v", "vt", "vn"};

typedef struct {
    float numbers[3];
} triple;

typedef struct {
    const char *at, *end;
    int line;
    const char *word; /* the last that was read */
    size_t length;
    ARRAY(triple) lists[LISTS];
    ARRAY(mote_mesh_vertex) corners;
    size_t bytes; /* of the lists */
    mote_mesh_builder mesh;
} obj_reader;

static bool ends_line(const obj_reader *reader, const char *at) {
    return at == reader->end || *at == '\n' || *at == '\r';
}

static void next_line(obj_reader *reader) {
    while (!ends_line(reader, reader->at)) reader->at++;
    if (reader->end - reader->at >= 2 && memcmp(reader->at, "\r\n", 2) == 0) reader->at++;
    if (reader->at < reader->end) reader->at++;
    reader->line++;
}

static bool at_continuation(const obj_reader *reader) {
    return *reader->at == '\\' && ends_line(reader, reader->at + 1);
}

/* False at the end of the line, or at a comment. */
static bool next_word(obj_reader *reader) {
    while (!ends_line(reader, reader->at)) {
        if (at_continuation(reader)) {
            next_line(reader);
        } else if ((unsigned char)*reader->at <= ' ') {
            reader->at++;
        } else {
            break;
        }
    }
    reader->word = reader->at;
    while (reader->at < reader->end && (unsigned char)*reader->at > ' ' && *reader->at != '#' &&
           !at_continuation(reader)) {
        reader->at++;
    }
    reader->length = (size_t)(reader->at - reader->word);
    return reader->length > 0;
}

static bool expected(const obj_reader *reader, const char *what) {
    char found[48] = "the end of the line";
    int shown = reader->length < 40 ? (int)reader->length : 40;
    if (shown) (void)snprintf(found, sizeof found, "\"%.*s\"", shown, reader->word);
    mote_fail(reader->mesh.error, MOTE_ERROR_INPUT, "line %d of %s: expected %s, but found %s", reader->line,
              reader->mesh.name, what, found);
    return false;
}

static bool out_of_memory(const obj_reader *reader) {
    mote_fail_memory(reader->mesh.error);
    return false;
}

static bool have_room(const obj_reader *reader) {
    size_t bytes = reader->bytes + (reader->corners.count + 1) * sizeof(mote_mesh_vertex);
    return mote_assets_have_room(reader->mesh.assets, bytes, 1, reader->mesh.name, reader->mesh.error);
}

/* What follows the numbers, such as a weight or a colour, is passed over. */
static bool read_triple(obj_reader *reader, int list) {
    triple item = {0};
    for (int i = 0; i < (list == UVS ? 2 : 3); i++) {
        double number = 0;
        if (!next_word(reader) && list == UVS && i == 1) break;
        if (!mote_parse_float(reader->word, reader->length, &number)) return expected(reader, "a number such as -1.5");
        item.numbers[i] = (float)number;
    }
    reader->bytes += sizeof item;
    return have_room(reader) &&
           (array_push(&reader->mesh.assets->options->allocator, &reader->lists[list], item) || out_of_memory(reader));
}

static const float *look_up(const obj_reader *reader, int list, const char *text, size_t length) {
    double number = 0, count = (double)reader->lists[list].count;
    if (mote_parse_float(text, length, &number)) {
        double index = number < 0 ? count + number : number - 1;
        if (index >= 0 && index < count && index == (double)(size_t)index) {
            return reader->lists[list].items[(size_t)index].numbers;
        }
    }
    char what[100];
    (void)snprintf(what, sizeof what, "an index, counted from 1 or back from -1, of the %u \"%s\" lines above",
                   (unsigned)count, keywords[list]);
    expected(reader, what);
    return NULL;
}

/* One of "v", "v/vt", "v//vn" and "v/vt/vn". With no "vt", a corner takes the middle of the texture. Some
 * exporters write all three indices even when the file has no "vt" or no "vn" lines. */
static bool read_corner(obj_reader *reader) {
    mote_mesh_vertex corner = {.uv = {0.5F, 0.5F}};
    for (size_t start = 0, list = 0; start < reader->length && list < LISTS; list++) {
        const char *text = reader->word + start;
        const char *slash = list < NORMALS ? memchr(text, '/', reader->length - start) : NULL;
        size_t length = slash ? (size_t)(slash - text) : reader->length - start;
        start += length + 1;
        if (list != POSITIONS && (!length || !reader->lists[list].count)) continue;
        const float *numbers = look_up(reader, (int)list, text, length);
        if (!numbers) return false;
        if (list == UVS) {
            corner.uv[0] = numbers[0];
            corner.uv[1] = 1 - numbers[1];
        } else {
            memcpy(list == POSITIONS ? corner.position : corner.normal, numbers, sizeof(triple));
        }
    }
    return have_room(reader) &&
           (array_push(&reader->mesh.assets->options->allocator, &reader->corners, corner) || out_of_memory(reader));
}

static bool read_face(obj_reader *reader) {
    reader->corners.count = 0;
    while (next_word(reader)) {
        if (!read_corner(reader)) return false;
    }
    if (reader->corners.count < 3) return expected(reader, "at least three corners");
    return mote_mesh_add_polygon(&reader->mesh, reader->corners.items, reader->corners.count);
}

static bool read_line(obj_reader *reader) {
    if (!next_word(reader)) return true;
    if (mote_word_matches(reader->word, reader->length, "f")) return read_face(reader);
    for (int list = 0; list < LISTS; list++) {
        if (mote_word_matches(reader->word, reader->length, keywords[list])) return read_triple(reader, list);
    }
    return true;
}

const mote_mesh *mote_obj_read(mote_assets *assets, const char *name, const char *text, size_t size,
                               mote_error *error) {
    obj_reader reader = {.at = text, .end = text + size, .line = 1, .mesh = {assets, name, error}};
    bool good = true;
    for (; good && reader.at < reader.end; next_line(&reader)) good = read_line(&reader);
    if (good && !reader.mesh.indices.count) {
        mote_fail(error, MOTE_ERROR_INPUT, "%s has no faces; a mesh is a Wavefront OBJ file with \"v\" and \"f\" lines",
                  name);
        good = false;
    }
    for (int list = 0; list < LISTS; list++) mote_free(&assets->options->allocator, reader.lists[list].items);
    mote_free(&assets->options->allocator, reader.corners.items);
    return mote_mesh_finish(&reader.mesh, good);
}
