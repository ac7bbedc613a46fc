/* Unity's text files: YAML documents, each one object. A document is only marked off when its file is read, and goes
 * through libyaml when it is asked for, since most of a scene has nothing to do with particles. */
#ifndef MOTE_IMPORT_UNITY_DOCUMENTS_H
#define MOTE_IMPORT_UNITY_DOCUMENTS_H

#include "import/files.h"

typedef struct unity_file unity_file;

/* NULL is a value that is absent, and has no members. */
typedef struct unity_value {
    const char *key;  /* empty in a list */
    const char *text; /* NULL for a list or a map */
    struct unity_value *first, *next;
    unity_file *file;
    int line;
    bool owns_members; /* no other value shares them, so an override may change them */
} unity_value;

enum { UNITY_MATERIAL = 21, UNITY_PARTICLE_SYSTEM = 198, UNITY_PARTICLE_RENDERER = 199, UNITY_PREFAB_INSTANCE = 1001 };

typedef struct {
    int kind; /* Unity's number for its class */
    const char *id;
    bool is_stripped; /* it only stands for an object of an instanced prefab */
    size_t start, end;
    int line;
    unity_value *body;
    mote_memo *overrides; /* of a prefab instance, by their target */
} unity_document;

typedef ARRAY(unity_document *) unity_documents;

struct unity_file {
    mote_importer *importer;
    mote_foreign_file *source;
    unity_documents documents;
    mote_memo by_id;
    void *survey; /* whatever the reader of its kind of file has found in it */
};

/* Once for each file. NULL on failure. */
unity_file *mote_unity_read(mote_importer *importer, mote_foreign_file *source);

/* The map of an object's properties; of a .meta file, the map of the whole. NULL on failure. */
unity_value *mote_unity_body(unity_file *file, unity_document *document);

/* A path is keys joined by dots. */
unity_value *mote_unity_get(const unity_value *map, const char *path);

/* A value that is no number is refused. The result is within LARGEST_NUMBER, which also stands for Infinity. */
double mote_unity_number(const unity_value *map, const char *path, double usual);

/* Sets the numbers that a map such as {x: 1, y: 2} has, one for each letter. */
void mote_unity_vector(const unity_value *map, const char *letters, double *out);

static inline const char *unity_text(const unity_value *map, const char *path) {
    const unity_value *value = mote_unity_get(map, path);
    return value && value->text ? value->text : "";
}

static inline bool unity_flag(const unity_value *map, const char *path) {
    return mote_unity_number(map, path, 0) != 0;
}

static inline int unity_choice(const unity_value *map, const char *path, int usual) {
    return (int)mote_unity_number(map, path, usual);
}

/* Unity has renamed many keys. */
static inline unity_value *unity_either(const unity_value *map, const char *path, const char *older) {
    unity_value *value = mote_unity_get(map, path);
    return value ? value : mote_unity_get(map, older);
}

static inline const unity_value *unity_first(const unity_value *map, const char *path) {
    const unity_value *list = mote_unity_get(map, path);
    return list ? list->first : NULL;
}

/* Whether a reference, such as {fileID: 0}, names anything. */
static inline bool unity_refers(const unity_value *reference) {
    const char *id = unity_text(reference, "fileID");
    return *id && strcmp(id, "0") != 0;
}

static inline mote_place unity_place(const unity_value *value) {
    return value ? (mote_place){value->file->source->path, value->line, 1} : NOWHERE;
}

#endif
