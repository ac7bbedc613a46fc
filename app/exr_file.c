#include "exr_file.h"

#include "messages.h"

#include <openexr.h>
#include <stdlib.h>
#include <sys/stat.h>

#define FRAME_ATTRIBUTE "moteFrame"
#define CHANNELS "RGBA"

/* The library goes back to fill in a table, which an output cannot do, so the file is made in memory. */
typedef struct {
    char *bytes;
    size_t size, capacity;
} file_in_memory;

static int64_t write_at(exr_const_context_t context, void *user, const void *bytes, uint64_t size, uint64_t offset,
                        exr_stream_error_func_ptr_t report) {
    file_in_memory *made = user;
    size_t end = offset + size;
    if (end > made->capacity) {
        char *larger = realloc(made->bytes, 2 * end);
        if (!larger) return report(context, EXR_ERR_OUT_OF_MEMORY, "out of memory"), -1;
        made->bytes = larger;
        made->capacity = 2 * end;
    }
    memcpy(made->bytes + offset, bytes, size);
    if (end > made->size) made->size = end;
    return (int64_t)size;
}

/* The library would print them. */
static void ignore_error(exr_const_context_t context, exr_result_t code, const char *message) {
    (void)context, (void)code, (void)message;
}

static exr_result_t write_header(exr_context_t context, const mote_float_image *picture, int frame) {
    int part;
    exr_result_t result = exr_add_part(context, NULL, EXR_STORAGE_SCANLINE, &part);
    if (!result)
        result = exr_initialize_required_attr_simple(context, 0, picture->width, picture->height, EXR_COMPRESSION_ZIP);
    for (const char *name = CHANNELS; *name && !result; name++)
        result =
            exr_add_channel(context, 0, (char[]){*name, '\0'}, EXR_PIXEL_FLOAT, EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1);
    if (!result && frame >= 0) result = exr_attr_set_int(context, 0, FRAME_ATTRIBUTE, frame);
    return result ? result : exr_write_header(context);
}

/* Writes the rows that begin at *y, and moves that past them. */
static exr_result_t write_chunk(exr_context_t context, const mote_float_image *picture, int *y) {
    exr_chunk_info_t chunk;
    exr_encode_pipeline_t pipeline = EXR_ENCODE_PIPELINE_INITIALIZER;
    exr_result_t result = exr_write_scanline_chunk_info(context, 0, *y, &chunk);
    if (!result) result = exr_encoding_initialize(context, 0, &chunk, &pipeline);
    if (result) return result;
    const float *first = picture->pixels + (size_t)*y * picture->width * 4;
    for (exr_coding_channel_info_t *each = pipeline.channels; each < pipeline.channels + pipeline.channel_count;
         each++) {
        each->encode_from_ptr = (const uint8_t *)(first + strcspn(CHANNELS, each->channel_name));
        each->user_data_type = EXR_PIXEL_FLOAT;
        each->user_bytes_per_element = sizeof(float);
        each->user_pixel_stride = sizeof(float[4]);
        each->user_line_stride = picture->width * each->user_pixel_stride;
    }
    result = exr_encoding_choose_default_routines(context, 0, &pipeline);
    if (!result) result = exr_encoding_run(context, 0, &pipeline);
    exr_encoding_destroy(context, &pipeline);
    *y += chunk.height;
    return result;
}

bool write_exr(output *file, const mote_float_image *picture, int frame) {
    file_in_memory made = {0};
    exr_context_initializer_t how = EXR_DEFAULT_CONTEXT_INITIALIZER;
    how.error_handler_fn = ignore_error;
    how.write_fn = write_at;
    how.user_data = &made;
    exr_context_t context = NULL;
    exr_result_t result = exr_start_write(&context, "picture", EXR_WRITE_FILE_DIRECTLY, &how);
    if (!result) result = write_header(context, picture, frame);
    for (int y = 0; y < picture->height && !result;) result = write_chunk(context, picture, &y);
    exr_result_t ending = exr_finish(&context);
    if (!result) result = ending;
    if (!result) output_write(file, made.bytes, made.size);
    free(made.bytes);
    return result ? complain("OpenEXR could not encode the picture: %s", exr_get_default_error_message(result))
                  : output_flush(file);
}

bool is_exr_frame(const char *path, int frame) {
    struct stat kind;
    if (lstat(path, &kind) != 0 || !S_ISREG(kind.st_mode)) return false;
    exr_context_initializer_t how = EXR_DEFAULT_CONTEXT_INITIALIZER;
    how.error_handler_fn = ignore_error;
    exr_context_t context = NULL;
    int32_t found;
    bool is_labelled = !exr_start_read(&context, path, &how) && !exr_attr_get_int(context, 0, FRAME_ATTRIBUTE, &found);
    exr_finish(&context);
    return is_labelled && found == frame;
}
