#include "import/frames.h"

#include "import/files.h"

enum { LONGEST_SHEET_SIDE = 8192 };

bool mote_read_pixels(mote_importer *importer, const char *path, mote_image *image) {
    mote_location location;
    mote_bytes file = {0};
    mote_error problem = {0};
    bool done = mote_foreign_find(importer, path, &location) &&
                mote_foreign_read(importer, location.real, &file, &problem) &&
                mote_art_decode(importer, &file, image, &problem);
    if (done) mote_art_warn(importer, path, &problem);
    mote_free(importer->allocator, file.items);
    return done;
}

static bool differ(const mote_image *images, int count, mote_frames_need need) {
    bool differs = false;
    for (int i = 1; i < count; i++) {
        double across = (double)images[i].width / images->width, down = (double)images[i].height / images->height;
        differs |= need == FRAMES_TO_SCALE ? across != 1 || down != 1 : fabs(across / down - 1) > 0.02;
    }
    return differs;
}

/* Leaves `frames` as it is if the sheet would be too large. */
static void make_sheet(mote_importer *importer, const mote_image *images, const char *key, const char *label,
                       mote_frames *frames) {
    int count = frames->count, cell[2] = {1, 1}, columns = (int)ceil(sqrt(count)),
        rows = (count + columns - 1) / columns;
    for (int i = 0; i < count; i++) cell[0] = MAX(cell[0], images[i].width), cell[1] = MAX(cell[1], images[i].height);
    mote_image sheet = {cell[0] * columns, cell[1] * rows};
    if (MAX(sheet.width, sheet.height) > LONGEST_SHEET_SIDE) return;
    int(*sizes)[2] = mote_importer_take(importer, (size_t)count, sizeof *sizes);
    if (!sizes || !mote_art_allocate(importer, &sheet, &(mote_error){0})) return;
    for (int i = 0; i < count; i++) {
        mote_image image = images[i];
        sizes[i][0] = image.width, sizes[i][1] = image.height;
        int left = i % columns * cell[0] + (cell[0] - image.width) / 2,
            top = i / columns * cell[1] + (cell[1] - image.height) / 2;
        for (size_t y = 0, row = (size_t)image.width * 4; y < (size_t)image.height; y++)
            memcpy(sheet.pixels + (((size_t)top + y) * (size_t)sheet.width + (size_t)left) * 4, image.pixels + y * row,
                   row);
    }
    mote_art art = {0};
    (void)mote_art_from_pixels(importer, &sheet, &art); /* if it fails, so has the import */
    mote_free(importer->allocator, sheet.pixels);
    *frames =
        (mote_frames){mote_asset_keep(importer, key, label, art).source,
                      count == 1 ? NULL
                                 : mote_json_of(importer, "{columns: %d, rows: %d, frames: %v}", columns, rows,
                                                count < columns * rows ? mote_json_of(importer, "%d", count) : NULL),
                      {cell[0], cell[1]},
                      count,
                      sizes};
}

/* Returns whether a list of files would do as well. */
static bool try_sheet(mote_importer *importer, const char *const *paths, mote_frames_need need,
                      mote_frame_finder elsewhere, const char *key, mote_frames *frames) {
    mote_image images[MOST_FRAMES] = {0};
    mote_location location;
    bool are_files = true, has_all = true, is_needed = need == FRAMES_IN_ORDER && frames->count > 1;
    for (int i = 0; i < frames->count; i++) are_files &= mote_foreign_find(importer, paths[i], &location);
    if (are_files && (frames->count < 2 || need == FRAMES_STRETCHED)) return true;
    for (int i = 0; has_all && i < frames->count; i++) {
        has_all = mote_foreign_find(importer, paths[i], &location)
                      ? mote_read_pixels(importer, paths[i], &images[i])
                      : elsewhere.find && elsewhere.find(elsewhere.context, paths[i], &images[i]);
    }
    is_needed |= has_all && (!are_files || differ(images, frames->count, need));
    if (is_needed && has_all) make_sheet(importer, images, key, *paths, frames);
    for (int i = 0; i < frames->count; i++) mote_free(importer->allocator, images[i].pixels);
    return !is_needed;
}

static mote_frames fetch(mote_importer *importer, const char *const *paths, int count, mote_frames_need need,
                         mote_place place, mote_frame_finder elsewhere, const char *key) {
    mote_frames frames = {.count = count};
    if (!try_sheet(importer, paths, need, elsewhere, key, &frames)) {
        if (frames.sizes) return frames;
        mote_importer_warn(importer, place, "the %d images from \"%s\" on could not be joined into a sheet, so %s",
                           count, excerpt_of(file_name_of(*paths)).text,
                           need == FRAMES_IN_ORDER ? "only the first is used" : "all take the first one's size");
        if (need == FRAMES_IN_ORDER) frames.count = 1;
    }
    mote_json *list = mote_json_of(importer, "[]");
    for (int i = 0; i < MAX(frames.count, 1); i++) {
        mote_asset image =
            mote_texture_fetch(importer, &(mote_texture_request){count ? paths[i] : NULL, .place = place});
        mote_json_add(importer, list, "%v", image.source);
        if (i == 0)
            frames.texture = mote_sprite_texture(image), frames.cell[0] = image.width, frames.cell[1] = image.height;
    }
    if (frames.count > 1) frames.texture = list;
    return frames;
}

mote_frames mote_frames_fetch(mote_importer *importer, const char *const *paths, int count, mote_frames_need need,
                              mote_place place, mote_frame_finder elsewhere) {
    mote_bytes names = {0};
    count = MIN(count, MOST_FRAMES);
    for (int i = 0; i < count; i++) {
        mote_importer_append(importer, &names, paths[i], strlen(paths[i]));
        mote_importer_append(importer, &names, "\n", 1);
    }
    const char *key = mote_importer_format(importer, "sheet %d %s", (int)need, names.items ? names.items : "");
    mote_free(importer->allocator, names.items);

    /* Many emitters may share their images, which are then read once. */
    const char *plan_key = mote_importer_format(importer, "plan of %s", key);
    const mote_frames *known = mote_memo_find(&importer->assets, plan_key);
    if (known) return *known;
    mote_frames frames = fetch(importer, paths, count, need, place, elsewhere, key),
                *kept = mote_importer_take(importer, 1, sizeof *kept);
    if (kept) *kept = frames;
    mote_memo_set(importer, &importer->assets, plan_key, kept);
    return frames;
}
