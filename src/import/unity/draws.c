/* How particles are drawn: by their renderer, as trails, and as lights. */
#include "import/unity/project.h"
#include "import/unity/unity.h"

static const unity_value *material_at(const unity_parts *parts, int index) {
    const unity_value *material = unity_first(parts->renderer, "m_Materials");
    return material && index ? material->next : material;
}

/* A stretched card trails behind its particle, with the left of its texture in front. */
static void add_stretch(const unity_system *system, mote_json *draw, mote_surface *surface) {
    mote_importer *importer = system->base.importer;
    const unity_value *renderer = system->parts->renderer;
    double length = mote_unity_number(renderer, "m_LengthScale", 2),
           stretch = mote_unity_number(renderer, "m_VelocityScale", 0) / system->pace;
    bool is_reversed = length < 0 || (length == 0 && stretch < 0);
    double pivot = (is_reversed ? 0 : 1) - mote_unity_number(renderer, "m_Pivot.y", 0) / fmax(fabs(length), 1);
    mote_json_add(importer, draw, "size: %v, stretch: %v, pivot: [0.5, %g]",
                  fabs(length) != 1 ? mote_json_of(importer, "[1, %g]", fabs(length)) : NULL,
                  stretch != 0 ? mote_json_of(importer, "%g", fabs(stretch)) : NULL, clamp(pivot, -1000, 1000));
    surface->is_sideways = true;
    if (is_reversed) surface->flip[0] = 1 - surface->flip[0];
}

static void add_sheet(const unity_system *system, mote_json *draw, mote_surface *surface) {
    mote_importer *importer = system->base.importer;
    const unity_value *module = unity_module(system->parts, "UVModule");
    int columns = unity_tiles(module, "tilesX"), rows = unity_tiles(module, "tilesY");
    if (unity_flag(module, "mode")) {
        mote_json_add(importer, draw, "sheet: %v", mote_unity_set_sprites(importer, surface, module));
    } else if (columns * rows > 1 && has_cells(surface)) {
        mote_json_add(importer, draw, "sheet: {columns: %d, rows: %d, blend: %b}", columns, rows,
                      surface->blends_frames);
    }
}

static void add_particles(unity_system *system, double brightness, const unity_mesh *mesh) {
    enum { BY_DISTANCE = 1, BY_DEPTH = 4 };
    mote_importer *importer = system->base.importer;
    const unity_value *renderer = system->parts->renderer;
    int mode = unity_render_mode(system->parts), sorting = unity_choice(renderer, "m_SortMode", 0);
    if (mode == UNITY_MESH && !mesh->source)
        mote_unity_lose(system, renderer, "it has no mesh that can be read; a card stands in");
    if (mesh->source && unity_refers(mote_unity_get(renderer, "m_Mesh1")))
        mote_unity_lose(system, renderer, "the first of its meshes stands in for all of them");

    mote_surface surface =
        mote_unity_surface(importer, material_at(system->parts, 0), mesh->source != NULL, unity_place(renderer));
    mote_unity_vector(mote_unity_get(renderer, "m_Flip"), "xy", surface.flip);
    const unity_value *sheet = unity_module(system->parts, "UVModule"); /* which had the flips before 2018.3 */
    for (int i = 0; i < 2; i++)
        surface.flip[i] = fmax(surface.flip[i], mote_unity_number(sheet, i ? "flipV" : "flipU", 0));
    const char *facing = mote_unity_facing(system), *type = mesh->source ? "mesh" : "sprite";
    mote_json *draw = mote_json_of(importer, "{type: %s, mesh: %v, facing: %s}", mesh->source ? type : NULL,
                                   mesh->source, strcmp(facing, mesh->source ? "free" : "camera") == 0 ? NULL : facing);
    double pivot[2] = {0};
    mote_unity_vector(mote_unity_get(renderer, "m_Pivot"), "xy", pivot);
    if (mesh->source && (pivot[0] != 0 || pivot[1] != 0))
        mote_unity_lose(system, renderer, "the pivot of its mesh is left out");
    if (mode == UNITY_STRETCHED) {
        add_stretch(system, draw, &surface);
    } else if (!mesh->source && (pivot[0] != 0 || pivot[1] != 0)) {
        mote_json_add(importer, draw, "pivot: [%g, %g]", clamp(0.5 - pivot[0], -1000, 1000),
                      clamp(0.5 - pivot[1], -1000, 1000));
    }
    add_sheet(system, draw, &surface);
    mote_add_draw(&system->base.emitter, mote_json_of(importer, "{...%v, sort: %s, ...%v}", draw,
                                                      sorting == BY_DISTANCE || sorting == BY_DEPTH ? "depth" : NULL,
                                                      mote_surface_json(importer, &surface, type, brightness)));
}

static mote_json *trail_width(unity_system *system, const unity_value *module) {
    mote_importer *importer = system->base.importer;
    const mote_over along = {"along", 0, 1};
    mote_track width = mote_track_clamped(importer, mote_unity_track(module, "widthOverTrail", 1), 0, INFINITY);
    if (unity_flag(module, "sizeAffectsWidth")) return mote_track_unless(importer, width, along, 1);
    return mote_formula_of(
        importer, "%v / size.x",
        mote_track_operand(&system->base.emitter, "trail_width", track_scaled(width, system->scale), along));
}

static void add_trail(unity_system *system, const unity_value *module, double brightness) {
    mote_importer *importer = system->base.importer;
    enum { TILED = 1 };
    bool is_ribbon = unity_flag(module, "mode");
    double life = mote_track_at(mote_unity_track(system->initial, "startLifetime", 5), 0.5) / system->pace;
    double length = life * mote_unity_mean(system, module, "lifetime", 1, "the trails' Lifetime");
    if (unity_flag(module, "sizeAffectsLifetime"))
        length *= mote_track_at(mote_unity_track(system->initial, "startSize", 1), 0.5);
    if (unity_render_mode(system->parts) != UNITY_UNSEEN && !unity_flag(module, "inheritParticleColor"))
        mote_unity_lose(system, module, "its trails take the particles' colour, which they did not");
    if (!is_ribbon && unity_flag(module, "dieWithParticles"))
        mote_unity_lose(system, module, "Die with Particles is left out: a trail drains after its particle dies");
    if (!is_ribbon && system->base.is_local && unity_flag(module, "worldSpace"))
        mote_unity_lose(system, module, "the trails' World Space is left out");
    if (unity_choice(module, "textureMode", 0) > TILED)
        mote_unity_lose(system, module, "the trails' Texture Mode is left out: the texture is stretched");
    if (is_ribbon && mote_unity_number(module, "ribbonCount", 1) > 1)
        mote_unity_lose(system, module, "one ribbon stands in for several");

    /* A draw has one colour and one opacity, so those along the trail win over those through life. */
    mote_coloring along =
        mote_coloring_of(importer, mote_unity_palette(module, "colorOverTrail"), (mote_over){"along", 0, 1});
    mote_coloring aging = mote_coloring_of(importer, mote_unity_palette(module, "colorOverLifetime"), OVER_LIFE);
    if ((along.color && aging.color) || (along.opacity && aging.opacity))
        mote_unity_lose(system, module, "its trails' colour over life is left out, for that along the trail");
    mote_surface surface = mote_unity_surface(importer, material_at(system->parts, 1), false, unity_place(module));
    surface.own_color = along.color ? along.color : aging.color;
    surface.own_opacity = along.opacity ? along.opacity : aging.opacity;
    double share = mote_unity_number(module, "ratio", 1);
    mote_json *width = trail_width(system, module);
    if (share < 1 && !is_ribbon)
        width = mote_json_of(importer, "{over: 'random(0)', ease: 'step', keys: [[0, %v], [%g, 0]]}",
                             width ? width : mote_json_of(importer, "1"), fmax(share, 0));
    const char *type = is_ribbon ? "ribbon" : "trail";
    mote_json *tile = NULL;
    if (unity_choice(module, "textureMode", 0) == TILED && has_cells(&surface)) {
        tile = mote_json_of(importer, "%g", 1 / clamp(fabs(surface.uv_scale[0]), 1e-5, 1e5));
        surface.uv_scale[0] = 1;
    }
    mote_json_add(importer, system->base.emitter.draws, "{type: %s, tile: %v, length: %v, width: %v, ...%v}", type,
                  tile, is_ribbon ? NULL : mote_json_of(importer, "%g", clamp(mote_tidy(length, length), 0, 1e6)),
                  width,
                  mote_surface_json(importer, &surface, type, brightness * (along.color ? along : aging).brightness));
}

/* The module copies a Light, which may lie in a prefab of its own. */
static const unity_value *light_of(const unity_system *system, const unity_value *reference) {
    if (!mote_unity_get(reference, "guid")) {
        const unity_object *light = mote_unity_follow(system->parts->placement, reference);
        return light ? &light->body : NULL;
    }
    const char *path = mote_unity_require(system->base.importer, reference, "light", "it is left out");
    unity_file *file =
        has_extension(path, ".prefab") ? mote_unity_open(system->base.importer, path, unity_place(reference)) : NULL;
    unity_document *document = file ? mote_memo_find(&file->by_id, unity_text(reference, "fileID")) : NULL;
    return document ? mote_unity_body(file, document) : NULL;
}

static void add_light(unity_system *system, const unity_value *module) {
    mote_importer *importer = system->base.importer;
    const unity_value *light = light_of(system, mote_unity_get(module, "light"));
    double share = mote_unity_number(module, "ratio", 0), color[4] = {1, 1, 1, 1};
    if (!light || share <= 0) return;
    if (share * system->most_alive > mote_unity_number(module, "maxLights", INFINITY))
        mote_unity_lose(system, module, "Maximum Lights is left out");
    mote_unity_color(mote_unity_get(light, "m_Color"), color);
    mote_track range = track_scaled(mote_unity_track(module, "rangeCurve", 1), mote_unity_number(light, "m_Range", 10));
    mote_track power =
        track_scaled(mote_unity_track(module, "intensityCurve", 1), mote_unity_number(light, "m_Intensity", 1));
    range = mote_track_clamped(importer, range, 0, INFINITY);
    mote_json_add(
        importer, system->base.emitter.draws, "{type: 'light', range: %v, color: %v, intensity: %v, opacity: %v}",
        unity_flag(module, "range")
            ? mote_formula_of(importer, "size.x * %v",
                              mote_track_operand(&system->base.emitter, "light_range", range, OVER_LIFE))
            : mote_track_json(importer, range, OVER_LIFE),
        mote_unless_white(mote_color_json(importer, color, 1)),
        mote_track_unless(importer, mote_track_clamped(importer, power, 0, INFINITY), (mote_over){"progress", 0, 1}, 1),
        share < 1 ? mote_formula_of(importer, "random(0) < %g", share) : NULL);
}

void mote_unity_add_draws(unity_system *system, double brightness, const unity_mesh *mesh) {
    const unity_parts *parts = system->parts;
    const unity_value *trails = unity_module(parts, "TrailModule"), *lights = unity_module(parts, "LightsModule");
    if (trails && parts->is_drawn) add_trail(system, trails, brightness);
    if (unity_render_mode(parts) != UNITY_UNSEEN) add_particles(system, brightness, mesh);
    if (lights) add_light(system, lights);
}
