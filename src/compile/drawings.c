#include "compile/drawings.h"

#include "geometry/layouts.h"
#include "language/fields.h"
#include "language/objects.h"

static const mote_image *read_image(compilation *c, const mote_node *name, const char *fallback,
                                    const mote_node *owner) {
    if (name && !mote_expect(c, name, MOTE_NODE_STRING, "texture")) return NULL;
    mote_error error;
    const mote_image *image = mote_assets_image(&c->assets, name ? name->string : fallback, &error);
    if (!image) refuse_asset(c, name ? name : owner, &error);
    return image;
}

/* A record has 16 bits for its cell. A cross-fade takes those that the cells leave over, up to 8. */
static float finest_cell_scale(int cells) {
    int steps = 256;
    while (steps > 1 && cells * steps > MAX_CELLS) steps /= 2;
    return 1 / (float)steps;
}

static void read_texture(compilation *c, emitter_layout *layout, drawing_plan *plan) {
    drawing *made = plan->made;
    const mote_node *given = mote_node_member(plan->object, "texture"),
                    *sheet = mote_node_member(plan->object, "sheet");
    mote_check_object(c, sheet, "\"sheet\"", mote_sheet_fields, NULL);
    const setting_source from = {c, layout, sheet, mote_sheet_fields};
    int columns = (int)read_constant(&from, "columns", 0);
    int rows = (int)read_constant(&from, "rows", 0);
    int frames = (int)read_constant(&from, "frames", 0);
    if (frames > columns * rows)
        refuse(c, sheet, "\"frames\" is %d, and the sheet has only %d cells", frames, columns * rows);
    if (frames < 1 || frames > columns * rows) frames = MAX(columns * rows, 1);
    made->material.frames = frames;
    made->material.cell_scale = 1;

    const mote_image *images[MAX_LIST];
    bool is_list = given && given->type == MOTE_NODE_LIST, whole = true;
    if (is_list && !given->count) refuse(c, given, "a list of textures needs at least one");
    if (is_list && (!given->count || !mote_expect_list(c, given, MAX_LIST, "texture"))) return;
    const mote_node *name = is_list ? given->first : given;
    plan->texture_count = is_list ? given->count : 1;
    for (int i = 0; i < plan->texture_count; i++, name = name ? name->next : NULL) {
        images[i] =
            read_image(c, name, made->type <= DRAW_POINT ? "builtin:soft" : "builtin:square", layout->outline->object);
        whole = whole && images[i];
    }
    bool fades = mote_read_choice(c, sheet, mote_sheet_fields, "blend");
    if (!whole || c->problems.errors) return;
    mote_error error;
    made->material.texture =
        mote_assets_texture(&c->assets, images, plan->texture_count, columns, rows, frames, &error);
    if (!made->material.texture) {
        refuse_asset(c, sheet ? sheet : given ? given : layout->outline->object, &error);
    } else if (fades && frames > 1) {
        made->material.cell_scale = finest_cell_scale(frames * plan->texture_count);
    }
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

static bool applies_to(const field *of, draw_type type) {
    return !of->draw_types || (of->draw_types >> type & 1);
}

/* A field that means nothing to the type is checked, and then takes its default. */
static setting read_member(const setting_source *from, const char *key, int component, draw_type type) {
    setting given = mote_read_setting(from, key, component);
    if (applies_to(mote_field_named(mote_draw_fields, key), type)) return given;
    return mote_read_setting(&(setting_source){from->c, .table = mote_draw_fields}, key, component);
}

static void read_material_numbers(const setting_source *from, drawing *made) {
    material_setting varying[sizeof(mote_material) / sizeof(float)];
    size_t count = 0;
    for (int i = 0; i < COUNT_OF(material_members); i++) {
        for (size_t k = 0; material_members[i].key && k < material_members[i].size / sizeof(float); k++) {
            material_setting next = {read_member(from, material_members[i].key, (int)k, made->type),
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

static void read_material(const setting_source *from, drawing *made) {
    compilation *c = from->c;
    const mote_node *object = from->object;
    mote_material *material = &made->material;
    material->blend = (mote_blend)mote_read_choice(c, object, mote_draw_fields, "blend");
    material->nearest = mote_read_choice(c, object, mote_draw_fields, "filter");
    material->depth_test = mote_read_choice(c, object, mote_draw_fields, "depth_test");
    material->name = "";
    read_material_numbers(from, made);

    const mote_node *mesh = mote_text(c, object, "mesh");
    mote_error error;
    if (made->type != DRAW_MESH) return;
    material->mesh = mote_assets_ordered_mesh(&c->assets, mesh ? mesh->string : "builtin:cube", &error);
    if (!material->mesh) refuse_asset(c, mesh ? mesh : object ? object : from->layout->outline->object, &error);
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
    static const mote_batch_kind kinds[] = {MOTE_BATCH_SPRITES, MOTE_BATCH_POINTS, MOTE_BATCH_LINES,  MOTE_BATCH_MESHES,
                                            MOTE_BATCH_STRIPS,  MOTE_BATCH_STRIPS, MOTE_BATCH_SPRITES};
    if (object && !mote_check_object(c, object, "\"draw\"", mote_draw_fields, NULL)) return;
    drawing_plan *draw = &list->items[list->count];
    *made = (drawing){.type = (draw_type)mote_read_choice(c, object, mote_draw_fields, "type")};
    *draw = (drawing_plan){made, object, (sprite_facing)mote_read_choice(c, object, mote_draw_fields, "facing"), 1};
    if (made->type != DRAW_SPRITE) draw->facing = FACING_CAMERA;
    made->kind = draw->facing == FACING_CAMERA ? kinds[made->type] : MOTE_BATCH_QUADS;
    made->sorted = mote_read_choice(c, object, mote_draw_fields, "sort");
    const setting_source from = {c, layout, object, mote_draw_fields};
    read_material(&from, made);
    read_trail(&from, made);
    if (made->type == DRAW_NONE) return;

    EACH_MEMBER(member, c->problems.errors ? NULL : object) {
        const field *of = mote_field_named(mote_draw_fields, member->key);
        if (!of || applies_to(of, made->type)) continue;
        mote_problem(&c->problems, MOTE_OK, member->key_start, "\"%s\" does nothing for a %s", of->name,
                     mote_draw_types[made->type].name);
    }
    read_texture(c, layout, draw);
    list->need_heading = list->need_heading || made->type == DRAW_LINE || draw->facing == FACING_VELOCITY;
    list->need_rotation = list->need_rotation || made->type == DRAW_MESH || draw->facing == FACING_FREE;
    list->have_ribbon = list->have_ribbon || made->type == DRAW_RIBBON;
    c->effect->commutes = c->effect->commutes && made->material.blend == MOTE_BLEND_ADD;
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
