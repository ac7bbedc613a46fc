/* An effect is a checked and compiled document, with its textures and meshes. It never changes. */
#ifndef MOTE_EFFECT_H
#define MOTE_EFFECT_H

#include "document.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_effect mote_effect;
struct mote_mesh;

/* Reads a file for the library. It sets `*size` to the file's length and, unless `bytes` is NULL, fills `bytes`.
 * It is called twice: with NULL, and then with room for the `*size` that it gave. On failure it returns false, and
 * may put the reason in error->message. */
typedef bool mote_file_reader(void *user, const char *path, void *bytes, size_t *size, mote_error *error);

/* Decodes an image file that is in memory. It is called twice: while image->pixels is NULL it sets the width and
 * height, and then it fills the pixels. It fails as a file reader does. <mote/media.h> has one, mote_image_decode. */
typedef bool mote_image_decoder(void *user, const void *bytes, size_t size, mote_image *image, mote_error *error);

/* Decodes the red of an image file as heights from 0 to 1, with all its bits, top row first. The width and height are
 * those that the image decoder gave. It fails as a file reader does. <mote/media.h> has one, mote_heights_decode. */
typedef bool mote_heights_decoder(void *user, const void *bytes, size_t size, float *heights, int width, int height,
                                  mote_error *error);

/* A mesh file that is not OBJ, and the two calls that its decoder may make. Both get `context`. */
typedef struct mote_mesh_file {
    const void *bytes;
    size_t size;
    void *context;

    /* Reads a file that this one names, such as a glTF's buffer, from this one's folder and within the asset root. The
     * bytes last until the decoder returns. NULL on failure. */
    const void *(*open)(void *context, const char *path, size_t *size, mote_error *error);

    /* Adds a copy of some of the triangles: see <mote/frame.h>. A zero normal means the triangle's. */
    bool (*add)(void *context, const struct mote_mesh *part, mote_error *error);

    bool is_bare; /* asks for only the first node's triangles, as they are stored, wherever the scene puts them */
} mote_mesh_file;

/* Adds all of a file's triangles. It fails as a file reader does. <mote/media.h> has one, mote_mesh_decode. */
typedef bool mote_mesh_decoder(void *user, const mote_mesh_file *file, mote_error *error);

/* Numbers in space, with x changing fastest. A `field` takes vectors. A `heightfield` takes heights in one layer, with
 * sides of {columns, rows, 1}, and has no use for the box. */
typedef struct mote_grid {
    int sides[3];
    int components; /* 3 for vectors, 1 for heights */
    const float *values;
    float low[3], high[3]; /* the corners of the box that its cells fill, in the effect's axes */
} mote_grid;

/* A texture, mesh or grid from the host's memory. Wherever the effect has exactly this name in place of a file's, it
 * gets a copy of this, and no file is read. Set one of the three. */
typedef struct mote_bound_asset {
    const char *name;
    const mote_image *image;
    const struct mote_mesh *mesh; /* see <mote/frame.h>; its id is ignored, and a zero normal means the triangle's */
    const mote_grid *grid;
    uint64_t reserved[2];
} mote_bound_asset;

/* Hears the path of each texture, mesh or grid just before it is read, even if it is missing or the load then fails.
 * Watch these paths to know when to load again. A path outside the asset root is never told. */
typedef void mote_file_listener(void *user, const char *path);

/* What an effect's draws show as their colour. The others are for baking a flipbook, and blend by alpha or are opaque.
 */
typedef enum mote_pass {
    MOTE_PASS_COLOR,
    MOTE_PASS_NORMAL, /* n / 2 + 1/2, in the camera's axes: x right, y up and z toward it */

    /* Red and green are 1/2 + 4 times how far the particle moves right and down in `pass_scale` seconds, as shares of
     * the picture's width and height. Blue is 0. */
    MOTE_PASS_MOTION,
    MOTE_PASS_DEPTH /* grey: the depth along the view, divided by `pass_scale` */
} mote_pass;

typedef struct mote_effect_options {
    const char *asset_root;    /* the folder that textures and meshes must lie under; the effect's own */
    bool allow_working_folder; /* they may also lie under the working folder */
    unsigned writable;         /* mote_attribute flags: what the host will write, beyond position, velocity and life */

    const struct mote_module *modules; /* the host's own modules: see <mote/module.h> */
    int module_count;

    mote_file_reader *read_file;      /* the machine's files, whose paths are UTF-8 */
    mote_image_decoder *decode_image; /* none: only built-in textures can be used */
    mote_report *report;              /* hears every error and warning; `error` gets the first error alone */
    void *user;                       /* passed to those three, and to on_file */

    mote_allocator allocator;    /* kept until the effect is freed */
    mote_file_listener *on_file; /* none */

    mote_pass pass;
    float pass_scale; /* 1 */

    mote_heights_decoder *decode_heights; /* none: a height map may have only 8 bits. It gets `user` too */
    const mote_bound_asset *assets;
    int asset_count;
    mote_mesh_decoder *decode_mesh; /* none: a mesh file must be OBJ. It gets `user` too */
    uint64_t reserved[2];
} mote_effect_options;

/* Each returns NULL on failure. Parsed text, and a document with no name, have no folder of their own: their paths
 * start from the working folder, and are refused unless the options give an asset root or a reader. */
MOTE_API mote_effect *mote_effect_load(const char *path, const mote_effect_options *options, mote_error *error);
MOTE_API mote_effect *mote_effect_parse(const char *text, const mote_effect_options *options, mote_error *error);
MOTE_API mote_effect *mote_effect_compile(const mote_document *document, const mote_effect_options *options,
                                          mote_error *error);

/* Gives up the caller's hold on an effect. Instances that play it keep it until they end. NULL is ignored. */
MOTE_API void mote_effect_release(mote_effect *effect);

/* The effect owns these descriptions and their strings. Later releases may add members at their ends. */

typedef struct mote_effect_info {
    const char *name, *description; /* "" when the file has none */
    int emitter_count, parameter_count;
    int file_count;    /* textures and meshes that were read from files */
    bool reads_camera; /* its particles depend on the world's camera, as weather does */
    bool hits_host;    /* it collides with the "host" shape, which needs a world with bodies or a collider */
} mote_effect_info;

typedef struct mote_parameter_info {
    const char *name, *description;
    int components; /* 1 for a number, 3 for a vector or colour */
    bool is_color;
    float value[3];       /* the default */
    float min[3], max[3]; /* infinite where the file sets none */
} mote_parameter_info;

MOTE_API const mote_effect_info *mote_effect_describe(const mote_effect *effect);

/* Each takes an index from 0, in the file's order, and returns NULL beyond the last. */
MOTE_API const mote_parameter_info *mote_effect_parameter(const mote_effect *effect, int index);
MOTE_API const char *mote_effect_emitter(const mote_effect *effect, int index); /* its name */
MOTE_API const char *mote_effect_file(const mote_effect *effect, int index);    /* its path, to watch for changes */

/* Writes the format's JSON Schema, with the modules of `options`, as snprintf would: it returns the length that the
 * whole text needs, and terminates what fits in `capacity`. It returns 0 if those modules cannot be used. */
MOTE_API size_t mote_schema(const mote_effect_options *options, char *text, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
