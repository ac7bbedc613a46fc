/* A Unity project's assets. Each is known by a guid, which the .meta file beside it declares. */
#ifndef MOTE_IMPORT_UNITY_PROJECT_H
#define MOTE_IMPORT_UNITY_PROJECT_H

#include "import/unity/documents.h"

/* Finds the project's folder. Its .meta files are read only once a guid is asked for. */
bool mote_unity_begin_project(mote_importer *importer);

/* Whether a reference names one of the assets that come with Unity. */
static inline bool unity_is_builtin(const unity_value *reference) {
    return strncmp(unity_text(reference, "guid"), "0000000000000000", 16) == 0;
}

/* The path of the asset that a reference names; NULL if no .meta file declares its guid. */
const char *mote_unity_path(mote_importer *importer, const unity_value *reference);

/* The same; but if there is none, it warns that the `kind` of asset is missing, and of what follows from that. */
const char *mote_unity_require(mote_importer *importer, const unity_value *reference, const char *kind,
                               const char *outcome);

/* A text asset. NULL, with a warning, if it cannot be read. */
unity_file *mote_unity_open(mote_importer *importer, const char *path, mote_place place);

/* The import settings in an asset's .meta file. */
const unity_value *mote_unity_settings(mote_importer *importer, const char *path, const char *section);

static inline bool has_extension(const char *path, const char *extension) {
    return path && strcmp(path + stem_length(path), extension) == 0;
}

#endif
