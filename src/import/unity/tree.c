/* The part of a hierarchy that leads to particle systems, as a scene's tree. */
#include "import/unity/project.h"
#include "import/unity/unity.h"

enum { MOST_DEPTH = 256 };

/* What a scene or a prefab holds. */
typedef struct {
    unity_documents systems, instances; /* only the instances that hold systems */
    mote_memo renderers;                /* by their GameObject's id */
    bool is_done;
} survey;

static const survey *survey_of(unity_file *file, int depth) {
    mote_importer *importer = file->importer;
    if (file->survey) return file->survey;
    survey *self = file->survey = mote_importer_take(importer, 1, sizeof *self);
    for (size_t i = 0; self && i < file->documents.count; i++) {
        unity_document *document = file->documents.items[i];
        if (document->is_stripped) continue;
        if (document->kind == UNITY_PARTICLE_SYSTEM) (void)scratch_push(importer, &self->systems, document);
        if (document->kind == UNITY_PARTICLE_RENDERER)
            mote_memo_set(importer, &self->renderers,
                          unity_text(mote_unity_body(file, document), "m_GameObject.fileID"), document);
        unity_file *source = document->kind == UNITY_PREFAB_INSTANCE ? mote_unity_source(file, document) : NULL;
        const survey *inner = source && depth <= UNITY_MOST_NESTING ? survey_of(source, depth + 1) : NULL;
        /* One that is not done lies in a circle, which is refused when it is entered. */
        if (source && (!inner || !inner->is_done || inner->systems.count || inner->instances.count))
            (void)scratch_push(importer, &self->instances, document);
    }
    if (self) self->is_done = true;
    return self;
}

static unity_object *follow(const unity_object *object, const char *key) {
    return object ? mote_unity_follow(object->placement, mote_unity_get(&object->body, key)) : NULL;
}

/* The root of a prefab hangs where its instance says. */
static unity_object *parent_of(const unity_object *transform) {
    unity_object *parent = follow(transform, "m_Father");
    for (const unity_placement *at = transform->placement; !parent && at->outer; at = at->outer)
        parent = mote_unity_follow(at->outer, mote_unity_get(at->instance->body, "m_Modification.m_TransformParent"));
    return parent;
}

static mote_affine local_frame(const unity_value *transform) {
    double rotation[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    mote_unity_vector(mote_unity_get(transform, "m_LocalRotation"), "xyzw", rotation);
    mote_unity_vector(mote_unity_get(transform, "m_LocalScale"), "xyz", scale);
    /* A scale of 0 waits for an animation. */
    if (dot3(scale, scale) == 0) scale[0] = scale[1] = scale[2] = 1;
    mote_affine frame =
        mote_affine_join(mote_affine_of_quaternion(rotation), affine_scaling(scale[0], scale[1], scale[2]));
    mote_unity_vector(mote_unity_get(transform, "m_LocalPosition"), "xyz", frame.origin);
    return frame;
}

static mote_scene_node *root_of(const unity_placement *placement) {
    while (placement->outer) placement = placement->outer;
    return placement->root;
}

static mote_scene_node *node_of(unity_object *transform, int depth) {
    mote_importer *importer = transform->placement->file->importer;
    if (transform->node) return transform->node;
    if (depth == MOST_DEPTH) {
        mote_importer_refuse(importer, unity_place(&transform->body),
                             "transforms are their own parents, or are nested deeper than the limit of %d", MOST_DEPTH);
        return NULL;
    }
    unity_object *owner = follow(transform, "m_GameObject"), *above = parent_of(transform);
    const unity_value *about = owner ? &owner->body : NULL;
    mote_scene_node *parent = above ? node_of(above, depth + 1) : root_of(transform->placement);
    mote_scene_node *node =
        mote_scene_node_create(importer, unity_text(about, "m_Name"), unity_place(&transform->body));
    if (!node || !parent) return NULL;
    node->local = local_frame(&transform->body);
    node->is_hidden = mote_unity_number(about, "m_IsActive", 1) == 0 || (owner && owner->is_removed);
    mote_scene_attach(parent, node);
    return transform->node = node;
}

mote_scene_node *mote_unity_node(unity_object *transform) {
    return transform ? node_of(transform, 0) : NULL;
}

/* A GameObject's first component is its transform. */
static mote_scene_node *node_of_component(const unity_object *component) {
    const unity_object *owner = follow(component, "m_GameObject");
    const unity_value *first = owner ? unity_first(&owner->body, "m_Component") : NULL;
    return first ? mote_unity_node(mote_unity_follow(owner->placement, first->first)) : NULL;
}

static void plant_system(unity_placement *placement, const survey *found, const unity_document *document) {
    mote_importer *importer = placement->file->importer;
    const unity_object *own = mote_unity_object(placement, document->id);
    if (!own || own->is_removed) return;
    mote_scene_node *node = node_of_component(own);
    if (!node)
        mote_importer_warn(importer, unity_place(&own->body),
                           "this ParticleSystem has no GameObject with a transform, and is left out");
    const unity_document *drawn = mote_memo_find(&found->renderers, unity_text(document->body, "m_GameObject.fileID"));
    const unity_object *renderer = drawn ? mote_unity_object(placement, drawn->id) : NULL;
    unity_parts *parts = node ? mote_importer_take(importer, 1, sizeof *parts) : NULL;
    if (!parts) return;
    *parts = (unity_parts){placement, &own->body, renderer ? &renderer->body : NULL};
    parts->is_drawn = unity_flag(parts->renderer, "m_Enabled");
    node->data = parts;
    node->is_system = true;
    node->place = unity_place(&own->body);
}

/* In a prefab, these are most likely part of the effect. A scene has many that are not. */
static void warn_of_companions(const unity_file *file, bool uses_lights) {
    enum { LIGHT = 108 };
    static const struct {
        int kind;
        const char *name;
    } companions[] = {{23, "a MeshRenderer"}, {95, "an Animator"},     {96, "a TrailRenderer"},
                      {111, "an Animation"},  {120, "a LineRenderer"}, {212, "a SpriteRenderer"},
                      {LIGHT, "a Light"}};
    for (int row = 0; has_extension(file->source->path, ".prefab") && row < COUNT_OF(companions); row++) {
        size_t i = 0;
        while (i < file->documents.count && file->documents.items[i]->kind != companions[row].kind) i++;
        if (i == file->documents.count || (uses_lights && companions[row].kind == LIGHT)) continue;
        mote_importer_warn(file->importer, (mote_place){file->source->path, file->documents.items[i]->line, 1},
                           "%s is not a particle system, and is left out", companions[row].name);
    }
}

static void plant(unity_placement *placement) {
    const survey *found = placement ? survey_of(placement->file, 0) : NULL;
    for (size_t i = 0; found && i < found->systems.count; i++) plant_system(placement, found, found->systems.items[i]);
    for (size_t i = 0; found && i < found->instances.count && !has_failed(placement->file->importer); i++)
        plant(mote_unity_enter(placement, found->instances.items[i]));
}

static void feed(mote_importer *importer, mote_scene_node *node, const unity_value *reference, const unity_value *how) {
    const unity_parts *parts = node->data;
    if (unity_refers(reference))
        mote_scene_feed(importer, node, node_of_component(mote_unity_follow(parts->placement, reference)), how);
}

/* Before Unity 5.5, each kind of sub-emitter had keys of its own, such as subEmitterDeath. */
static void link_sub_emitters(mote_importer *importer, mote_scene_node *node) {
    const unity_value *module = unity_module(node->data, "SubModule");
    for (const unity_value *item = unity_first(module, "subEmitters"); item && !has_failed(importer); item = item->next)
        feed(importer, node, mote_unity_get(item, "emitter"), item);
    for (const unity_value *member = module ? module->first : NULL; member && !has_failed(importer);
         member = member->next) {
        if (strncmp(member->key, "subEmitter", strlen("subEmitter")) == 0) feed(importer, node, member, member);
    }
}

bool mote_unity_find(mote_importer *importer) {
    unity_file *file = mote_unity_begin_project(importer) ? mote_unity_read(importer, &importer->file) : NULL;
    mote_scene_node *root = mote_scene_node_create(importer, "", NOWHERE);
    unity_placement *placement = mote_importer_take(importer, 1, sizeof *placement);
    if (!file || !root || !placement) return false;
    root->local = affine_scaling(1, 1, -1);
    *placement = (unity_placement){file, .root = root};
    plant(placement);
    bool uses_lights = false;
    for (mote_scene_node *node = root; node; node = mote_scene_after(root, node)) {
        if (!node->is_system) continue;
        link_sub_emitters(importer, node);
        uses_lights |= unity_module(node->data, "LightsModule") != NULL;
    }
    if (root->first) warn_of_companions(file, uses_lights);
    return !has_failed(importer) && mote_scene_offer_effects(importer, root);
}
