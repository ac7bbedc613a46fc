#include "compile/drawings.h"

#include "compile/textures.h"
#include "geometry/layouts.h"
#include "language/fields.h"
#include "language/objects.h"

/* A record has 16 bits for its cell. A cross-fade takes those that the cells leave over, up to 8. */
static float finest_cell_scale(int cells) {
    int steps = 256;
    while (steps > 1 && cells * steps > MAX_CELLS) steps /= 2;
    return 1 / (float)steps;
}

static void read_texture(compilation *c, emitter_layout *layout, drawing_plan *plan) {
    mote_material *material = &plan->made->material;
    sheet_texture read = mote_read_sheet_texture(c, layout, mote_node_member(plan->object, "texture"),
                                                 mote_node_member(plan->object, "sheet"),
                                                 plan->made->type <= DRAW_POINT ? "builtin:soft" : "builtin:square",
                                                 mote_read_choice(c, plan->object, mote_draw_fields, "premultiplied"));
    plan->texture_count = read.image_count;
    material->texture = read.texture;
    material->frames = read.frames;
    material->cell_scale = read.fades ? finest_cell_scale(read.frames * read.image_count) : 1;
}

/* The numbers of a material that a field of `draw` gives. */
static const struct {
    const char *key; /* NULL for any other member */
    size_t offset, size;
} material_members[] = {
#define MEMBER(type, member, script_name, key) {key, offsetof(mote_material, member), sizeof(member_##type)},
    MATERIAL_MEMBERS(MEMBER)
#undef MEMBER
};

/* Whether a value that may differ between particles is in fact the same for all of them. */
static bool is_shared(const setting_source *from, const field *of) {
    problem_list *problems = &from->c->problems;
    field strict[] = {*of, END_OF_FIELDS};
    strict->flags |= SHARED;
    unsigned long raised = problems->raised;
    problems->is_trial = true;
    mote_read_setting(&(setting_source){from->c, from->layout, from->object, strict}, of->name, 0);
    problems->is_trial = false;
    bool was_read = problems->raised == raised;
    problems->raised = raised;
    return was_read;
}

/* Reads one number of the material. It gets its default if the field does not apply to this type of draw, or differs
 * between particles. A field that does not apply is still checked. */
static setting read_member(const setting_source *from, const char *key, int component, const drawing_plan *draw) {
    const field *of = mote_draw_field(key, (int)draw->made->type);
    bool is_the_particles = of != mote_field_named(mote_draw_fields, key) ||
                            (draw->has_own_intensity && mote_words_equal(key, "intensity"));
    setting given = is_the_particles ? (setting){0} : mote_read_setting(from, key, component);
    if (!is_the_particles && field_applies_to(of, (int)draw->made->type)) return given;
    return mote_read_setting(&(setting_source){from->c, .table = mote_draw_fields}, key, component);
}

static void read_material_numbers(const setting_source *from, const drawing_plan *draw) {
    drawing *made = draw->made;
    material_setting varying[sizeof(mote_material) / sizeof(float)];
    size_t count = 0;
    for (int i = 0; i < COUNT_OF(material_members); i++) {
        for (size_t k = 0; material_members[i].key && k < material_members[i].size / sizeof(float); k++) {
            material_setting next = {read_member(from, material_members[i].key, (int)k, draw),
                                     material_members[i].offset + k * sizeof(float)};
            material_set(&made->material, &next, next.value.constant);
            if (next.value.varying) varying[count++] = next;
        }
    }
    material_setting *kept = mote_keep(from->c, count, sizeof *kept);
    if (!kept) return;
    made->settings = memcpy(kept, varying, count * sizeof *kept);
    made->setting_count = (int)count;
    made->material_varies = count > 0;
}

static bool has_tiled_coordinates(const mote_mesh *mesh) {
    const float slack = 1e-3F; /* for the rounding of a modelling program */
    for (int i = 0; mesh && i < 2 * mesh->vertex_count; i++) {
        if (!is_within(mesh->vertices[i / 2].uv[i % 2], -slack, 1 + slack)) return true;
    }
    return false;
}

static void read_mesh(const setting_source *from, drawing *made) {
    compilation *c = from->c;
    const mote_node *name = mote_text(c, from->object, "mesh");
    bool culls = mote_read_choice(c, from->object, mote_draw_fields, "cull");
    if (made->type != DRAW_MESH) return;
    mote_error error;
    made->material.culls_back = culls;
    made->material.mesh = mote_assets_ordered_mesh(&c->assets, name ? name->string : "builtin:cube", &error);
    if (!made->material.mesh) refuse_asset(c, name ? name : from->layout->outline->object, &error);
}

static void read_material(const setting_source *from, drawing_plan *draw) {
    compilation *c = from->c;
    const mote_node *object = from->object;
    drawing *made = draw->made;
    mote_material *material = &made->material;
    material->blend = (mote_blend)mote_read_choice(c, object, mote_draw_fields, "blend");
    material->nearest = mote_read_choice(c, object, mote_draw_fields, "filter");
    material->depth_test = mote_read_choice(c, object, mote_draw_fields, "depth_test");
    draw->has_own_intensity =
        made->type == DRAW_LIGHT || !is_shared(from, mote_field_named(mote_draw_fields, "intensity"));
    read_material_numbers(from, draw);
    read_mesh(from, made);
    material->repeats = mote_node_member(object, "wrap") ? mote_read_choice(c, object, mote_draw_fields, "wrap")
                                                         : made->is_tiled || has_tiled_coordinates(material->mesh);
}

static bool is_strip(draw_type type) {
    return type == DRAW_TRAIL || type == DRAW_RIBBON;
}

static sprite_facing read_facing(compilation *c, const mote_node *object, draw_type type) {
    const mote_node *given = mote_node_member(object, "facing");
    if (!given) return type == DRAW_MESH ? FACING_FREE : FACING_CAMERA;
    sprite_facing facing = (sprite_facing)mote_read_choice(c, object, mote_draw_fields, "facing");
    if (type == DRAW_SPRITE || type == DRAW_MESH || (is_strip(type) && facing == FACING_FREE)) return facing;
    if (is_strip(type) && facing != FACING_CAMERA)
        warn(c, given, "a %s faces \"camera\" or \"free\", so this does nothing", mote_draw_types[type].name);
    return FACING_CAMERA;
}

static void read_look(compilation *c, emitter_layout *layout, drawing_plan *draw, int index) {
    mote_material *material = &draw->made->material;
    read_texture(c, layout, draw);
    draw->shading = mote_read_shade_plan(c, layout, draw->object, index, material, draw->has_own_intensity);
    const mote_node *name = mote_text(c, draw->object, "name");
    material->name = name                                        ? mote_keep_text(c, name->string)
                     : draw->shading && draw->shading->is_needed ? layout->made->name
                                                                 : "";
    c->effect->commutes = c->effect->commutes && material->blend == MOTE_BLEND_ADD && pass_of(c) == MOTE_PASS_COLOR;
}

/* A pass holds data and not light, so it must cover what is behind it, and no intensity may scale it. */
static void prepare_for_pass(drawing *made) {
    material_setting *settings = (material_setting *)made->settings;
    if (made->material.blend != MOTE_BLEND_OPAQUE) made->material.blend = MOTE_BLEND_ALPHA;
    made->material.intensity = 1;
    for (int i = 0; i < made->setting_count; i++) {
        if (settings[i].offset == offsetof(mote_material, intensity)) settings[i].value = (setting){1};
    }
}

static void read_trail(const setting_source *from, drawing *made) {
    enum { USUAL_POINTS = 32 };
    made->length = mote_read_setting(from, "length", 0);
    int points = (int)read_constant(from, "points", 0);
    if (!points)
        points = made->length.varying ? USUAL_POINTS : (int)clamp(made->length.constant * 60 + 2.5, 4, USUAL_POINTS);
    int *samples = &from->layout->made->trail_samples;
    if (made->type == DRAW_TRAIL) *samples = MAX(*samples, points - 1);
}

static void read_drawing(compilation *c, emitter_layout *layout, const mote_node *object, drawing *made,
                         drawing_list *list) {
    static const mote_batch_kind kinds[] = {MOTE_BATCH_SPRITES, MOTE_BATCH_POINTS, MOTE_BATCH_LINES,
                                            MOTE_BATCH_MESHES,  MOTE_BATCH_STRIPS, MOTE_BATCH_STRIPS,
                                            MOTE_BATCH_SPRITES, MOTE_BATCH_SPRITES};
    if (object && !mote_check_object(c, object, "\"draw\"", mote_draw_fields, NULL)) return;
    drawing_plan *draw = &list->items[list->count];
    *made = (drawing){.type = (draw_type)mote_read_choice(c, object, mote_draw_fields, "type")};
    *draw = (drawing_plan){made, object, read_facing(c, object, made->type), 1};
    made->kind = made->type == DRAW_SPRITE && draw->facing != FACING_CAMERA ? MOTE_BATCH_QUADS : kinds[made->type];
    made->is_blade = is_strip(made->type) && draw->facing == FACING_FREE;
    made->is_tiled = is_strip(made->type) && mote_node_member(object, "tile");
    made->is_inverse_square = mote_read_choice(c, object, mote_draw_fields, "falloff");
    made->sorted = mote_read_choice(c, object, mote_draw_fields, "sort");
    const setting_source from = {c, layout, object, mote_draw_fields};
    read_material(&from, draw);
    read_trail(&from, made);
    if (made->type == DRAW_NONE) return;

    EACH_MEMBER(member, c->problems.errors ? NULL : object) {
        const field *of = mote_draw_field(member->key, (int)made->type);
        if (!of || field_applies_to(of, (int)made->type)) continue;
        mote_problem(&c->problems, MOTE_OK, member->key_start, "\"%s\" does nothing for a %s", of->name,
                     mote_draw_types[made->type].name);
    }
    if (made->type != DRAW_LIGHT) read_look(c, layout, draw, list->count);
    if (pass_of(c) != MOTE_PASS_COLOR) prepare_for_pass(made);
    list->need_heading = list->need_heading || made->type == DRAW_LINE || draw->facing == FACING_VELOCITY ||
                         pass_of(c) == MOTE_PASS_MOTION;
    list->need_rotation = list->need_rotation || made->type == DRAW_MESH || draw->facing == FACING_FREE;
    list->have_ribbon = list->have_ribbon || made->type == DRAW_RIBBON;
    list->have_blade_trail = list->have_blade_trail || (made->type == DRAW_TRAIL && made->is_blade);
    c->effect->has_lights = c->effect->has_lights || made->type == DRAW_LIGHT;
    c->effect->has_meshes = c->effect->has_meshes || made->type == DRAW_MESH;
    c->effect->sized_in_pixels = c->effect->sized_in_pixels || made->type == DRAW_POINT || made->type == DRAW_LINE;
    list->count++;
}

void mote_read_drawings(compilation *c, emitter_layout *layout, drawing_list *list) {
    const mote_node *given = mote_node_member(layout->outline->object, "draw");
    bool is_list = given && given->type == MOTE_NODE_LIST;
    if (is_list && !mote_expect_list(c, given, MAX_LIST, "draw")) return;
    drawing *drawings = mote_keep(c, is_list ? (size_t)given->count : 1, sizeof *drawings);
    if (!drawings) return;
    if (!is_list) read_drawing(c, layout, given, drawings, list);
    EACH_MEMBER(object, is_list ? given : NULL) read_drawing(c, layout, object, drawings + list->count, list);
    layout->made->drawings = drawings;
    layout->made->drawing_count = list->count;
}
