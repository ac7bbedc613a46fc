#include "png_file.h"

#include "messages.h"
#include "mote/media.h"

#include <sys/stat.h>
#include <zlib.h>

/* A PNG begins with its signature and IHDR chunk. The label, a chunk of our own, comes next. */
enum { HEADER_SIZE = 33, LABEL_SIZE = 16 };

typedef struct {
    uint8_t bytes[LABEL_SIZE];
} frame_label;

static void put_big_endian(uint8_t *bytes, uint32_t value) {
    for (int i = 0; i < 4; i++) bytes[i] = (uint8_t)(value >> (24 - 8 * i));
}

/* The case of the letters in "moTE" tells readers to skip the chunk, and editors to drop it if they change the picture.
 */
static frame_label label_of(int frame) {
    frame_label label = {{0, 0, 0, 4, 'm', 'o', 'T', 'E'}};
    put_big_endian(label.bytes + 8, (uint32_t)frame);
    put_big_endian(label.bytes + 12, (uint32_t)crc32(0, label.bytes + 4, 8));
    return label;
}

typedef struct {
    output *file;
    frame_label label;
    size_t header_left;
} labelling_sink;

static bool write_with_label(void *user, const void *bytes, size_t size) {
    labelling_sink *sink = user;
    size_t head = size < sink->header_left ? size : sink->header_left;
    output_write(sink->file, bytes, head);
    sink->header_left -= head;
    if (head && !sink->header_left) output_write(sink->file, sink->label.bytes, LABEL_SIZE);
    return output_write(sink->file, (const char *)bytes + head, size - head);
}

static bool encode(output *file, const mote_image *picture, mote_byte_sink *sink, void *user) {
    mote_error error;
    mote_status status = mote_png_encode(picture, sink, user, &error);
    if (status == MOTE_OK || status == MOTE_ERROR_FILE) return output_flush(file); /* which knows the reason */
    return complain_of(&error);
}

bool write_png(output *file, const mote_image *picture) {
    return encode(file, picture, output_write, file);
}

bool write_png_frame(output *file, const mote_image *picture, int frame) {
    return encode(file, picture, write_with_label, &(labelling_sink){file, label_of(frame), HEADER_SIZE});
}

bool is_png_frame(const char *path, int frame) {
    struct stat kind;
    FILE *stream = lstat(path, &kind) == 0 && S_ISREG(kind.st_mode) ? fopen(path, "rb") : NULL;
    if (!stream) return false;
    uint8_t start[HEADER_SIZE + LABEL_SIZE];
    bool read = fread(start, sizeof start, 1, stream) == 1;
    fclose(stream);
    frame_label label = label_of(frame);
    return read && !memcmp(start + HEADER_SIZE, label.bytes, LABEL_SIZE);
}
