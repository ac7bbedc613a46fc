/* An effect is a file that has been checked and compiled, together with its textures and meshes. It never changes.
 *
 *     mote_effect_options options = {.decode_image = mote_image_decode}; // from <mote/media.h>
 *     mote_effect *fire = mote_effect_load("effects/fire.mote.json", &options, &error);
 *     if (!fire) puts(error.message);
 */
#ifndef MOTE_EFFECT_H
#define MOTE_EFFECT_H

#include "document.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_effect mote_effect;
struct mote_mesh;

/* A callback that reads a file, for a host that keeps its files in an archive. It is called twice for each file. The
 * first time `bytes` is NULL, and it sets `*size` to the file's length. The second time it fills `bytes`, which has
 * room for that many. On failure it returns false, and may put the reason in error->message. */
typedef bool mote_file_reader(void *user, const char *path, void *bytes, size_t *size, mote_error *error);

/* Decodes an image file that is in memory. It is called twice: while image->pixels is NULL it sets the width and
 * height, and then it fills the pixels. It fails as a file reader does. If it succeeds and leaves a message in `error`
 * with the status MOTE_OK, that is reported as a warning. <mote/media.h> has one, mote_image_decode. */
typedef bool mote_image_decoder(void *user, const void *bytes, size_t size, mote_image *image, mote_error *error);

/* A callback that decodes an image file as a height map, without rounding it to 8 bits. It writes the red channel from
 * 0 to 1, top row first. The width and height are those that the image decoder gave. It fails as a file reader does.
 * <mote/media.h> has one, mote_heights_decode. */
typedef bool mote_heights_decoder(void *user, const void *bytes, size_t size, float *heights, int width, int height,
                                  mote_error *error);

/* What a mesh decoder is given: a file that is not OBJ, and two functions to call. Pass `context` to both. */
typedef struct mote_mesh_file {
    const void *bytes;
    size_t size;
    void *context;

    /* Reads a file that this one names, such as a glTF's buffer. The path starts from this file's folder, and must stay
     * within the asset root. The bytes last until the decoder returns. Returns NULL on failure. */
    const void *(*open)(void *context, const char *path, size_t *size, mote_error *error);

    /* Adds triangles to the result, and copies them. mote_mesh is in <mote/frame.h>. A vertex whose normal is zero
     * takes its triangle's. */
    bool (*add)(void *context, const struct mote_mesh *part, mote_error *error);

    /* If set, add only the triangles of the file's first node, and ignore where the file's scene places that node. */
    bool is_bare;
} mote_mesh_file;

/* A callback that decodes a mesh file, and hands its triangles to file->add. It fails as a file reader does.
 * <mote/media.h> has one, mote_mesh_decode. */
typedef bool mote_mesh_decoder(void *user, const mote_mesh_file *file, mote_error *error);

/* A 3D grid of numbers, with x changing fastest, and then y. The `field` module takes a grid of vectors. The
 * `heightfield` shape takes a grid of heights whose sides are {columns, rows, 1}, and ignores `low` and `high`. */
typedef struct mote_grid {
    int sides[3];   /* the number of cells along x, y and z */
    int components; /* 3 for vectors, 1 for heights */
    const float *values;
    float low[3], high[3]; /* the corners of the box that its cells fill, in the effect's axes */
} mote_grid;

/* A texture, mesh or grid from the host's memory. Wherever the effect names a file with exactly this name, it gets a
 * copy of this, and no file is read. Set one of `image`, `mesh` and `grid`. */
typedef struct mote_bound_asset {
    const char *name;
    const mote_image *image;
    const struct mote_mesh *mesh; /* see <mote/frame.h>; its id is ignored, and a zero normal takes the triangle's */
    const mote_grid *grid;
    uint64_t reserved[2];
} mote_bound_asset;

/* A callback that gets the path of each texture, mesh or grid just before it is read, even if the file is missing or
 * the load then fails. Watch these paths to know when to load again. It never gets a path outside the asset root. */
typedef void mote_file_listener(void *user, const char *path);

/* What an effect draws. Games use MOTE_PASS_COLOR. The others put data in place of the colour, for baking the extra
 * maps of a flipbook. In those, every draw that is not opaque blends by alpha. */
typedef enum mote_pass {
    MOTE_PASS_COLOR,
    MOTE_PASS_NORMAL, /* the normal n as n / 2 + 1/2, in the camera's axes: x right, y up and z toward it */

    /* Red and green are 1/2 + 4 times how far the particle moves right and down in `pass_scale` seconds, as shares of
     * the picture's width and height. Blue is 0. */
    MOTE_PASS_MOTION,
    MOTE_PASS_DEPTH /* grey: the depth along the view, divided by `pass_scale` */
} mote_pass;

typedef struct mote_effect_options {
    const char *asset_root;    /* the folder that the effect may read files under; default: the effect's own folder */
    bool allow_working_folder; /* it may also read files under the working folder */
    unsigned writable;         /* mote_attribute flags: what the host will write, beyond position, velocity and life */

    const struct mote_module *modules; /* the host's own modules: see <mote/module.h> */
    int module_count;

    mote_file_reader *read_file;      /* default: the machine's own files */
    mote_image_decoder *decode_image; /* without one, an effect can use no image file */
    mote_report *report;              /* gets every error and warning, where `error` gets only the first error */
    void *user;                       /* passed to every callback in this struct */

    mote_allocator allocator; /* used until the effect is freed */
    mote_file_listener *on_file;

    mote_pass pass;
    float pass_scale; /* see mote_pass; default 1 */

    mote_heights_decoder *decode_heights; /* without one, a height map may have only 8 bits a channel */
    const mote_bound_asset *assets;
    int asset_count;
    mote_mesh_decoder *decode_mesh; /* without one, a mesh file must be OBJ */
    uint64_t reserved[2];
} mote_effect_options;

/* These make an effect from a file, from text, or from a document. Each returns NULL on failure.
 *
 * Text, and a document with no name, have no folder of their own. So any file that they name is refused unless the
 * options have an `asset_root` or a `read_file`. Its path then starts from the working folder. */
MOTE_API mote_effect *mote_effect_load(const char *path, const mote_effect_options *options, mote_error *error);
MOTE_API mote_effect *mote_effect_parse(const char *text, const mote_effect_options *options, mote_error *error);
MOTE_API mote_effect *mote_effect_compile(const mote_document *document, const mote_effect_options *options,
                                          mote_error *error);

/* Gives up the caller's reference to an effect. It is freed once no instance plays it, so this is safe at any time.
 * NULL is ignored. */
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

/* Writes the format's JSON Schema, including the host's modules in `options`. Like snprintf, it returns the length of
 * the whole text, and writes as much as fits in `capacity`, terminated. It returns 0 if one of the host's modules is
 * not valid. */
MOTE_API size_t mote_schema(const mote_effect_options *options, char *text, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
