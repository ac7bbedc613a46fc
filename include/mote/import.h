/* Turns other tools' files into effect files: those of Unity, Godot 4, three.quarks, libGDX, pixi, Particle Designer
 * and three.js ParticleEngine. Link mote::import.
 *
 *     mote_import *import = mote_import_parse(bytes, size, &(mote_import_options){.name = "fire.pex"}, &error);
 *     if (import) puts(mote_import_effect(import, 0)->text);
 *     mote_import_destroy(import);
 *
 * Nothing in such a file is ever run. Any number of threads may import at once, and read one finished import. */
#ifndef MOTE_IMPORT_H
#define MOTE_IMPORT_H

#include "effect.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_import mote_import;

/* Makes a PNG file. It is called twice: with `bytes` NULL to set *size, and then to fill that many bytes. */
typedef bool mote_png_maker(void *user, const mote_image *image, void *bytes, size_t *size);

/* Any member may be left zero. */
typedef struct mote_import_options {
    const char *name;       /* the file's path. Messages name it, and its textures are looked for beside it */
    const char *asset_root; /* one more folder in which to look for them */
    const char *effect;     /* the name of the one effect to import, in any letter case. NULL imports all */
    bool single;            /* refuse a file of several effects, listing them, unless `effect` picks one */
    bool embed_textures;    /* put images and meshes in the text as data: URIs, so that it needs no other file */

    mote_file_reader *read_file; /* NULL reads the machine's files, whose paths are UTF-8 */
    mote_report *report;         /* hears each warning about what could not be carried over; never an error */
    void *user;                  /* passed to every function in these options */

    mote_allocator allocator;    /* kept until the import is destroyed. The libraries that parse files use malloc */
    mote_file_listener *on_file; /* hears each path at which another file is looked for */

    /* These two serve only a build without mote::media, such as the editor's. Without them, that build takes no image
     * but a PNG that needs no change. An image that a file holds packed by gzip or zlib reaches the decoder packed. */
    mote_image_decoder *decode_image;
    mote_png_maker *encode_png;
    uint64_t reserved[5];
} mote_import_options;

/* The import owns all of this. Later releases may add members at the end. */
typedef struct mote_imported_effect {
    const char *name;         /* unique in the import in any letter case, and safe as a file's name */
    const char *text;         /* the effect file, terminated */
    const char *texture_name; /* the first image that it uses, as mote_import_asset lists it; or NULL */
    const void *texture;      /* that file's bytes */
    size_t texture_size;
} mote_imported_effect;

/* A file that one or more of the effects expect beside them. The import owns all of this. */
typedef struct mote_imported_asset {
    const char *name;  /* unique and safe, as an effect's is */
    const void *bytes; /* a PNG image or an OBJ mesh */
    size_t size;
} mote_imported_asset;

/* The name of the foreign format that these bytes appear to be in, whether or not it can be imported. NULL for a Mote
 * effect, or anything else. */
MOTE_API const char *mote_import_format(const void *bytes, size_t size);

/* Imports a file that is in memory. Returns NULL on failure: MOTE_ERROR_UNSUPPORTED for a format that is known but not
 * read, and MOTE_ERROR_ARGUMENT when `effect` or `single` does not pick an effect. */
MOTE_API mote_import *mote_import_parse(const void *bytes, size_t size, const mote_import_options *options,
                                        mote_error *error);

/* The effect at an index from 0, in the file's order; NULL beyond the last. There is at least one. */
MOTE_API const mote_imported_effect *mote_import_effect(const mote_import *import, int index);

/* The image or mesh at an index from 0; NULL beyond the last. There are none with `embed_textures`. */
MOTE_API const mote_imported_asset *mote_import_asset(const mote_import *import, int index);

/* NULL is ignored. */
MOTE_API void mote_import_destroy(mote_import *import);

#ifdef __cplusplus
}
#endif

#endif
