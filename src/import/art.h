/* The one place where art is converted to what every host reads: an image to PNG, and a mesh to OBJ.
 * art_libraries.c and art_meshes.c do this. A build with no libraries has art_alone.c instead, which asks the host to
 * decode images, and converts no mesh.
 *
 * A failure is told in `problem` alone, since an import can go on without the art. */
#ifndef MOTE_IMPORT_ART_H
#define MOTE_IMPORT_ART_H

#include "import/importer.h"

/* What makes Mote draw an image as the foreign runtime did. */
typedef struct {
    bool flip;        /* top to bottom */
    bool alpha_twice; /* darken the colour by its alpha */
    bool alpha_from_gray, no_alpha;
} mote_image_changes;

typedef struct {
    mote_bytes bytes; /* for the caller to free, even after a failure */
    const char *extension, *media_type;
    int width, height; /* of an image */
} mote_art;

static inline mote_art obj_art(mote_bytes text) {
    return (mote_art){text, "obj", "model/obj"};
}

/* Each gives the image pixels, for the caller to free even after a failure. The first is given its size, and clears
 * them. */
bool mote_art_allocate(mote_importer *importer, mote_image *image, mote_error *problem);
bool mote_art_decode(mote_importer *importer, const mote_bytes *file, mote_image *image, mote_error *problem);

/* Passes on the warning that a decoder which succeeded may have left in `problem`. */
void mote_art_warn(mote_importer *importer, const char *path, const mote_error *problem);

bool mote_art_from_image(mote_importer *importer, const mote_bytes *file, mote_image_changes changes, mote_art *art,
                         mote_error *problem);
bool mote_art_from_pixels(mote_importer *importer, const mote_image *image, mote_art *art);

/* For art.c. The first is as a mote_image_decoder. The second takes a file as it is, if this build should. */
bool mote_art_read(mote_importer *importer, const mote_bytes *file, mote_image *image, mote_error *problem);
bool mote_art_pass_on(mote_importer *importer, const mote_bytes *file, mote_art *art);

/* `path` is the real one of the file, which lies under a root. */
bool mote_art_from_mesh(mote_importer *importer, const mote_bytes *file, const char *path, mote_art *art,
                        mote_error *problem);

/* Undoes gzip or zlib, into an empty `bytes`. A build with no libraries leaves that to the host's decoder. */
bool mote_art_unpack(mote_importer *importer, const mote_bytes *packed, mote_bytes *bytes, mote_error *problem);

#endif
