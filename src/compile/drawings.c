/* An emitter's `draw`, as far as it does not depend on a particle: kinds, materials, textures and meshes. */
#include "compile/compile.h"

static const mote_image *read_image(builder *b, const mote_node *name, const char *fallback) {
    if (name && !mote_expect(b, name, MOTE_NODE_STRING, "texture")) return NULL;
    mote_error error;
    const mote_image *image = mote_assets_image(&b->assets, name ? name->string : fallback, &error);
    if (!image) refuse_asset(b, name ? name : b->outline->object, &error);
    return image;
}

/* A record has 16 bits for its cell. A cross-fade takes those that the cells leave over, up to 8. */
static float finest_cell_scale(int cells) {
    int steps = 256;
    while (steps > 1 && cells * steps > MAX_CELLS) steps /= 2;
    return 1 / (float)steps;
}

static void read_texture(builder *b, draw_plan *plan, drawing *made) {
    const mote_node *given = mote_node_member(plan->object, "texture"),
                    *sheet = mote_node_member(plan->object, "sheet");
    mote_check_object(b, sheet, "\"sheet\"", mote_sheet_fields, NULL);
    int columns = (int)mote_read_constant(b, sheet, mote_sheet_fields, "columns", 0);
    int rows = (int)mote_read_constant(b, sheet, mote_sheet_fields, "rows", 0);
    int frames = (int)mote_read_constant(b, sheet, mote_sheet_fields, "frames", 0);
    if (frames > columns * rows)
        refuse(b, sheet, "\"frames\" is %d, and the sheet has only %d cells", frames, columns * rows);
    if (frames < 1 || frames > columns * rows) frames = MAX(columns * rows, 1);
    made->material.frames = frames;
    made->material.cell_scale = 1;

    const mote_image *images[MAX_LIST];
    bool is_list = given && given->type == MOTE_NODE_LIST, whole = true;
    if (is_list && !given->count) refuse(b, given, "a list of textures needs at least one");
    if (is_list && (!given->count || !mote_expect_list(b, given, MAX_LIST, "texture"))) return;
    const mote_node *name = is_list ? given->first : given;
    plan->texture_count = is_list ? given->count : 1;
    for (int i = 0; i < plan->texture_count; i++, name = name ? name->next : NULL) {
        images[i] = read_image(b, name, made->type <= DRAW_POINT ? "builtin:soft" : "builtin:square");
        whole = whole && images[i];
    }
    bool fades = mote_read_choice(b, sheet, mote_sheet_fields, "blend");
    if (!whole || b->problems.errors) return;
    mote_error error;
    made->material.texture =
        mote_assets_texture(&b->assets, images, plan->texture_count, columns, rows, frames, &error);
    if (!made->material.texture) {
        refuse_asset(b, sheet ? sheet : given ? given : b->outline->object, &error);
    } else if (fades && frames > 1) {
        made->material.cell_scale = finest_cell_scale(frames * plan->texture_count);
    }
}

static void read_material(builder *b, const mote_node *object, drawing *made) {
    static const char *const names[MATERIAL_SETTINGS] = {"intensity",   "softness",         "pivot", "pivot",
                                                         "attenuation", "reference_height", "width", "shading"};
    mote_material *material = &made->material;
    material->blend = (mote_blend)mote_read_choice(b, object, mote_draw_fields, "blend");
    material->nearest = mote_read_choice(b, object, mote_draw_fields, "filter");
    material->depth_test = mote_read_choice(b, object, mote_draw_fields, "depth_test");
    double values[MATERIAL_SETTINGS];
    for (int i = 0; i < MATERIAL_SETTINGS; i++) {
        const field *of = mote_field_named(mote_draw_fields, names[i]);
        made->settings[i] = mote_read_setting(b, object, of, i == MATERIAL_PIVOT_Y);
        if (of->draw_types && !(of->draw_types >> made->type & 1))
            made->settings[i] = mote_read_setting(b, NULL, of, 0);
        made->material_varies = made->material_varies || made->settings[i].varying;
        values[i] = made->settings[i].constant;
    }
    mote_material_fill(material, values);

    const mote_node *mesh = mote_text(b, object, "mesh");
    mote_error error;
    if (made->type != DRAW_MESH) return;
    material->mesh = mote_assets_ordered_mesh(&b->assets, mesh ? mesh->string : "builtin:cube", &error);
    if (!material->mesh) refuse_asset(b, mesh ? mesh : object, &error);
}

static void read_trail(builder *b, const mote_node *object, drawing *made) {
    enum { USUAL_POINTS = 32 };
    made->length = mote_read_setting(b, object, mote_field_named(mote_draw_fields, "length"), 0);
    int points = (int)mote_read_constant(b, object, mote_draw_fields, "points", 0);
    if (!points)
        points = made->length.varying ? USUAL_POINTS : (int)clamp(made->length.constant * 60 + 2.5, 4, USUAL_POINTS);
    int *samples = &b->outline->made->trail_samples;
    if (made->type == DRAW_TRAIL) *samples = MAX(*samples, points - 1);
}

static void read_drawing(builder *b, const mote_node *object, emitter_plan *plan) {
    static const mote_batch_kind kinds[] = {MOTE_BATCH_SPRITES, MOTE_BATCH_POINTS, MOTE_BATCH_LINES,  MOTE_BATCH_MESHES,
                                            MOTE_BATCH_STRIPS,  MOTE_BATCH_STRIPS, MOTE_BATCH_SPRITES};
    if (object && !mote_check_object(b, object, "\"draw\"", mote_draw_fields, NULL)) return;
    int *count = &b->outline->made->drawing_count;
    drawing *made = &plan->drawings[*count];
    draw_plan *draw = &plan->draws[*count];
    *made = (drawing){.type = (draw_type)mote_read_choice(b, object, mote_draw_fields, "type")};
    *draw = (draw_plan){object, (sprite_facing)mote_read_choice(b, object, mote_draw_fields, "facing"), 1};
    if (made->type != DRAW_SPRITE) draw->facing = FACING_CAMERA;
    made->kind = draw->facing == FACING_CAMERA ? kinds[made->type] : MOTE_BATCH_QUADS;
    made->sorted = mote_read_choice(b, object, mote_draw_fields, "sort");
    read_material(b, object, made);
    read_trail(b, object, made);
    if (made->type == DRAW_NONE) return;

    EACH_MEMBER(member, b->problems.errors ? NULL : object) {
        const field *of = mote_field_named(mote_draw_fields, member->key);
        if (!of || !of->draw_types || (of->draw_types >> made->type & 1)) continue;
        mote_problem(&b->problems, MOTE_OK, member->key_start, "\"%s\" does nothing for a %s", of->name,
                     mote_draw_types[made->type].name);
    }
    read_texture(b, draw, made);
    plan->draws_heading = plan->draws_heading || made->type == DRAW_LINE || draw->facing == FACING_VELOCITY;
    plan->draws_rotation = plan->draws_rotation || made->type == DRAW_MESH || draw->facing == FACING_FREE;
    plan->draws_ribbon = plan->draws_ribbon || made->type == DRAW_RIBBON;
    b->effect->commutes = b->effect->commutes && made->material.blend == MOTE_BLEND_ADD;
    b->effect->sized_in_pixels = b->effect->sized_in_pixels || made->type == DRAW_POINT || made->type == DRAW_LINE;
    ++*count;
}

void mote_read_drawings(builder *b, emitter_plan *plan) {
    const mote_node *given = mote_node_member(b->outline->object, "draw");
    bool is_list = given && given->type == MOTE_NODE_LIST;
    plan->draws_heading = plan->draws_rotation = plan->draws_ribbon = false;
    if (is_list && !mote_expect_list(b, given, MAX_LIST, "draw")) return;
    b->outline->made->drawings = plan->drawings =
        mote_graph_take(&b->graph, is_list ? (size_t)given->count : 1, sizeof(drawing));
    if (!plan->drawings) return;
    if (!is_list) read_drawing(b, given, plan);
    EACH_MEMBER(object, is_list ? given : NULL) read_drawing(b, object, plan);
}
