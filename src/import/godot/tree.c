/* A scene's nodes as a tree, with the scenes that it instances put in their places. */
#include "import/godot/godot.h"

enum { MOST_NESTING = 32 };

typedef struct {
    mote_importer *importer;
    mote_memo children; /* by parent and name */
} planter;

static const char *child_key(const planter *self, const mote_scene_node *parent, const char *name, size_t length) {
    return mote_importer_format(self->importer, "%zx/%.*s", (size_t)(uintptr_t)parent, (int)length, name);
}

/* NULL if the path leads nowhere. */
static mote_scene_node *follow(const planter *self, mote_scene_node *node, const char *path) {
    while (node && *path) {
        size_t length = strcspn(path, "/");
        if (length == 2 && strncmp(path, "..", 2) == 0) {
            node = node->parent;
        } else if (length != 1 || *path != '.') {
            node = mote_memo_find(&self->children, child_key(self, node, path, length));
        }
        path += length + (path[length] == '/');
    }
    return node;
}

/* Lays a section's values over those that the node has from an instanced scene. */
static void override(const planter *self, mote_scene_node *node, const godot_section *section) {
    if (!node->data) {
        node->data = (void *)section;
        return;
    }
    godot_section *layer = mote_importer_take(self->importer, 1, sizeof *layer);
    if (!layer) return;
    *layer = *section;
    layer->base = node->data;
    if (!*layer->type) layer->type = layer->base->type;
    node->data = layer;
}

static void plant_scene(planter *self, godot_file *file, mote_scene_node *root, int depth);

static void plant_node(planter *self, mote_scene_node *node, const godot_section *section, int depth) {
    godot_file *instanced = mote_godot_open(mote_godot_reference(mote_godot_attribute(section, "instance")));
    if (instanced && (instanced->is_being_placed || depth == MOST_NESTING)) {
        mote_importer_refuse(self->importer, section->place,
                             "scenes instance each other in a circle, or deeper than the limit of %d", MOST_NESTING);
    } else if (instanced) {
        plant_scene(self, instanced, node, depth + 1);
    }
    override(self, node, section);
}

static void plant_scene(planter *self, godot_file *file, mote_scene_node *root, int depth) {
    file->is_being_placed = true;
    for (size_t i = 0; i < file->nodes.count && !has_failed(self->importer); i++) {
        const godot_section *section = file->nodes.items[i];
        const char *name = mote_godot_string(mote_godot_attribute(section, "name"));
        if (i == 0) {
            if (!*root->name) root->name = name;
            plant_node(self, root, section, depth);
            continue;
        }
        /* A parent that is missing lies in a model, which is not read. */
        mote_scene_node *parent = follow(self, root, mote_godot_string(mote_godot_attribute(section, "parent")));
        if (!parent) parent = root;
        const char *key = child_key(self, parent, name, strlen(name));
        mote_scene_node *node = mote_memo_find(&self->children, key);
        if (!node) {
            node = mote_scene_node_create(self->importer, name, section->place);
            if (!node) break;
            mote_scene_attach(parent, node);
            mote_memo_set(self->importer, &self->children, key, node);
        }
        plant_node(self, node, section, depth);
    }
    file->is_being_placed = false;
}

static bool is_type(const godot_section *section, const char *ending) {
    size_t length = strlen(section->type);
    return length >= strlen(ending) && strcmp(section->type + length - strlen(ending), ending) == 0;
}

/* In 2D, y points down. Flipping it on both sides of each transform lets 2D and 3D nodes share one tree. */
static mote_affine transform_of(const godot_section *section) {
    mote_affine frame = AFFINE_IDENTITY;
    if (is_type(section, "2D")) {
        double scale[2] = {1, 1};
        mote_godot_vector(section, "scale", scale, 2);
        frame = mote_affine_join(mote_affine_turning(2, -mote_godot_number(section, "rotation", 0) * 180 / PI),
                                 affine_scaling(scale[0], scale[1], (fabs(scale[0]) + fabs(scale[1])) / 2));
        mote_godot_vector(section, "position", frame.origin, 2);
        frame.origin[1] = -frame.origin[1];
        return frame;
    }
    size_t count;
    const double *rows = mote_godot_numbers(mote_godot_value(section, "transform"), &count);
    for (int i = 0; count == 12 && i < 3; i++) {
        EACH_AXIS(axis) frame.axes[axis][i] = rows[3 * i + axis];
        frame.origin[i] = rows[9 + i];
    }
    return frame;
}

static void describe_nodes(const planter *self, mote_scene_node *root) {
    for (mote_scene_node *node = root; node; node = mote_scene_after(root, node)) {
        const godot_section *section = node->data;
        if (!section) continue;
        node->local = transform_of(section);
        node->is_system = is_type(section, "PUParticles3D") || is_type(section, "PUParticles2D");
        node->is_hidden = mote_godot_number(section, "visible", 1) == 0;
        if (node->is_system) node->place = section->place;
    }
    for (mote_scene_node *node = root; node; node = mote_scene_after(root, node)) {
        const char *path = node->is_system ? mote_godot_string(mote_godot_value(node->data, "sub_emitter")) : "";
        const godot_section *process = *path ? mote_godot_resource(node->data, "process_material") : NULL;
        if (godot_flag(process, "sub_emitter_mode"))
            mote_scene_feed(self->importer, node, follow(self, node, path), process);
    }
}

/* A material alone is given the node that it lacks. */
static void plant_material(mote_importer *importer, godot_file *file, mote_scene_node *root) {
    static const char scene[] = "[gd_scene]\n[sub_resource type=\"StandardMaterial3D\" id=\"paint\"]\n"
                                "transparency = 1\nvertex_color_use_as_albedo = true\n"
                                "billboard_mode = 3\nbillboard_keep_scale = true\n"
                                "[sub_resource type=\"QuadMesh\" id=\"card\"]\n"
                                "material = SubResource(\"paint\")\nsize = Vector2(0.1, 0.1)\n"
                                "[node name=\"particles\" type=\"GPUParticles3D\"]\n"
                                "amount = 100\nprocess_material = SubResource(\"given\")\n"
                                "draw_pass_1 = SubResource(\"card\")\n";
    if (!godot_is(file->resource, "ParticleProcessMaterial")) {
        mote_importer_refuse(importer, NOWHERE, "it is a %s, not a scene or a ParticleProcessMaterial",
                             excerpt_of(file->resource->type).text);
    }
    mote_importer_warn(importer, NOWHERE, "a material has no amount, lifetime or look; import its scene for those");
    mote_foreign_file *source = mote_importer_take(importer, 1, sizeof *source);
    if (source) *source = (mote_foreign_file){file->source->path, .text = scene, .size = sizeof scene - 1};
    godot_file *holder = source ? mote_godot_parse(importer, source) : NULL;
    if (!holder) return;
    mote_memo_set(importer, &holder->internal, "given", file->resource);
    if (godot_flag(file->resource, "particle_flag_disable_z")) holder->nodes.items[0]->type = "GPUParticles2D";
    plant_scene(&(planter){importer}, holder, root, 0);
}

bool mote_godot_find(mote_importer *importer) {
    mote_find_project(importer, "project.godot");
    godot_file *file = mote_godot_parse(importer, &importer->file);
    mote_scene_node *holder = mote_scene_node_create(importer, "", NOWHERE);
    mote_scene_node *root = mote_scene_node_create(importer, "", NOWHERE);
    if (!file || !holder || !root) return false;
    mote_scene_attach(holder, root);
    planter self = {importer};
    if (file->resource) {
        plant_material(importer, file, root);
    } else {
        plant_scene(&self, file, root, 0);
    }
    describe_nodes(&self, root);
    return !has_failed(importer) && mote_scene_offer_effects(importer, holder);
}
