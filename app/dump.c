/* mote dump */
#include "command.h"
#include "float_text.h"
#include "messages.h"
#include "mote/media.h"
#include "output.h"
#include "performance.h"
#include "solo.h"

#include <math.h>
#include <stdlib.h>

#define COLUMN(name, member)                                                                                           \
    { name, offsetof(mote_particles, member) }

/* After the emitter and the id. */
static const struct {
    const char *name;
    size_t member;
} columns[] = {
    COLUMN("age", age),        COLUMN("life", life),      COLUMN("x", position[0]),  COLUMN("y", position[1]),
    COLUMN("z", position[2]),  COLUMN("vx", velocity[0]), COLUMN("vy", velocity[1]), COLUMN("vz", velocity[2]),
    COLUMN("width", size[0]),  COLUMN("height", size[1]), COLUMN("depth", size[2]),  COLUMN("angle", angle),
    COLUMN("rx", rotation[0]), COLUMN("ry", rotation[1]), COLUMN("rz", rotation[2]), COLUMN("r", color[0]),
    COLUMN("g", color[1]),     COLUMN("b", color[2]),     COLUMN("a", opacity),      COLUMN("mass", mass),
    COLUMN("radius", radius),  COLUMN("frame", frame),
};

enum { COLUMN_COUNT = sizeof columns / sizeof *columns, POSITION_COLUMN = 2, COLOR_COLUMN = 15 };

/* One emitter's particles. */
typedef struct {
    int emitter;
    const char *name;
    mote_particles particles;
    const float *values[COLUMN_COUNT];
} table;

typedef struct {
    mote_byte_sink *write;
    void *user;
} sink;

static bool put_text(sink to, const char *text) {
    return to.write(to.user, text, strlen(text));
}

static void write_csv_header(sink to, const performance *playing) {
    (void)playing;
    put_text(to, "emitter,id");
    for (int column = 0; column < COLUMN_COUNT; column++) {
        put_text(to, ",");
        put_text(to, columns[column].name);
    }
    put_text(to, "\n");
}

/* A spreadsheet would run a name such as =1+1 as a formula, so that gets an apostrophe before it. */
static char *put_csv_name(char *text, const char *name) {
    bool quoted = name[strcspn(name, ",\"\r\n")] != '\0';
    if (quoted) *text++ = '"';
    if (strspn(name, "=+-@\t\r")) *text++ = '\'';
    for (; *name; name++) {
        if (*name == '"') *text++ = '"';
        *text++ = *name;
    }
    if (quoted) *text++ = '"';
    return text;
}

static char *put_csv_row(char *text, const table *rows, int row) {
    text = put_csv_name(text, rows->name);
    *text++ = ',';
    text = put_whole(text, rows->particles.id[row]);
    for (int column = 0; column < COLUMN_COUNT; column++) {
        *text++ = ',';
        text = put_float(text, rows->values[column][row]);
    }
    *text++ = '\n';
    return text;
}

/* A point cloud leads with the place and the colour, under the names that its readers know. */
static bool leads_in_ply(int column) {
    return (column >= POSITION_COLUMN && column < POSITION_COLUMN + 3) ||
           (column >= COLOR_COLUMN && column < COLOR_COLUMN + 4);
}

static int count_rows(const performance *playing, const char *emitter) {
    if (!is_soloist(playing->stage->given, emitter)) return 0;
    return mote_count_particles(playing->world, mote_player_instance(playing->player, 0), emitter);
}

static void write_ply_header(sink to, const performance *playing) {
    int count = 0;
    const char *emitter;
    for (int i = 0; (emitter = mote_effect_emitter(playing->stage->source.effect, i)); i++)
        count += count_rows(playing, emitter);
    char line[64];
    snprintf(line, sizeof line, "element vertex %d\n", count);
    put_text(to, "ply\nformat binary_little_endian 1.0\n");
    put_text(to, line);
    put_text(to, "property float x\nproperty float y\nproperty float z\n"
                 "property uchar red\nproperty uchar green\nproperty uchar blue\nproperty uchar alpha\n"
                 "property uint emitter\nproperty uint id\n");
    for (int column = 0; column < COLUMN_COUNT; column++) {
        snprintf(line, sizeof line, "property float %s\n", columns[column].name);
        if (!leads_in_ply(column)) put_text(to, line);
    }
    put_text(to, "end_header\n");
}

static char *put_little_endian(char *bytes, const void *four_bytes) {
    uint32_t bits;
    memcpy(&bits, four_bytes, sizeof bits);
    for (int shift = 0; shift < 32; shift += 8) *bytes++ = (char)(bits >> shift);
    return bytes;
}

static char *put_ply_row(char *bytes, const table *rows, int row) {
    for (int axis = 0; axis < 3; axis++) bytes = put_little_endian(bytes, &rows->values[POSITION_COLUMN + axis][row]);
    for (int channel = 0; channel < 4; channel++) {
        *bytes++ = (char)lrintf(255 * fminf(fmaxf(rows->values[COLOR_COLUMN + channel][row], 0), 1));
    }
    bytes = put_little_endian(bytes, &rows->emitter);
    bytes = put_little_endian(bytes, &rows->particles.id[row]);
    for (int column = 0; column < COLUMN_COUNT; column++) {
        if (!leads_in_ply(column)) bytes = put_little_endian(bytes, &rows->values[column][row]);
    }
    return bytes;
}

typedef struct {
    void (*write_header)(sink to, const performance *playing);
    char *(*put_row)(char *bytes, const table *rows, int row);
} dump_format;

static const dump_format csv = {write_csv_header, put_csv_row}, ply = {write_ply_header, put_ply_row};

/* A sink that fails is asked for its reason when it is closed, so here it only ends the work. */
static bool write_rows(sink to, const dump_format *format, const table *rows) {
    enum { CHUNK = 1 << 16 };
    char *buffer = allocate(CHUNK + 2 * strlen(rows->name) + (COLUMN_COUNT + 2) * LONGEST_FLOAT_TEXT, 1), *end = buffer;
    if (!buffer) return false;
    for (int row = 0; row < rows->particles.count; row++) {
        end = format->put_row(end, rows, row);
        if (end - buffer < CHUNK && row + 1 < rows->particles.count) continue;
        if (!to.write(to.user, buffer, (size_t)(end - buffer))) break;
        end = buffer;
    }
    free(buffer);
    return true;
}

static bool write_emitter(sink to, const dump_format *format, const performance *playing, int emitter) {
    mote_instance instance = mote_player_instance(playing->player, 0);
    table rows = {emitter, mote_effect_emitter(playing->stage->source.effect, emitter)};
    int count = rows.particles.count = count_rows(playing, rows.name);
    if (!count) return true;
    float *values = allocate((size_t)count * COLUMN_COUNT, sizeof *values);
    rows.particles.id = values ? allocate((size_t)count, sizeof *rows.particles.id) : NULL;
    for (int column = 0; values && column < COLUMN_COUNT; column++) {
        float **array = (float **)((char *)&rows.particles + columns[column].member);
        rows.values[column] = *array = values + (size_t)column * count;
    }
    bool done = rows.particles.id &&
                (mote_read_drawn(playing->world, instance, rows.name, &rows.particles) == MOTE_OK ||
                 complain_of(mote_world_error(playing->world))) &&
                write_rows(to, format, &rows);
    free(rows.particles.id);
    free(values);
    return done;
}

static bool write_standard_output(void *user, const void *bytes, size_t size) {
    (void)user;
    return fwrite(bytes, 1, size, stdout) == size;
}

static bool dump(const stage *shown, const dump_format *format, sink to) {
    performance playing;
    bool done = performance_open(&playing, shown, shown->source.effect, (mote_player_options){0}) &&
                performance_seek(&playing, shown->preview.time);
    if (done) warn_of_dropped_births(&playing);
    if (done) format->write_header(to, &playing);
    int emitters = mote_effect_describe(shown->source.effect)->emitter_count;
    for (int emitter = 0; done && emitter < emitters; emitter++) done = write_emitter(to, format, &playing, emitter);
    performance_close(&playing);
    return done;
}

static bool dump_to_file(const stage *shown, const char *path) {
    output *file = stage_open_output(shown, path);
    if (file && dump(shown, has_extension(path, ".ply") ? &ply : &csv, (sink){output_write, file})) {
        return output_commit(file);
    }
    output_discard(file);
    return false;
}

exit_status run_dump(const options *given) {
    if (given->output && !has_extension(given->output, ".ply") && !has_extension(given->output, ".csv")) {
        complain("dump writes NAME.ply or NAME.csv, not %s", given->output);
        return EXIT_WRONG_CALL;
    }
    stage shown;
    bool done = stage_open(&shown, given) && (given->output ? dump_to_file(&shown, given->output)
                                                            : dump(&shown, &csv, (sink){write_standard_output, NULL}));
    stage_close(&shown);
    return done ? EXIT_DONE : EXIT_FAILED;
}
