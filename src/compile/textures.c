#include "compile/textures.h"

#include "compile/tables.h"
#include "language/fields.h"
#include "language/objects.h"

static const mote_image *read_image(compilation *c, const mote_node *name, const char *fallback,
                                    const mote_node *owner) {
    if (name && !mote_expect(c, name, MOTE_NODE_STRING, "texture")) return NULL;
    return mote_load_image(c, name ? name->string : fallback, (name ? name : owner)->start);
}

sheet_texture mote_read_sheet_texture(compilation *c, emitter_layout *layout, const mote_node *given,
                                      const mote_node *sheet, const char *fallback, bool as_stored) {
    const mote_node *owner = layout->outline->object;
    mote_check_object(c, sheet, "\"sheet\"", mote_sheet_fields, NULL);
    const setting_source from = {c, layout, sheet, mote_sheet_fields};
    int columns = (int)read_constant(&from, "columns", 0);
    int rows = (int)read_constant(&from, "rows", 0);
    sheet_texture made = {.frames = (int)read_constant(&from, "frames", 0), .image_count = 1};
    if (made.frames > columns * rows)
        refuse(c, sheet, "\"frames\" is %d, and the sheet has only %d cells", made.frames, columns * rows);
    if (made.frames < 1 || made.frames > columns * rows) made.frames = MAX(columns * rows, 1);
    made.fades = mote_read_choice(c, sheet, mote_sheet_fields, "blend") && made.frames > 1;

    const mote_image *images[MAX_LIST];
    bool is_list = given && given->type == MOTE_NODE_LIST, whole = true;
    if (is_list && !given->count) refuse(c, given, "a list of textures needs at least one");
    if (is_list && (!given->count || !mote_expect_list(c, given, MAX_LIST, "texture"))) return made;
    if (is_list) made.image_count = given->count;
    const mote_node *name = is_list ? given->first : given;
    for (int i = 0; i < made.image_count; i++, name = name ? name->next : NULL) {
        images[i] = read_image(c, name, fallback, owner);
        whole = whole && images[i];
    }
    if (!whole || c->problems.errors) return made;
    mote_error error;
    made.texture = mote_assets_texture(&c->assets, images, made.image_count, columns, rows, made.frames, &error);
    if (made.texture && as_stored) made.texture = mote_assets_as_stored(&c->assets, made.texture, &error);
    if (!made.texture) refuse_asset(c, sheet ? sheet : given ? given : owner, &error);
    return made;
}
