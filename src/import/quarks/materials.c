/* Materials and textures. Files from before materials were saved have a texture and a blend in the system itself. */
#include "import/assets.h"
#include "import/quarks/quarks.h"

/* three.js's constants. */
enum { NO_BLENDING, NORMAL, ADDITIVE, SUBTRACTIVE, MULTIPLY, CUSTOM };
enum {
    ADD_EQUATION = 100,
    ZERO = 200,
    ONE,
    SRC_COLOR,
    ONE_MINUS_SRC_COLOR,
    SRC_ALPHA,
    ONE_MINUS_SRC_ALPHA,
    DST_COLOR = 208,
    ONE_MINUS_DST_COLOR
};
enum { NEAREST_FILTER = 1003 };

static void set_custom_blend(const quarks_system *system, mote_surface *surface, const mote_node *material) {
    mote_importer *importer = system->base.importer;
    double source = member_number(importer, material, "blendSrc", SRC_ALPHA),
           destination = member_number(importer, material, "blendDst", ONE_MINUS_SRC_ALPHA);
    surface->blend = destination == ONE                                                    ? "add"
                     : source == DST_COLOR || destination == SRC_COLOR                     ? "multiply"
                     : source == ONE_MINUS_DST_COLOR || destination == ONE_MINUS_SRC_COLOR ? "screen"
                                                                                           : NULL;
    surface->is_premultiplied = !surface->blend && source == ONE;
    if (member_number(importer, material, "blendEquation", ADD_EQUATION) != ADD_EQUATION)
        mote_quarks_lose(system, material, "its blendEquation is left out: Mote's blends only add");
}

static void set_blend(const quarks_system *system, mote_surface *surface, const mote_node *material) {
    mote_importer *importer = system->base.importer;
    bool is_bare = material == system->own;
    int blending = (int)member_number(importer, material, "blending", NORMAL);
    if (is_bare && !mote_member(material, "texture")) blending = ADDITIVE;
    if (blending == NO_BLENDING ||
        (blending == NORMAL && member_number(importer, material, "transparent", is_bare) == 0)) {
        surface->blend = "opaque";
    } else if (blending == SUBTRACTIVE) {
        mote_quarks_lose(system, material, "Mote has no blend that subtracts; black smoke stands in");
        EACH_AXIS(i) surface->color[i] = 0;
    } else if (blending == CUSTOM) {
        set_custom_blend(system, surface, material);
    } else {
        surface->blend = blending == ADDITIVE ? "add" : blending == MULTIPLY ? "multiply" : NULL;
    }
}

static void set_texture(mote_importer *importer, mote_surface *surface, const mote_node *texture) {
    const char *url = member_text(mote_quarks_resource(importer, texture, "image"), "url"),
               *name = member_text(texture, "name");
    bool is_embedded = strncmp(url, "data:", strlen("data:")) == 0;
    const char *path = is_embedded ? NULL : *url ? url : *name ? name : NULL;
    mote_asset asset = mote_texture_fetch(
        importer, &(mote_texture_request){path, is_embedded ? url : NULL, NULL, place_of_node(importer, texture)});
    surface->texture = asset.source;
    surface->is_nearest = member_number(importer, texture, "magFilter", 0) == NEAREST_FILTER;
    mote_numbers_of(importer, mote_member(texture, "repeat"), surface->uv_scale, 2);
    mote_numbers_of(importer, mote_member(texture, "offset"), surface->uv_offset, 2);
    /* v runs upward, and so does the image unless it says otherwise. */
    bool is_upright = member_number(importer, texture, "flipY", 1) != 0;
    double top = surface->uv_scale[1] + surface->uv_offset[1];
    surface->uv_offset[1] = is_upright ? 1 - top : top;
    if (!is_upright) surface->uv_scale[1] *= -1;
}

/* Only the lit materials of meshes have a colour that three.quarks uses. */
mote_surface mote_quarks_surface(const quarks_system *system) {
    mote_importer *importer = system->base.importer;
    const mote_node *material = mote_quarks_resource(importer, system->own, "material");
    const mote_node *texture = material ? mote_quarks_resource(importer, material, "map")
                                        : mote_quarks_resource(importer, system->own, "texture");
    mote_surface surface = PLAIN_SURFACE;
    surface.is_lit = system->mode == QUARKS_MESH &&
                     (has_type(material, "MeshStandardMaterial") || has_type(material, "MeshPhysicalMaterial"));
    unsigned color =
        (unsigned)clamp(member_number(importer, surface.is_lit ? material : NULL, "color", 0xffffff), 0, 0xffffff);
    EACH_AXIS(i) surface.color[i] = (color >> (16 - 8 * i) & 255) / 255.0;
    set_blend(system, &surface, material ? material : system->own);
    if (texture) set_texture(importer, &surface, texture);
    if (member_number(importer, material, "alphaTest", 0) > 0)
        mote_quarks_lose(system, material, "its alphaTest is left out");
    if (member_number(importer, texture, "rotation", 0) != 0)
        mote_quarks_lose(system, texture, "its texture's rotation is left out");
    if (surface.is_lit && (mote_member(material, "normalMap") || member_number(importer, material, "emissive", 0) != 0))
        mote_quarks_lose(system, material, "its normalMap and emissive are left out");
    surface.ignores_depth = member_number(importer, material, "depthTest", 1) == 0;
    surface.alpha_from_red = has_cells(&surface) && mote_member(mote_member(material, "defines"), "USE_COLOR_AS_ALPHA");
    if (member_number(importer, system->own, "softParticles", 0) != 0)
        surface.softness = member_number(importer, system->own, "softFarFade", 0);
    return surface;
}
