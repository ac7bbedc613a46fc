/* Calls into each optional library, so that it links only if their own dependencies were found. */
#include <mote/gl.h>
#include <mote/import.h>
#include <mote/media.h>
#include <mote/raster.h>

static void *find_nothing(const char *name) {
    (void)name;
    return NULL;
}

int main(void) {
    mote_raster *raster = mote_raster_create(NULL, NULL);
    mote_image image = {0};
    bool passed = raster && !mote_gl_create(find_nothing, NULL, NULL) && !mote_import_parse("?", 1, NULL, NULL) &&
                  !mote_image_decode(NULL, "?", 1, &image, NULL);
    mote_raster_destroy(raster);
    return !passed;
}
