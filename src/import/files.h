/* The files that an import reads: the foreign file itself, and those that it names. No other code here opens one. */
#ifndef MOTE_IMPORT_FILES_H
#define MOTE_IMPORT_FILES_H

#include "base/asset_root.h"
#include "import/importer.h"

/* Sets the file's text from its bytes. */
bool mote_foreign_decode(mote_importer *importer, mote_foreign_file *file);

/* The line and column of an offset into a file's text, in constant time. */
mote_place mote_foreign_place(mote_importer *importer, mote_foreign_file *file, size_t offset);

static inline mote_place place_at(mote_importer *importer, size_t offset) {
    return mote_foreign_place(importer, &importer->file, offset);
}

/* The foreign file as JSON5; NULL if it is not. */
const mote_node *mote_importer_json(mote_importer *importer);

/* Makes the nearest folder at or above the file's that holds `marker` the project's. Returns whether there is one. */
bool mote_find_project(mote_importer *importer, const char *marker);

/* Where paths start from, and what they must stay under. `attempt` counts from 0; false when there are no more. */
bool mote_search_folder(mote_importer *importer, int attempt, mote_asset_root *where);

/* Whether `path` leads to a file under one of the roots, and where. It starts from the project's folder. With no
 * project, nobody knows what folder it was meant from, so a/b/c.png, b/c.png and c.png are all tried from the file's.
 */
bool mote_foreign_find(mote_importer *importer, const char *path, mote_location *location);

/* Reads a file that was found into `bytes`, for the caller to free. A failure is told in `problem` alone, since the
 * import can go on without the file; but running out of memory ends it. */
bool mote_foreign_read(mote_importer *importer, const char *real_path, mote_bytes *bytes, mote_error *problem);

/* Finds and reads another of the project's documents, once. NULL, with a warning at `place`, if it cannot. */
mote_foreign_file *mote_foreign_open(mote_importer *importer, const char *path, mote_place place);

#endif
