#include "import/unity/project.h"

#include "import/folders.h"

enum { GUID_LENGTH = 32, MOST_DEPTH = 48, MOST_ENTRIES = 1 << 21 };

typedef struct {
    mote_importer *importer;
    mote_memo paths; /* by guid */
    const char *folders[4];
    int folder_count, searched, entries;
} project;

bool mote_unity_begin_project(mote_importer *importer) {
    project *self = importer->format_state = mote_importer_take(importer, 1, sizeof *self);
    if (!self) return false;
    self->importer = importer;
    importer->has_bare_meshes = true;
    char own[PATH_SIZE], real[PATH_SIZE];
    if (importer->options.read_file || !mote_own_folder(importer->options.name, false, own)) return true;
    if (mote_find_project(importer, "ProjectSettings/ProjectVersion.txt")) {
        static const char *const parts[] = {"Assets", "Packages", "Library/PackageCache"};
        for (int i = 0; i < COUNT_OF(parts); i++)
            self->folders[self->folder_count++] = mote_importer_format(importer, "%s%s", importer->project, parts[i]);
    } else if (mote_system_resolve(*own ? own : ".", real)) {
        /* A part of a project, as packs are shared: its Assets folder if it has one, or else the file's own. */
        char *end = real + strlen(real);
        for (char *at = real; (at = strstr(at, "Assets")) != NULL; at++) {
            if (at > real && is_separator(at[-1]) && (!at[6] || is_separator(at[6]))) end = at + 6;
        }
        importer->project = self->folders[self->folder_count++] =
            mote_importer_copy(importer, real, (size_t)(end - real));
    }
    if (importer->options.asset_root && mote_system_resolve(importer->options.asset_root, real))
        self->folders[self->folder_count++] = mote_importer_format(importer, "%s", real);
    return true;
}

static bool lies_under_a_root(mote_importer *importer, const char *path, mote_location *location) {
    mote_asset_root where;
    for (int i = 0; mote_search_folder(importer, i, &where); i++) {
        if (mote_locate(where, path, location, NULL)) return true;
    }
    return false;
}

static void read_meta(project *self, const char *path) {
    mote_importer *importer = self->importer;
    mote_location location;
    mote_bytes bytes = {0};
    bool done = lies_under_a_root(importer, path, &location) &&
                mote_foreign_read(importer, location.real, &bytes, &(mote_error){0});
    const char *guid = done ? strstr(bytes.items, "guid: ") : NULL;
    importer->read_bytes += strlen(path);
    if (guid && strspn(guid += strlen("guid: "), "0123456789abcdef") == GUID_LENGTH) {
        guid = mote_importer_copy(importer, guid, GUID_LENGTH);
        const char *asset = mote_importer_copy(importer, path, stem_length(path)),
                   *other = mote_memo_find(&self->paths, guid);
        /* Of two copies, the same one wins whatever order the system lists them in. */
        if (!other || strcmp(asset, other) < 0) mote_memo_set(importer, &self->paths, guid, (void *)asset);
    }
    mote_free(importer->allocator, bytes.items);
}

typedef struct {
    project *project;
    char path[PATH_SIZE];
    int depth;
} walk;

static bool hear_entry(void *user, const char *name, bool is_folder) {
    walk *self = user;
    size_t length = strlen(self->path), room = sizeof self->path - length;
    if (*name != '.' && (size_t)snprintf(self->path + length, room, "/%s", name) < room) {
        if (is_folder && self->depth < MOST_DEPTH) {
            self->depth++;
            mote_list_folder(self->path, hear_entry, self);
            self->depth--;
        } else if (has_extension(name, ".meta")) {
            read_meta(self->project, self->path);
        }
    }
    self->path[length] = 0;
    return ++self->project->entries < MOST_ENTRIES && !has_failed(self->project->importer);
}

const char *mote_unity_path(mote_importer *importer, const unity_value *reference) {
    project *self = importer->format_state;
    const char *guid = unity_text(reference, "guid");
    if (strlen(guid) != GUID_LENGTH || unity_is_builtin(reference)) return NULL;
    while (!mote_memo_find(&self->paths, guid) && self->searched < self->folder_count) {
        walk search = {self};
        (void)snprintf(search.path, sizeof search.path, "%s", self->folders[self->searched++]);
        mote_list_folder(search.path, hear_entry, &search);
    }
    return mote_memo_find(&self->paths, guid);
}

const char *mote_unity_require(mote_importer *importer, const unity_value *reference, const char *kind,
                               const char *outcome) {
    const char *path = mote_unity_path(importer, reference);
    if (path) return path;
    mote_importer_warn(importer, unity_place(reference), "the %s with the guid %s is not found (%s); %s", kind,
                       excerpt_of(unity_text(reference, "guid")).text,
                       importer->options.read_file ? "a host's read_file cannot be asked to list a project"
                                                   : "no .meta file in the project declares it",
                       outcome);
    return NULL;
}

unity_file *mote_unity_open(mote_importer *importer, const char *path, mote_place place) {
    mote_foreign_file *source = mote_foreign_open(importer, path, place);
    unity_file *file = source ? mote_unity_read(importer, source) : NULL;
    if (!file || *file->documents.items[0]->id) return file;
    mote_importer_warn(importer, place,
                       "\"%s\" is left out (it is not text; set Unity's Asset Serialization to Force Text)",
                       excerpt_of(file_name_of(path)).text);
    return NULL;
}

const unity_value *mote_unity_settings(mote_importer *importer, const char *path, const char *section) {
    mote_foreign_file *source = mote_foreign_open(importer, mote_importer_format(importer, "%s.meta", path), NOWHERE);
    unity_file *file = source ? mote_unity_read(importer, source) : NULL;
    return file ? mote_unity_get(mote_unity_body(file, file->documents.items[0]), section) : NULL;
}
