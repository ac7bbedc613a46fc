#include "import/unity/objects.h"

#include "import/unity/project.h"

#include <stdlib.h>

enum { MOST_ITEMS = 256, MOST_STEPS = 16 };

typedef struct {
    ARRAY(const unity_value *) changes;
    bool is_removed;
} overrides;

unity_file *mote_unity_source(unity_file *file, unity_document *instance) {
    const unity_value *source = unity_either(mote_unity_body(file, instance), "m_SourcePrefab", "m_ParentPrefab");
    if (!unity_refers(source)) return NULL;
    const char *path = mote_unity_require(file->importer, source, "prefab", "any particles in it are left out");
    return has_extension(path, ".prefab") ? mote_unity_open(file->importer, path, unity_place(source)) : NULL;
}

unity_placement *mote_unity_enter(unity_placement *outer, unity_document *instance) {
    mote_importer *importer = outer->file->importer;
    unity_placement *inner = mote_memo_find(&outer->inner, instance->id);
    unity_file *file = inner ? NULL : mote_unity_source(outer->file, instance);
    if (!file) return inner;
    if (outer->depth == UNITY_MOST_NESTING) {
        mote_importer_refuse(importer, unity_place(instance->body),
                             "prefabs instance each other in a circle, or deeper than the limit of %d",
                             UNITY_MOST_NESTING);
    }
    inner = mote_importer_take(importer, 1, sizeof *inner);
    if (inner) *inner = (unity_placement){file, outer, instance, .depth = outer->depth + 1};
    mote_memo_set(importer, &outer->inner, instance->id, inner);
    return inner;
}

static overrides *overrides_for(mote_importer *importer, mote_memo *all, const unity_value *target) {
    const char *id = unity_text(target, "fileID");
    overrides *own = mote_memo_find(all, id);
    if (!own) mote_memo_set(importer, all, id, own = mote_importer_take(importer, 1, sizeof *own));
    return own;
}

static const overrides *find_overrides(const unity_placement *placement, const char *id) {
    static const char *const removals[] = {"m_Modification.m_RemovedComponents", "m_Modification.m_RemovedGameObjects"};
    mote_importer *importer = placement->file->importer;
    unity_document *instance = placement->instance;
    if (instance->overrides) return mote_memo_find(instance->overrides, id);
    mote_memo *all = instance->overrides = mote_importer_take(importer, 1, sizeof *all);
    if (!all) return NULL;
    for (const unity_value *change = unity_first(instance->body, "m_Modification.m_Modifications"); change;
         change = change->next) {
        overrides *own = overrides_for(importer, all, mote_unity_get(change, "target"));
        if (own) (void)scratch_push(importer, &own->changes, change);
    }
    for (int i = 0; i < COUNT_OF(removals); i++) {
        for (const unity_value *target = unity_first(instance->body, removals[i]); target; target = target->next) {
            overrides *own = overrides_for(importer, all, target);
            if (own) own->is_removed = true;
        }
    }
    return mote_memo_find(all, id);
}

/* Gives a value its own copies of its members, and so leaves the prefab's as they were. */
static void own_members(mote_importer *importer, unity_value *value) {
    for (unity_value **link = &value->first; !value->owns_members && *link; link = &(*link)->next) {
        unity_value *copy = mote_importer_take(importer, 1, sizeof *copy);
        if (!copy) return;
        *copy = **link;
        copy->owns_members = false;
        *link = copy;
    }
    value->owns_members = true;
}

/* The link to the member with this key, or with none to the item at `index`. What is missing is added. A new item is a
 * copy of the one before it, as in Unity. */
static unity_value **link_to(mote_importer *importer, unity_value *container, const char *key, long index) {
    own_members(importer, container);
    unity_value **link = &container->first;
    unity_value model = {"", .file = container->file, .line = container->line};
    for (long i = 0; i <= MOST_ITEMS && !has_failed(importer); i++, link = &(*link)->next) {
        if (!*link) {
            *link = mote_importer_take(importer, 1, sizeof **link);
            if (!*link) break;
            **link = model;
            (*link)->key = key ? key : "";
        }
        if (key ? strcmp((*link)->key, key) == 0 : i == index) return link;
        if (!key) (*link)->owns_members = (*link)->owns_members && (*link)->next;
        if (!key) model = (unity_value){"", (*link)->text, (*link)->first, NULL, (*link)->file, (*link)->line};
    }
    return NULL;
}

/* A path is like "EmissionModule.m_Bursts.Array.data[0].time", or ends in "Array.size". */
static void apply(mote_importer *importer, unity_value *at, const unity_value *change) {
    const char *path = unity_text(change, "propertyPath");
    for (int steps = 0; *path; steps++) {
        bool is_item = strncmp(path, "Array.data[", strlen("Array.data[")) == 0,
             is_size = strcmp(path, "Array.size") == 0;
        if (is_item) path += strlen("Array.data[");
        size_t length = strcspn(path, ".");
        long index = is_size ? (long)mote_unity_number(change, "value", 0) - 1 : strtol(path, NULL, 10);
        if (is_size && index < 0) at->first = NULL;
        unity_value **link =
            steps == MOST_STEPS || (is_size && index < 0)
                ? NULL
                : link_to(importer, at, is_item || is_size ? NULL : mote_importer_copy(importer, path, length), index);
        if (link && is_size) (*link)->next = NULL;
        if (!link || is_size) return;
        at = *link;
        path += length + (path[length] == '.');
    }
    const unity_value *reference = mote_unity_get(change, "objectReference"), *given = mote_unity_get(change, "value");
    if (unity_refers(reference) || mote_unity_get(at, "fileID")) given = reference;
    if (given) *at = (unity_value){at->key, given->text, given->first, at->next, given->file, given->line};
}

/* The id that an outer file has for an object of one of its instances. */
static const char *outer_id(const unity_placement *placement, const char *id) {
    long long joined = (strtoll(id, NULL, 10) ^ strtoll(placement->instance->id, NULL, 10)) & INT64_MAX;
    return mote_importer_format(placement->file->importer, "%lld", joined);
}

static unity_object *stripped_object(unity_placement *placement, const unity_value *stub) {
    const char *id = unity_text(unity_either(stub, "m_PrefabInstance", "m_PrefabInternal"), "fileID");
    unity_document *instance = mote_memo_find(&placement->file->by_id, id);
    unity_placement *inner = instance ? mote_unity_enter(placement, instance) : NULL;
    const unity_value *source = unity_either(stub, "m_CorrespondingSourceObject", "m_PrefabParentObject");
    return inner ? mote_unity_object(inner, unity_text(source, "fileID")) : NULL;
}

/* A file has stubs only for the objects of its instances that it refers to itself. An outer file may name the others.
 */
static unity_object *unstubbed_object(unity_placement *placement, const char *id) {
    enum { MOST_TRIES = 4096 };
    const unity_documents *documents = &placement->file->documents;
    for (size_t i = 0; placement->outer && i < MIN(documents->count, MOST_TRIES); i++) {
        unity_document *instance = documents->items[i];
        unity_placement *inner = instance->kind == UNITY_PREFAB_INSTANCE ? mote_unity_enter(placement, instance) : NULL;
        unity_object *object = inner ? mote_unity_object(inner, outer_id(inner, id)) : NULL;
        if (object) return object;
    }
    return NULL;
}

unity_object *mote_unity_object(unity_placement *placement, const char *id) {
    mote_importer *importer = placement->file->importer;
    unity_object *object = mote_memo_find(&placement->objects, id);
    if (object || has_failed(importer)) return object;
    unity_document *document = mote_memo_find(&placement->file->by_id, id);
    if (!document) return unstubbed_object(placement, id);
    const unity_value *body = mote_unity_body(placement->file, document);
    if (document->is_stripped) return stripped_object(placement, body);
    object = body ? mote_importer_take(importer, 1, sizeof *object) : NULL;
    if (!object) return NULL;
    *object = (unity_object){placement, *body};
    mote_memo_set(importer, &placement->objects, document->id, object);
    for (const unity_placement *at = placement; at->outer; id = outer_id(at, id), at = at->outer) {
        const overrides *own = find_overrides(at, id);
        object->is_removed |= own && own->is_removed;
        for (size_t i = 0; own && i < own->changes.count && !has_failed(importer); i++)
            apply(importer, &object->body, own->changes.items[i]);
    }
    return object;
}

unity_object *mote_unity_follow(unity_placement *placement, const unity_value *reference) {
    if (!unity_refers(reference) || mote_unity_get(reference, "guid")) return NULL;
    while (placement->outer && placement->file != reference->file) placement = placement->outer;
    return mote_unity_object(placement, unity_text(reference, "fileID"));
}
