/* A texture's name is often that of a frame in one of TexturePacker's atlases, which the game loads and the config does
 * not name. So they are looked for, in the config's folder and in those directly under it. */
#include "import/folders.h"
#include "import/pixi/pixi.h"

#include <stdlib.h>

enum { MOST_FILES = 256, LONGEST_SIDE = 16384 };

typedef struct {
    const char *image_path;
    int corner[2], size[2];  /* in the atlas; the size is as it is upright */
    int offset[2], whole[2]; /* where it lay before its clear borders were trimmed, and its size then */
    bool is_turned;          /* a quarter clockwise */
} frame;

static void read_sides(const mote_node *object, const char *first, const char *second, int sides[2]) {
    for (int i = 0; i < 2; i++) {
        const mote_node *number = mote_member(object, i ? second : first);
        if (number) sides[i] = (int)clamp(number->number, 0, LONGEST_SIDE);
    }
}

static void read_frames(mote_pixi_atlases *self, const mote_node *root, const char *path) {
    mote_importer *importer = self->importer;
    const char *image = member_text(mote_member(root, "meta"), "image");
    const char *image_path = mote_importer_format(importer, "%.*s%s", (int)(file_name_of(path) - path), path, image);
    EACH_MEMBER(node, *image ? mote_member(root, "frames") : NULL) {
        const char *name = node->key ? node->key : member_text(node, "filename");
        frame *made = mote_memo_find(&self->frames, name) ? NULL : mote_importer_take(importer, 1, sizeof *made);
        if (!made) continue;
        const mote_node *turned = mote_member(node, "rotated");
        *made = (frame){image_path, .is_turned = turned && turned->number != 0};
        read_sides(mote_member(node, "frame"), "x", "y", made->corner);
        read_sides(mote_member(node, "frame"), "w", "h", made->size);
        memcpy(made->whole, made->size, sizeof made->whole);
        read_sides(mote_member(node, "spriteSourceSize"), "x", "y", made->offset);
        read_sides(mote_member(node, "sourceSize"), "w", "h", made->whole);
        mote_memo_set(importer, &self->frames, mote_importer_format(importer, "%s", name), made);
    }
}

/* Any file that is no atlas is passed over in silence. */
static void read_atlas(mote_pixi_atlases *self, const char *path) {
    mote_importer *importer = self->importer;
    mote_location location;
    mote_bytes file = {0};
    mote_error problem = {0};
    if (mote_foreign_find(importer, path, &location) && mote_foreign_read(importer, location.real, &file, &problem) &&
        strstr(file.items, "\"frames\"")) {
        importer->read_bytes += file.count;
        mote_document *document = mote_document_parse(
            file.items, file.count, &(mote_document_options){.allocator = *importer->allocator}, &problem);
        if (document) read_frames(self, mote_document_find(document, ""), path);
        mote_document_destroy(document);
    }
    mote_free(importer->allocator, file.items);
}

typedef ARRAY(const char *) path_list;

typedef struct {
    mote_importer *importer;
    const char *top, *within; /* the second is empty, or a folder's name and a slash */
    path_list *paths;
} listing;

static bool hear_entry(void *user, const char *name, bool is_folder) {
    const listing *self = user;
    mote_importer *importer = self->importer;
    if (is_folder && *name != '.' && !*self->within) {
        listing inner = {importer, self->top, mote_importer_format(importer, "%s/", name), self->paths};
        mote_list_folder(mote_importer_format(importer, "%s/%s", self->top, name), hear_entry, &inner);
    } else if (!is_folder && strcmp(name + stem_length(name), ".json") == 0) {
        (void)scratch_push(importer, self->paths, mote_importer_format(importer, "%s%s", self->within, name));
    }
    return !has_failed(importer) && self->paths->count < MOST_FILES;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void list_atlases(mote_pixi_atlases *self) {
    mote_asset_root where;
    path_list paths = {0};
    self->were_listed = true;
    if (!mote_search_folder(self->importer, 0, &where) || where.by_text || !where.root) return;
    listing top = {self->importer, *where.start ? where.start : ".", "", &paths};
    mote_list_folder(top.top, hear_entry, &top);
    if (paths.count) qsort((void *)paths.items, paths.count, sizeof *paths.items, compare_paths);
    for (size_t i = 0; i < paths.count; i++) read_atlas(self, paths.items[i]);
}

static void cut_out(const frame *from, const mote_image *atlas, const mote_image *image) {
    for (int y = 0; y < MIN(from->size[1], image->height - from->offset[1]); y++) {
        for (int x = 0; x < MIN(from->size[0], image->width - from->offset[0]); x++) {
            int column = from->corner[0] + (from->is_turned ? from->size[1] - 1 - y : x),
                row = from->corner[1] + (from->is_turned ? x : y);
            if (column >= atlas->width || row >= atlas->height) continue;
            memcpy(image->pixels + 4 * (size_t)((y + from->offset[1]) * image->width + x + from->offset[0]),
                   atlas->pixels + 4 * (size_t)(row * atlas->width + column), 4);
        }
    }
}

bool mote_pixi_find_frame(void *context, const char *name, mote_image *image) {
    mote_pixi_atlases *self = context;
    if (!self->were_listed) list_atlases(self);
    const frame *found = mote_memo_find(&self->frames, name);
    if (!found || !found->whole[0] || !found->whole[1]) return false;
    if (found->image_path != self->image_path) {
        mote_free(self->importer->allocator, self->image.pixels);
        self->image = (mote_image){0};
        self->image_path = mote_read_pixels(self->importer, found->image_path, &self->image) ? found->image_path : NULL;
    }
    *image = (mote_image){found->whole[0], found->whole[1]};
    if (!self->image_path || !mote_art_allocate(self->importer, image, &(mote_error){0})) return false;
    cut_out(found, &self->image, image);
    return true;
}
