/* Several images for one emitter: a list from which each particle takes one, or else a sheet that is made of them. */
#ifndef MOTE_IMPORT_FRAMES_H
#define MOTE_IMPORT_FRAMES_H

#include "import/assets.h"

/* A list stretches its images to one size, and cannot be played. A sheet is made only where that would show. */
typedef enum {
    FRAMES_STRETCHED,
    FRAMES_IN_PROPORTION, /* each keeps its shape */
    FRAMES_TO_SCALE,      /* each keeps its size in pixels */
    FRAMES_IN_ORDER       /* the same, and the emitter chooses the frame */
} mote_frames_need;

typedef struct {
    mote_json *texture; /* absent if it is builtin:soft */
    mote_json *sheet;   /* absent unless the images became one; each is then in the middle of its cell */
    int cell[2];        /* the width and height of a cell, or else of the first image */
    int count;
    int (*sizes)[2]; /* of each image of a sheet */
} mote_frames;

enum { MOST_FRAMES = 256 };

/* Looks for an image that is no file of its own. If it finds one, the caller frees the pixels. */
typedef struct {
    bool (*find)(void *context, const char *name, mote_image *image);
    void *context;
} mote_frame_finder;

/* With no paths, it warns and gives builtin:soft. */
mote_frames mote_frames_fetch(mote_importer *importer, const char *const *paths, int count, mote_frames_need need,
                              mote_place place, mote_frame_finder elsewhere);

/* Reads an image without listing it among the assets. The caller frees its pixels, even after a failure. */
bool mote_read_pixels(mote_importer *importer, const char *path, mote_image *image);

/* Any whole number from 0 up to `count`, which is left out. */
static inline mote_json *mote_random_frame(mote_importer *importer, int count) {
    return mote_formula_of(importer, "floor(random(0) * %d)", count);
}

#endif
