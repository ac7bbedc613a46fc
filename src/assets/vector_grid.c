/* Grids of vectors, and their files. An .fga file is a list of numbers: the counts in x, y and z, the least corner, the
 * greatest, and then the vectors, with x changing fastest. */
#include "assets/grids.h"
#include "assets/text.h"
#include "base/error.h"
#include "base/numbers.h"

enum { MAX_GRID_SIDE = 16384, MAX_GRID_CELLS = 1 << 24, HEADER_NUMBERS = 9 };

static bool check_shape(const vector_grid *shape, const char *name, mote_error *error) {
    double cells = 1;
    EACH_AXIS(axis) {
        cells *= shape->sides[axis];
        if (!is_within(shape->sides[axis], 1, MAX_GRID_SIDE) || cells > MAX_GRID_CELLS) {
            mote_fail(error, MOTE_ERROR_INPUT,
                      "%s has too many cells, or none; a grid has from 1 to %d along each side, and at most %d in all",
                      name, MAX_GRID_SIDE, MAX_GRID_CELLS);
            return false;
        }
        if (!(shape->low[axis] < shape->high[axis]) || MAX(-shape->low[axis], shape->high[axis]) > LARGEST_COORDINATE) {
            mote_fail(error, MOTE_ERROR_INPUT,
                      "the box of %s is wrong along %c; its least corner comes first, and both lie within 1e15 of zero",
                      name, 'x' + axis);
            return false;
        }
    }
    return true;
}

vector_grid *mote_new_vector_grid(mote_assets *assets, const vector_grid *shape, const char *name, mote_error *error) {
    if (!check_shape(shape, name, error)) return NULL;
    float *values = mote_assets_take(assets, 3 * grid_cells(shape->sides) + 1, sizeof *values, name, error);
    vector_grid *made = values ? mote_assets_take(assets, 1, sizeof *made, name, error) : NULL;
    if (!made) return NULL;
    *made = *shape;
    made->values = values;
    return made;
}

typedef struct {
    const char *at, *end, *name;
    int line;
    size_t length; /* of the word that `at` points to */
    mote_error *error;
} fga_reader;

/* Spreadsheets save semicolons, quotes and empty cells too. If those hide a mistake, the count of numbers shows it. */
static bool is_separator(char c) {
    return (unsigned char)c <= ' ' || c == ',' || c == ';' || c == '"';
}

static bool next_word(fga_reader *r) {
    for (r->at += r->length; r->at < r->end && is_separator(*r->at); r->at++)
        r->line += *r->at == '\n' || (*r->at == '\r' && (r->at + 1 == r->end || r->at[1] != '\n'));
    for (r->length = 0; r->at + r->length < r->end && !is_separator(r->at[r->length]);) r->length++;
    return r->length > 0;
}

static bool read_number(fga_reader *r, bool is_count, float *to) {
    double number = 0;
    next_word(r);
    bool is_sound = mote_parse_float(r->at, r->length, &number) && fabs(number) <= LARGEST_COORDINATE &&
                    (!is_count || number == floor(number));
    *to = (float)number;
    if (is_sound) return true;
    mote_fail(r->error, MOTE_ERROR_INPUT, "line %d of %s: expected %s, but found %s%.*s%s", r->line, r->name,
              is_count ? "a whole number of cells, as an .fga file begins"
                       : "a number such as -1.5, within 1e15 of zero",
              r->length ? "\"" : "the end of the file", (int)MIN(r->length, 40), r->at, r->length ? "\"" : "");
    return false;
}

/* Before any memory is taken on the header's word. */
static bool check_length(fga_reader rest, const int sides[3]) {
    size_t numbers = 0;
    while (next_word(&rest)) numbers++;
    if (numbers == 3 * grid_cells(sides)) return true;
    mote_fail(rest.error, MOTE_ERROR_INPUT,
              "%s has %d by %d by %d cells, so %u numbers should follow its corners, but %u do%s", rest.name, sides[0],
              sides[1], sides[2], (unsigned)(3 * grid_cells(sides)), (unsigned)numbers,
              numbers > 3 * grid_cells(sides) ? "; a decimal comma would make two of one" : "");
    return false;
}

const vector_grid *mote_fga_read(mote_assets *assets, const char *name, const char *text, size_t size,
                                 mote_error *error) {
    fga_reader r = {text, text + size, name, .line = 1, .error = error};
    float header[HEADER_NUMBERS];
    for (int i = 0; i < HEADER_NUMBERS; i++) {
        if (!read_number(&r, i < 3, &header[i])) return NULL;
    }
    vector_grid shape = {0};
    EACH_AXIS(axis) {
        shape.sides[axis] = (int)clamp(header[axis], 0, MAX_GRID_SIDE + 1);
        shape.low[axis] = header[3 + axis], shape.high[axis] = header[6 + axis];
    }
    if (!check_shape(&shape, name, error) || !check_length(r, shape.sides)) return NULL;
    vector_grid *made = mote_new_vector_grid(assets, &shape, name, error);
    for (size_t i = 0, cells = grid_cells(shape.sides); made && i < 3 * cells; i++) {
        if (!read_number(&r, false, &made->values[i % 3 * cells + i / 3])) return NULL;
    }
    return made;
}
