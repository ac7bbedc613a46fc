#include "import/engine/surface.h"

#include "import/gradients.h"

static mote_json *shading_of(mote_importer *importer, const mote_surface *surface, bool glows, double intensity) {
    const double *scale = surface->uv_scale, *offset = surface->uv_offset, *glow = surface->glow;
    mote_json *modules = mote_json_of(importer, "[]");
    if (surface->texture && (scale[0] != 1 || scale[1] != 1 || offset[0] != 0 || offset[1] != 0)) {
        mote_json_add(importer, modules, "{type: 'uv', scale: [%g, %g], offset: [%g, %g]}", scale[0], scale[1],
                      offset[0], offset[1]);
    }
    if (!glows) return modules;
    /* The intensity multiplies what shading gives. */
    mote_add_code(importer, modules,
                  mote_formula_of(importer, "color += [%g, %g, %g]%s;", mote_tidy(glow[0] / intensity, 1),
                                  mote_tidy(glow[1] / intensity, 1), mote_tidy(glow[2] / intensity, 1),
                                  surface->glow_map ? " * sample(glow, uv)" : ""));
    return modules;
}

mote_json *mote_surface_json(mote_importer *importer, const mote_surface *surface, const char *type,
                             double brightness) {
    const double *color = surface->color, *glow = surface->glow;
    double own = fmax(1, fmax(color[0], fmax(color[1], color[2]))), intensity = mote_tidy(own * brightness, own);
    bool is_mesh = strcmp(type, "mesh") == 0, is_card = strcmp(type, "sprite") == 0 || strcmp(type, "point") == 0;
    bool is_opaque = surface->blend && strcmp(surface->blend, "opaque") == 0, glows = glow[0] + glow[1] + glow[2] > 0;

    const mote_json *texture = surface->texture ? surface->texture : mote_json_of(importer, "'builtin:square'");
    if (texture && strcmp(texture->text, is_card ? "builtin:soft" : "builtin:square") == 0) texture = NULL;
    mote_json *keys = mote_json_of(importer, "{texture: %v, blend: %s, color: %v}", texture, surface->blend,
                                   mote_unless_white(mote_color_json(importer, color, own)));
    if (!is_opaque && fabs(color[3] - 1) > 0.005)
        mote_json_add(importer, keys, "opacity: %g", mote_tidy(fmax(color[3], 0), 1));
    if (intensity > 1.005) mote_json_add(importer, keys, "intensity: %g", intensity);
    if (!is_opaque && surface->softness > 0) mote_json_add(importer, keys, "softness: %g", surface->softness);
    if (is_mesh && !surface->is_lit) mote_json_add(importer, keys, "shading: 0");
    if (surface->ignores_depth) mote_json_add(importer, keys, "depth_test: false");
    bool tiles = fabs(surface->uv_scale[0]) > 1 || fabs(surface->uv_scale[1]) > 1;
    mote_json_add(importer, keys, "premultiplied: %b, filter: %s, wrap: %s, maps: {glow: %v}, shade: %v",
                  surface->is_premultiplied, surface->is_nearest ? "nearest" : NULL, tiles ? "repeat" : NULL,
                  glows ? surface->glow_map : NULL, shading_of(importer, surface, glows, intensity));
    return keys;
}
