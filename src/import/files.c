#include "import/files.h"

#include "base/unicode.h"

enum { LONGEST_PATH = 1024, MARK_SPACING = 256 };

bool mote_foreign_decode(mote_importer *importer, mote_foreign_file *file) {
    mote_decoded_text decoded = mote_text_decode((const uint8_t *)file->bytes, file->byte_count, importer->allocator);
    if (!decoded.text) return mote_importer_out_of_memory(importer);
    file->text = mote_importer_copy(importer, decoded.text, decoded.size);
    file->size = has_failed(importer) ? 0 : decoded.size;
    mote_free(importer->allocator, decoded.text);
    if (!decoded.damaged) return !has_failed(importer);
    return mote_importer_refuse(importer, mote_foreign_place(importer, file, file->size),
                                "half of a UTF-16 character; the file is damaged");
}

mote_place mote_foreign_place(mote_importer *importer, mote_foreign_file *file, size_t offset) {
    mote_place place = {file->path, 1, 1};
    if (!file->marks) {
        file->marks = mote_importer_take(importer, file->size / MARK_SPACING + 1, sizeof *file->marks);
        if (!file->marks) return place;
        for (size_t at = 0; at <= file->size; at++) {
            if (at % MARK_SPACING == 0) file->marks[at / MARK_SPACING] = place;
            mote_place_advance(&place, file->text + at);
        }
    }
    place = file->marks[offset / MARK_SPACING];
    for (size_t at = offset - offset % MARK_SPACING; at < offset; at++) mote_place_advance(&place, file->text + at);
    return place;
}

const mote_node *mote_importer_json(mote_importer *importer) {
    mote_document_options options = {.name = importer->options.name, .allocator = *importer->allocator};
    if (!importer->document && !has_failed(importer))
        importer->document =
            mote_document_parse(importer->file.text, importer->file.size, &options, &importer->failure);
    return importer->document ? mote_document_find(importer->document, "") : NULL;
}

static bool is_by_text(const mote_importer *importer) {
    return importer->options.read_file != NULL;
}

static bool ask_reader(const mote_importer *importer, const char *path, void *bytes, size_t *size, mote_error *error) {
    return (is_by_text(importer) ? importer->options.read_file : mote_system_read)(importer->options.user, path, bytes,
                                                                                   size, error);
}

static bool exists(const mote_importer *importer, const char *path) {
    size_t size = 0;
    return ask_reader(importer, path, NULL, &size, &(mote_error){0});
}

bool mote_find_project(mote_importer *importer, const char *marker) {
    char own[PATH_SIZE], folder[PATH_SIZE];
    if (!mote_own_folder(importer->options.name, is_by_text(importer), own)) return false;
    if (is_by_text(importer)) {
        memcpy(folder, own, sizeof folder);
    } else if (!mote_system_resolve(*own ? own : ".", folder)) {
        return false;
    }
    for (size_t length = strlen(folder);; length = (size_t)(file_name_of(folder) - folder)) {
        while (length && is_separator(folder[length - 1])) length--;
        const char *slash = length || is_separator(*folder) ? "/" : "";
        folder[length] = 0;
        if (exists(importer, mote_importer_format(importer, "%s%s%s", folder, slash, marker))) {
            importer->project = mote_importer_format(importer, "%s%s", folder, slash);
            return true;
        }
        if (!length || strcmp(file_name_of(folder), "..") == 0) return false;
    }
}

bool mote_search_folder(mote_importer *importer, int attempt, mote_asset_root *where) {
    char own[PATH_SIZE];
    const char *start = importer->project, *extra = importer->options.asset_root;
    if (!start && mote_own_folder(importer->options.name, is_by_text(importer), own))
        start = mote_importer_copy(importer, own, strlen(own));
    const mote_asset_root attempts[] = {{start ? start : "", start}, {start ? start : "", extra}, {extra, extra}};
    if (attempt >= (extra ? COUNT_OF(attempts) : 1)) return false;
    *where = attempts[attempt];
    where->by_text = is_by_text(importer);
    return true;
}

static bool search(mote_importer *importer, const char *path, mote_location *location) {
    bool by_tails = !importer->project;
    const mote_import_options *options = &importer->options;
    mote_asset_root where;
    for (int i = 0; strlen(path) < LONGEST_PATH && mote_search_folder(importer, i, &where); i++) {
        for (const char *tail = path; tail; tail = by_tails ? strpbrk(tail, "/\\") : NULL) {
            if (by_tails) tail += strspn(tail, "/\\");
            if (!mote_locate(where, tail, location, NULL)) continue;
            if (options->on_file) options->on_file(options->user, location->shown);
            if (exists(importer, location->real)) return true;
        }
    }
    return false;
}

bool mote_foreign_find(mote_importer *importer, const char *path, mote_location *location) {
    /* The system is asked once for each path, however many nodes name it. */
    struct {
        const char *shown, *real;
    } *found = mote_memo_find(&importer->searches, path);
    if (!found) {
        found = mote_importer_take(importer, 1, sizeof *found);
        if (!found) return false;
        if (search(importer, path, location)) {
            found->shown = mote_importer_format(importer, "%s", location->shown);
            found->real = mote_importer_format(importer, "%s", location->real);
        }
        mote_memo_set(importer, &importer->searches, mote_importer_format(importer, "%s", path), found);
    }
    if (!found->real || has_failed(importer)) return false;
    memcpy(location->shown, found->shown, strlen(found->shown) + 1);
    memcpy(location->real, found->real, strlen(found->real) + 1);
    return true;
}

bool mote_foreign_read(mote_importer *importer, const char *real_path, mote_bytes *bytes, mote_error *problem) {
    size_t size = 0;
    mote_fail(problem, MOTE_ERROR_FILE, "it cannot be read");
    if (!ask_reader(importer, real_path, NULL, &size, problem)) return false;
    if (size > MOST_BYTES) {
        mote_fail(problem, MOTE_ERROR_INPUT, "it is larger than 64 MiB");
        return false;
    }
    if (!array_reserve(importer->allocator, bytes, size + 1)) return mote_importer_out_of_memory(importer);
    if (!ask_reader(importer, real_path, bytes->items, &size, problem)) return false;
    bytes->items[bytes->count = size] = 0;
    *problem = (mote_error){0};
    return true;
}

/* One that cannot be read has no bytes, and its path says why. */
static mote_foreign_file *keep_file(mote_importer *importer, const mote_location *location) {
    mote_foreign_file *file = mote_memo_find(&importer->files, location->real);
    if (file) return file;
    mote_bytes bytes = {0};
    mote_error problem;
    bool done = mote_foreign_read(importer, location->real, &bytes, &problem);
    importer->read_bytes += bytes.count;
    mote_foreign_file kept = {
        mote_importer_format(importer, "%s", done ? location->shown : problem.message + problem.cause),
        done ? mote_importer_copy(importer, bytes.items, bytes.count) : NULL, bytes.count};
    mote_free(importer->allocator, bytes.items);
    file = mote_importer_take(importer, 1, sizeof *file);
    if (file) *file = kept;
    mote_memo_set(importer, &importer->files, mote_importer_format(importer, "%s", location->real), file);
    return file;
}

mote_foreign_file *mote_foreign_open(mote_importer *importer, const char *path, mote_place place) {
    mote_location location;
    mote_foreign_file *file = mote_foreign_find(importer, path, &location) ? keep_file(importer, &location) : NULL;
    if (file && file->bytes) return file;
    mote_importer_warn(importer, place, "\"%s\" is left out (%s)", excerpt_of(file_name_of(path)).text,
                       file ? file->path : "it is not in the project's folder");
    return NULL;
}
