/* What the decoders of the image formats share. */
#ifndef MOTE_MEDIA_FORMATS_H
#define MOTE_MEDIA_FORMATS_H

#include "mote/media.h"

enum { MAX_IMAGE_SIDE = 16384 };

/* One call of mote_image_decode or mote_heights_decode. */
typedef struct {
    const char *format; /* its name, for messages */
    const uint8_t *bytes;
    size_t size, position;
    mote_image *image;
    mote_error *error;

    /* If this is set, the image has its size but no pixels. A decoder that can keep more than 8 bits then fills it. */
    float *heights;
    bool has_heights;

    bool had_light; /* the pixels were made from floats of linear light */
    double most_light;
} mote_decoding;

bool mote_png_decode(mote_decoding *decoding);
bool mote_jpeg_decode(mote_decoding *decoding);
bool mote_tiff_decode(mote_decoding *decoding);
bool mote_webp_decode(mote_decoding *decoding);
bool mote_stb_decode(mote_decoding *decoding);
bool mote_radiance_decode(mote_decoding *decoding);
bool mote_photoshop_decode(mote_decoding *decoding);
bool mote_dds_decode(mote_decoding *decoding);
bool mote_exr_decode(mote_decoding *decoding);

/* Checks the size that a header gives against the limit and against the caller's room, and stores it. */
bool mote_decoding_accept_size(mote_decoding *decoding, uint32_t width, uint32_t height);

/* Copies up to `size` bytes from the position onward, and returns how many there were. */
size_t mote_decoding_read(mote_decoding *decoding, void *bytes, size_t size);

/* Refuses the file, quoting its library's reason. */
void mote_decoding_damaged(mote_decoding *decoding, const char *reason);

#endif
