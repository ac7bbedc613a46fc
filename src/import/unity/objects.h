/* The objects of a scene or a prefab, with the prefabs that it instances put in their places and overridden.
 * An object is made only when something refers to it. */
#ifndef MOTE_IMPORT_UNITY_OBJECTS_H
#define MOTE_IMPORT_UNITY_OBJECTS_H

#include "import/engine/scene.h"
#include "import/unity/documents.h"

enum { UNITY_MOST_NESTING = 32 };

/* One use of a file: the imported one, or one instance of a prefab. */
typedef struct unity_placement {
    unity_file *file;
    struct unity_placement *outer;
    unity_document *instance; /* in the outer file */
    mote_memo objects, inner;
    mote_scene_node *root; /* of the whole tree; only the outermost has it */
    int depth;
} unity_placement;

typedef struct {
    unity_placement *placement;
    unity_value body;
    bool is_removed;
    mote_scene_node *node; /* of a transform */
} unity_object;

/* These give NULL where there is no such thing, or it cannot be read. */

/* The prefab that an instance is of. A model is not read. */
unity_file *mote_unity_source(unity_file *file, unity_document *instance);

unity_placement *mote_unity_enter(unity_placement *outer, unity_document *instance);
unity_object *mote_unity_object(unity_placement *placement, const char *id);

/* What a reference among the values of a placement's objects names, unless it is an asset. */
unity_object *mote_unity_follow(unity_placement *placement, const unity_value *reference);

#endif
