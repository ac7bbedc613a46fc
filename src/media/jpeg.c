/* JPEG, through libjpeg and libexif. */
#include "media/formats.h"

#include <libexif/exif-data.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>

/* After jpeglib.h, which it needs. */
#include <jerror.h>

/* Each scan of a progressive file is a pass over the whole image, and takes a few bytes. Real files have about ten. */
enum { MAX_SCANS = 100 };

typedef struct {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    mote_decoding *decoding;
    jmp_buf escape;
} jpeg_reader;

static void give_up(jpeg_reader *reader, const char *reason) {
    mote_decoding_damaged(reader->decoding, reason);
    longjmp(reader->escape, 1);
}

static void fail(j_common_ptr jpeg) {
    char reason[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, reason);
    give_up(jpeg->client_data, reason);
}

/* libjpeg only warns of missing pixels, and paints them grey. */
static void fail_if_pixels_are_lost(j_common_ptr jpeg, int level) {
    int code = jpeg->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE)) fail(jpeg);
}

static void limit_scans(j_common_ptr jpeg) {
    jpeg_reader *reader = jpeg->client_data;
    if (reader->jpeg.input_scan_number > MAX_SCANS) give_up(reader, "it has over 100 scans");
}

/* Backward, so that it can work in place. */
static void widen_rgb(uint8_t *row, size_t width) {
    for (size_t x = width; x-- > 0;) {
        row[4 * x + 3] = 255;
        for (size_t channel = 3; channel-- > 0;) row[4 * x + channel] = row[3 * x + channel];
    }
}

/* Files store their inks inverted, as Photoshop began to. */
static void convert_cmyk(uint8_t *row, size_t width) {
    for (uint8_t *pixel = row; pixel < row + 4 * width; pixel += 4) {
        for (int channel = 0; channel < 3; channel++) pixel[channel] = (uint8_t)(pixel[channel] * pixel[3] / 255);
        pixel[3] = 255;
    }
}

/* EXIF's orientation, from 1 to 8, which browsers obey. */
static int orientation_of(const struct jpeg_decompress_struct *jpeg) {
    int orientation = 0;
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next) {
        if (marker->data_length < 6 || memcmp(marker->data, "Exif\0", 6) != 0) continue;
        ExifData *exif = exif_data_new_from_data(marker->data, marker->data_length);
        const ExifEntry *entry = exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : NULL;
        if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2)
            orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif));
        exif_data_unref(exif);
        break;
    }
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

/* Puts a row of the file where it belongs in the upright image. */
static void place_row(const uint8_t *row, size_t number, int orientation, const mote_image *image) {
    size_t width = (size_t)image->width, height = (size_t)image->height;
    bool on_side = orientation > 4, from_right = strchr("2367", '0' + orientation),
         from_bottom = strchr("3478", '0' + orientation);
    for (size_t i = 0; i < (on_side ? height : width); i++) {
        size_t x = on_side ? number : i, y = on_side ? i : number;
        memcpy(image->pixels + 4 * ((from_bottom ? height - 1 - y : y) * width + (from_right ? width - 1 - x : x)),
               row + 4 * i, 4);
    }
}

static bool read_image(jpeg_reader *reader) {
    if (setjmp(reader->escape)) return false;
    struct jpeg_decompress_struct *jpeg = &reader->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &reader->progress;
    jpeg_mem_src(jpeg, reader->decoding->bytes, (unsigned long)reader->decoding->size);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, 0xffff);
    jpeg_read_header(jpeg, TRUE);
    int orientation = orientation_of(jpeg);
    uint32_t sides[] = {jpeg->image_width, jpeg->image_height};
    if (!mote_decoding_accept_size(reader->decoding, sides[orientation > 4], sides[orientation <= 4])) return false;
    if (!reader->decoding->image->pixels) return true;

    bool inks = jpeg->out_color_space == JCS_CMYK;
    if (!inks) jpeg->out_color_space = JCS_RGB;
    jpeg_start_decompress(jpeg);
    uint8_t *row = jpeg->mem->alloc_small((j_common_ptr)jpeg, JPOOL_IMAGE, (size_t)jpeg->output_width * 4);
    for (size_t y = 0; y < jpeg->output_height; y++) {
        jpeg_read_scanlines(jpeg, &row, 1);
        (inks ? convert_cmyk : widen_rgb)(row, jpeg->output_width);
        place_row(row, y, orientation, reader->decoding->image);
    }
    return true;
}

bool mote_jpeg_decode(mote_decoding *decoding) {
    jpeg_reader reader = {.decoding = decoding, .progress.progress_monitor = limit_scans};
    reader.jpeg.err = jpeg_std_error(&reader.errors);
    reader.jpeg.client_data = &reader;
    reader.errors.error_exit = fail;
    reader.errors.emit_message = fail_if_pixels_are_lost;
    bool done = read_image(&reader);
    jpeg_destroy_decompress(&reader.jpeg);
    return done;
}
