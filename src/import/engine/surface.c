#include "import/engine/surface.h"

#include "import/gradients.h"

static void add_flips(mote_importer *importer, mote_json *modules, const double flip[2]) {
    mote_json *scale[2], *offset[2];
    for (int i = 0; i < 2; i++) {
        bool is_random = flip[i] > 0 && flip[i] < 1;
        offset[i] = is_random ? mote_formula_of(importer, "random(%d) < %g", 10 + i, flip[i])
                              : mote_json_of(importer, "%d", flip[i] > 0);
        scale[i] = is_random ? mote_formula_of(importer, "random(%d) < %g ? -1 : 1", 10 + i, flip[i])
                             : mote_json_of(importer, "%d", flip[i] > 0 ? -1 : 1);
    }
    mote_json_add(importer, modules, "{type: 'uv', scale: [%v, %v], offset: [%v, %v]}", scale[0], scale[1], offset[0],
                  offset[1]);
}

static void add_placing(mote_importer *importer, mote_json *modules, const mote_surface *surface) {
    const double *scale = surface->uv_scale, *offset = surface->uv_offset;
    if (!has_cells(surface)) return;
    if (surface->is_sideways) mote_json_add(importer, modules, "{type: 'uv', swap: true}");
    if (surface->flip[0] > 0 || surface->flip[1] > 0) add_flips(importer, modules, surface->flip);
    if (scale[0] != 1 || scale[1] != 1 || offset[0] != 0 || offset[1] != 0)
        mote_json_add(importer, modules, "{type: 'uv', scale: [%g, %g], offset: [%g, %g]}", scale[0], scale[1],
                      offset[0], offset[1]);
}

/* The intensity multiplies what shading gives. */
static void add_glow(mote_importer *importer, mote_json *modules, const mote_surface *surface, double intensity) {
    const double *glow = surface->glow;
    mote_add_code(importer, modules,
                  mote_formula_of(importer, "color += [%g, %g, %g]%s;", mote_tidy(glow[0] / intensity, 1),
                                  mote_tidy(glow[1] / intensity, 1), mote_tidy(glow[2] / intensity, 1),
                                  surface->glow_map ? " * sample(emission, uv)" : ""));
}

/* A draw has one colour and one opacity. If it has values of its own for them, the material's go to the pixels,
 * as does an opacity above 1. */
static mote_json *tinting_of(mote_importer *importer, mote_json *modules, const mote_surface *surface,
                             double brightness) {
    const double *own = surface->color;
    bool is_opaque = surface->blend && strcmp(surface->blend, "opaque") == 0;
    mote_json *color = mote_unless_white(mote_color_json(importer, own, brightness));
    mote_json *opacity =
        is_opaque || fabs(own[3] - 1) <= 0.005 ? NULL : mote_json_of(importer, "%g", mote_tidy(fmax(own[3], 0), 10));
    if (color && surface->own_color) {
        mote_add_code(importer, modules,
                      mote_formula_of(importer, "color *= [%g, %g, %g];", mote_tidy(own[0] / brightness, 10),
                                      mote_tidy(own[1] / brightness, 10), mote_tidy(own[2] / brightness, 10)));
    }
    if (opacity && (surface->own_opacity || own[3] > 1)) {
        mote_add_code(importer, modules, mote_formula_of(importer, "opacity = min(opacity * %v, 1);", opacity));
        opacity = NULL;
    }
    return mote_json_of(importer, "{color: %v, opacity: %v}", surface->own_color ? surface->own_color : color,
                        surface->own_opacity ? surface->own_opacity : opacity);
}

mote_json *mote_surface_json(mote_importer *importer, const mote_surface *surface, const char *type,
                             double brightness) {
    const double *color = surface->color, *glow = surface->glow;
    double own = fmax(1, fmax(color[0], fmax(color[1], color[2]))), intensity = mote_tidy(own * brightness, own);
    bool is_mesh = strcmp(type, "mesh") == 0, is_card = strcmp(type, "sprite") == 0 || strcmp(type, "point") == 0;
    bool is_opaque = surface->blend && strcmp(surface->blend, "opaque") == 0, glows = glow[0] + glow[1] + glow[2] > 0;

    mote_json *modules = mote_json_of(importer, "[]");
    add_placing(importer, modules, surface);
    const mote_json *texture = surface->texture ? surface->texture : mote_json_of(importer, "'builtin:square'");
    if (texture && strcmp(texture->text, is_card ? "builtin:soft" : "builtin:square") == 0) texture = NULL;
    mote_json *keys = mote_json_of(importer, "{texture: %v, blend: %s, ...%v}", texture, surface->blend,
                                   tinting_of(importer, modules, surface, own));
    if (surface->alpha_from_red) mote_add_code(importer, modules, mote_json_of(importer, "'opacity = color.r;'"));
    if (glows) add_glow(importer, modules, surface, intensity);
    if (surface->is_lit && !glows)
        mote_json_add(importer, modules, "{type: 'light', wrap: %v}", is_mesh ? NULL : mote_json_of(importer, "1"));

    if (intensity > 1.005) mote_json_add(importer, keys, "intensity: %g", intensity);
    if (!is_opaque && surface->softness > 0) mote_json_add(importer, keys, "softness: %g", surface->softness);
    if (is_mesh && !surface->is_lit) mote_json_add(importer, keys, "shading: 0");
    if (surface->ignores_depth) mote_json_add(importer, keys, "depth_test: false");
    bool tiles = has_cells(surface) && (fabs(surface->uv_scale[0]) > 1 || fabs(surface->uv_scale[1]) > 1);
    mote_json_add(importer, keys, "premultiplied: %b, filter: %s, wrap: %s, maps: {emission: %v}, shade: %v",
                  surface->is_premultiplied, surface->is_nearest ? "nearest" : NULL, tiles ? "repeat" : NULL,
                  glows ? surface->glow_map : NULL, modules);
    return keys;
}
