/* Materials and textures. */
#include "import/assets.h"
#include "import/godot/godot.h"

enum { LARGEST_PAINTING = 256 };

/* How far along its gradient a point of a GradientTexture2D lies. */
static double gradient_time(const godot_section *texture, const double from[2], const double to[2], double u,
                            double v) {
    enum { LINEAR, RADIAL, SQUARE, REPEAT = 1, MIRROR };
    double x = u - from[0], y = v - from[1], along = to[0] - from[0], down = to[1] - from[1];
    if (along == 0 && down == 0) return 0;
    int fill = godot_choice(texture, "fill", LINEAR), repeat = godot_choice(texture, "repeat", 0);
    double time = fill == RADIAL   ? hypot(x, y) / hypot(along, down)
                  : fill == SQUARE ? fmax(fabs(x), fabs(y)) / fmax(fabs(along), fabs(down))
                                   : (x * along + y * down) / (along * along + down * down);
    return repeat == REPEAT ? time - floor(time) : repeat == MIRROR ? fabs(time - 2 * round(time / 2)) : time;
}

static mote_asset paint_gradient(mote_importer *importer, const godot_section *texture, const double size[2]) {
    const char *key = mote_importer_format(importer, "gradient %zx", (size_t)(uintptr_t)texture);
    mote_asset kept = mote_asset_find(importer, key);
    if (kept.source) return kept;
    mote_image image = {(int)clamp(size[0], 1, LARGEST_PAINTING), (int)clamp(size[1], 1, LARGEST_PAINTING)};
    uint8_t *pixel = image.pixels = mote_importer_take(importer, (size_t)image.width * (size_t)image.height, 4);
    if (!pixel) return kept;
    mote_gradient gradient = mote_godot_gradient(importer, texture);
    double from[2] = {0, 0}, to[2] = {1, 0}, color[4];
    mote_godot_vector(texture, "fill_from", from, 2);
    mote_godot_vector(texture, "fill_to", to, 2);
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            double u = x / fmax(image.width - 1, 1), v = y / fmax(image.height - 1, 1);
            mote_gradient_at(gradient, gradient_time(texture, from, to, u, v), color);
            for (int i = 0; i < 4; i++) *pixel++ = (uint8_t)round(255 * clamp(color[i], 0, 1));
        }
    }
    mote_art art;
    mote_art_from_pixels(importer, &image, &art);
    return mote_asset_keep(importer, key, "gradient", art);
}

/* Sets `size` to the texture's, in pixels. */
static const mote_json *image_of(mote_importer *importer, const godot_section *texture, mote_image_changes changes,
                                 double size[2]) {
    bool is_strip = godot_is(texture, "GradientTexture1D"), is_noise = godot_is(texture, "NoiseTexture2D");
    size[0] = mote_godot_number(texture, "width", is_strip ? 256 : is_noise ? 512 : 64);
    size[1] = mote_godot_number(texture, "height", is_strip ? 1 : is_noise ? 512 : 64);
    if (is_strip || godot_is(texture, "GradientTexture2D")) return paint_gradient(importer, texture, size).source;
    const char *path = mote_godot_path(texture);
    mote_excerpt type = excerpt_of(texture->type);
    mote_asset asset = mote_texture_fetch(
        importer, &(mote_texture_request){path, NULL, is_noise ? "a NoiseTexture2D, like smoke" : type.text,
                                          texture->place, changes});
    if (path) {
        size[0] = asset.width;
        size[1] = asset.height;
    }
    return asset.source;
}

static void set_texture(mote_importer *importer, godot_paint *paint, const godot_section *texture, bool is_solid) {
    if (godot_is(texture, "CanvasTexture")) texture = mote_godot_resource(texture, "diffuse_texture");
    double region[4] = {0}, *size = paint->texture_size;
    if (godot_is(texture, "AtlasTexture")) {
        mote_godot_vector(texture, "region", region, 4);
        texture = mote_godot_resource(texture, "atlas");
    }
    if (!texture) return;
    paint->surface.texture = image_of(importer, texture, (mote_image_changes){.no_alpha = is_solid}, size);
    for (int i = 0; i < 2 && region[2] > 0 && region[3] > 0; i++) {
        paint->surface.uv_offset[i] = region[i] / fmax(size[i], 1);
        paint->surface.uv_scale[i] = region[2 + i] / fmax(size[i], 1);
        size[i] = region[2 + i];
    }
}

static void set_blend(mote_importer *importer, godot_paint *paint, const godot_section *material) {
    enum { MIX, ADD, SUBTRACT, MULTIPLY, PREMULTIPLIED };
    int mode = godot_choice(material, "blend_mode", MIX);
    if (mode == SUBTRACT) {
        mote_importer_warn(importer, material->place, "Mote has no blend that subtracts; black smoke stands in");
        EACH_AXIS(i) paint->surface.color[i] = 0;
    }
    paint->surface.blend = mode == ADD ? "add" : mode == MULTIPLY ? "multiply" : NULL;
    paint->surface.is_premultiplied = mode == PREMULTIPLIED;
}

static void set_sheet(godot_paint *paint, const godot_section *material, const char *prefix, mote_importer *importer) {
    paint->columns = (int)clamp(
        godot_choice(material, mote_importer_format(importer, "%sparticles_anim_h_frames", prefix), 1), 1, 128);
    paint->rows = (int)clamp(
        godot_choice(material, mote_importer_format(importer, "%sparticles_anim_v_frames", prefix), 1), 1, 128);
    paint->loops = godot_flag(material, mote_importer_format(importer, "%sparticles_anim_loop", prefix));
}

static bool mentions(const char *text, const char *const words[], int count) {
    for (int i = 0; i < count; i++) {
        if (strstr(text, words[i])) return true;
    }
    return false;
}

/* The parameter that is most likely the picture. */
static const godot_section *main_texture(const godot_section *material) {
    static const char *const likely[] = {"albedo", "main", "diffuse", "shape", "mask", "sprite", "alpha"};
    static const char *const unlikely[] = {"normal", "gradient", "ramp", "curve", "depth", "screen", "noise"};
    const godot_section *best = NULL;
    int best_rank = 0;
    for (size_t i = 0; i < MIN(material->values.count, 256); i++) {
        const godot_value *value = &material->values.items[i];
        if (strncmp(value->key, "shader_parameter/", 17) != 0 || strncmp(value->start + 3, "Resource(", 9) != 0)
            continue;
        const godot_section *texture = mote_godot_resource(material, value->key);
        bool is_picture = texture && (mote_godot_path(texture) || godot_is(texture, "GradientTexture2D"));
        int rank = !is_picture || mentions(value->key, unlikely, COUNT_OF(unlikely))
                       ? 0
                       : 1 + mentions(value->key, likely, COUNT_OF(likely));
        if (rank > best_rank) best = texture;
        best_rank = MAX(rank, best_rank);
    }
    return best;
}

/* A shader is never run. Its text only says how it blends, and whether it faces the camera. */
static void guess_at_shader(mote_importer *importer, godot_paint *paint, const godot_section *material) {
    const godot_section *shader = mote_godot_resource(material, "shader");
    const char *path = mote_godot_path(shader), *code = mote_godot_string(mote_godot_value(shader, "code"));
    mote_importer_warn(importer, material->place, "the shader %s is not carried over; a plain look stands in",
                       path ? excerpt_of(file_name_of(path)).text : "of this material");
    const mote_foreign_file *file =
        path && strstr(path, ".gdshader") ? mote_foreign_open(importer, path, shader->place) : NULL;
    code = mote_importer_format(importer, "%s", file ? file->bytes : code);
    paint->surface.blend = strstr(code, "blend_add") ? "add" : strstr(code, "blend_mul") ? "multiply" : NULL;
    paint->billboard = strstr(code, "MODELVIEW_MATRIX =") || !*code ? BILLBOARD_PARTICLES : BILLBOARD_NONE;
    paint->takes_color = true;
    set_sheet(paint, material, "shader_parameter/", importer);
    if (!paint->surface.texture) set_texture(importer, paint, main_texture(material), false);
    if (!paint->surface.texture) paint->surface.texture = mote_json_of(importer, "'builtin:soft'");
}

static godot_paint plain_paint(void) {
    return (godot_paint){PLAIN_SURFACE, {1, 1}, .columns = 1, .rows = 1, .keeps_scale = true};
}

static void set_emission(mote_importer *importer, mote_surface *surface, const godot_section *material) {
    enum { MULTIPLY = 1 };
    double color[4] = {0, 0, 0, 1}, energy = mote_godot_number(material, "emission_energy_multiplier", 1), size[2];
    mote_godot_vector(material, "emission", color, 4);
    const godot_section *map = mote_godot_resource(material, "emission_texture");
    if (map) surface->glow_map = image_of(importer, map, (mote_image_changes){0}, size);
    bool multiplies = godot_choice(material, "emission_operator", 0) == MULTIPLY;
    /* The energy multiplies linear light. */
    EACH_AXIS(i) surface->glow[i] = (map && !multiplies ? 1 : color[i]) * pow(fmax(energy, 0), 1 / 2.2);
}

godot_paint mote_godot_paint_3d(mote_importer *importer, const godot_section *material) {
    enum { SOLID, BLENDED, SCISSOR, LINEAR_WITH_MIPMAPS = 3 };
    godot_paint paint = plain_paint();
    mote_surface *surface = &paint.surface;
    if (godot_is(material, "ShaderMaterial")) {
        guess_at_shader(importer, &paint, material);
        return paint;
    }
    if (mote_godot_path(material))
        mote_importer_warn(importer, material->place, "this material is not read; plain white stands in");
    mote_godot_warn_of_material(importer, material);
    mote_godot_vector(material, "albedo_color", surface->color, 4);
    set_blend(importer, &paint, material);
    bool is_soft = godot_flag(material, "proximity_fade_enabled");
    int transparency = godot_choice(material, "transparency", SOLID);
    bool mixes = is_soft || godot_flag(material, "blend_mode") || godot_flag(material, "distance_fade_mode");
    if (!mixes && (transparency == SOLID || transparency == SCISSOR)) surface->blend = "opaque";
    if (is_soft) surface->softness = mote_godot_number(material, "proximity_fade_distance", 1);

    double scale[3] = {1, 1, 1}, offset[3] = {0};
    mote_godot_vector(material, "uv1_scale", scale, 3);
    mote_godot_vector(material, "uv1_offset", offset, 3);
    memcpy(surface->uv_scale, scale, sizeof surface->uv_scale);
    memcpy(surface->uv_offset, offset, sizeof surface->uv_offset);
    set_texture(importer, &paint, mote_godot_resource(material, "albedo_texture"), !mixes && transparency == SOLID);
    surface->is_lit = godot_choice(material, "shading_mode", 1) != 0;
    if (surface->is_lit && godot_flag(material, "emission_enabled")) set_emission(importer, surface, material);
    surface->is_nearest = godot_choice(material, "texture_filter", LINEAR_WITH_MIPMAPS) % 2 == 0;
    surface->ignores_depth = godot_flag(material, "no_depth_test");

    paint.takes_color = godot_flag(material, "vertex_color_use_as_albedo");
    paint.billboard = godot_choice(material, "billboard_mode", BILLBOARD_NONE);
    paint.keeps_scale = paint.billboard == BILLBOARD_NONE || godot_flag(material, "billboard_keep_scale");
    if (paint.billboard == BILLBOARD_PARTICLES) set_sheet(&paint, material, "", importer);
    return paint;
}

static void modulate(mote_surface *surface, const godot_section *node, const char *key) {
    double color[4] = {1, 1, 1, 1};
    mote_godot_vector(node, key, color, 4);
    if (color[3] == 0) color[3] = 1; /* a node that is clear waits for an animation */
    for (int i = 0; i < 4; i++) surface->color[i] = clamp(surface->color[i] * color[i], 0, LARGEST_NUMBER);
}

godot_paint mote_godot_paint_2d(const godot_system *system) {
    mote_importer *importer = system->importer;
    godot_paint paint = plain_paint();
    const godot_section *material = mote_godot_resource(system->own, "material");
    set_texture(importer, &paint, mote_godot_resource(system->own, "texture"), false);
    if (godot_is(material, "ShaderMaterial")) {
        guess_at_shader(importer, &paint, material);
    } else {
        set_blend(importer, &paint, material);
        if (godot_flag(material, "particles_animation")) set_sheet(&paint, material, "", importer);
    }
    paint.surface.is_nearest = godot_choice(system->own, "texture_filter", 0) % 2 == 1;
    modulate(&paint.surface, system->own, "self_modulate");
    for (const mote_scene_node *node = system->node; node; node = node->parent)
        modulate(&paint.surface, node->data, "modulate");
    paint.billboard = BILLBOARD_PARTICLES;
    paint.takes_color = true;
    return paint;
}
