/* The sprites of a Texture Sheet Animation, joined into one sheet. A sprite is a whole texture, or a rectangle of one.
 */
#include "import/frames.h"
#include "import/unity/project.h"
#include "import/unity/unity.h"

typedef struct {
    const char *path;
    const unity_value *rectangle;
} piece;

typedef struct {
    mote_importer *importer;
    mote_memo pieces; /* by the names that they were given */
    const char *path; /* of the last texture, which is likely to hold the next sprite too */
    mote_image whole;
} cutter;

/* NULL if the sprite is the whole texture. */
static const unity_value *rectangle_of(mote_importer *importer, const char *path, const char *id) {
    enum { CUT_UP = 2, MOST_SPRITES = 4096 };
    const unity_value *settings = mote_unity_settings(importer, path, "TextureImporter");
    if (unity_choice(settings, "spriteMode", 0) != CUT_UP) return NULL;
    const char *name = unity_text(mote_unity_get(settings, "fileIDToRecycleName"), id);
    const unity_value *sprite = unity_first(settings, "spriteSheet.sprites");
    for (int i = 0; sprite && i < MOST_SPRITES; i++, sprite = sprite->next) {
        if (strcmp(unity_text(sprite, "internalID"), id) == 0 ||
            (*name && strcmp(unity_text(sprite, "name"), name) == 0))
            return mote_unity_get(sprite, "rect");
    }
    return NULL;
}

/* A rectangle's y counts from the bottom. */
static bool cut(void *context, const char *name, mote_image *image) {
    cutter *self = context;
    const piece *wanted = mote_memo_find(&self->pieces, name);
    if (!wanted) return false;
    if (wanted->path != self->path) {
        mote_free(self->importer->allocator, self->whole.pixels);
        self->whole = (mote_image){0};
        self->path = mote_read_pixels(self->importer, wanted->path, &self->whole) ? wanted->path : NULL;
        if (!self->path) return false;
    }
    const mote_image *whole = &self->whole;
    int left = (int)clamp(mote_unity_number(wanted->rectangle, "x", 0), 0, whole->width - 1);
    int bottom = whole->height - (int)clamp(mote_unity_number(wanted->rectangle, "y", 0), 0, whole->height - 1);
    *image = (mote_image){(int)clamp(mote_unity_number(wanted->rectangle, "width", 1), 1, whole->width - left),
                          (int)clamp(mote_unity_number(wanted->rectangle, "height", 1), 1, bottom)};
    if (!mote_art_allocate(self->importer, image, &(mote_error){0})) return false;
    for (size_t y = 0, top = (size_t)(bottom - image->height), row = (size_t)image->width * 4;
         y < (size_t)image->height; y++)
        memcpy(image->pixels + y * row, whole->pixels + ((top + y) * (size_t)whole->width + (size_t)left) * 4, row);
    return true;
}

int mote_unity_count_sprites(const unity_value *module) {
    int count = 0;
    for (const unity_value *item = unity_first(module, "sprites"); item && count < MOST_FRAMES; item = item->next)
        count++;
    return count;
}

mote_json *mote_unity_set_sprites(mote_importer *importer, mote_surface *surface, const unity_value *module) {
    cutter self = {importer};
    const char *names[MOST_FRAMES];
    int count = 0;
    const unity_value *item = unity_first(module, "sprites");
    for (int i = 0; item && i < MOST_FRAMES; i++, item = item->next) {
        const unity_value *sprite = mote_unity_get(item, "sprite");
        if (unity_is_builtin(sprite)) surface->texture = mote_json_of(importer, "'builtin:disc'");
        const char *path = unity_refers(sprite) && !unity_is_builtin(sprite)
                               ? mote_unity_require(importer, sprite, "sprite", "it is left out")
                               : NULL;
        if (!path) continue;
        if (!count)
            surface->is_nearest = unity_choice(mote_unity_settings(importer, path, "TextureImporter"),
                                               "textureSettings.filterMode", 1) == 0;
        const unity_value *rectangle = rectangle_of(importer, path, unity_text(sprite, "fileID"));
        piece *part = rectangle ? mote_importer_take(importer, 1, sizeof *part) : NULL;
        names[count++] =
            part ? mote_importer_format(importer, "%s#%s", path, excerpt_of(unity_text(sprite, "fileID")).text) : path;
        if (!part) continue;
        *part = (piece){path, rectangle};
        mote_memo_set(importer, &self.pieces, names[count - 1], part);
    }
    if (item) mote_importer_warn(importer, unity_place(item), "only the first %d sprites are kept", MOST_FRAMES);
    if (!count) return NULL;
    mote_frames frames = mote_frames_fetch(importer, names, count, FRAMES_IN_ORDER, unity_place(module),
                                           (mote_frame_finder){cut, &self});
    mote_free(importer->allocator, self.whole.pixels);
    surface->texture = frames.texture ? frames.texture : mote_json_of(importer, "'builtin:soft'");
    return frames.sheet;
}
