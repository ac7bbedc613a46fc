/* A pixi emitter as an effect, and how its particles look. */
#include "base/words.h"
#include "import/pixi/pixi.h"
#include "import/plane.h"

/* The old format names no image, so it takes the one that is named as the file is. */
static mote_frames fetch_images(const mote_pixi_emitter *source) {
    mote_importer *importer = source->importer;
    const char *name = file_name_of(importer->file.path);
    const char *beside = mote_importer_format(importer, "%.*s.png", (int)stem_length(name), name);
    mote_pixi_atlases atlases = {importer};
    mote_frame_finder in_atlases = {NULL, &atlases};
#ifdef MOTE_IMPORT_LIBRARIES
    in_atlases.find = source->images.count ? mote_pixi_find_frame : NULL;
#endif
    mote_frames frames = mote_frames_fetch(
        importer, source->images.count ? source->images.items : &beside, (int)MAX(source->images.count, 1),
        source->animations.count || source->images_take_turns ? FRAMES_IN_ORDER : FRAMES_TO_SCALE,
        place_of_node(importer, source->art), in_atlases);
    mote_free(importer->allocator, atlases.image.pixels);
    return frames;
}

static mote_json *animation_json(mote_importer *importer, const mote_pixi_animation *animation) {
    int count = (int)animation->frames.count;
    mote_json *keys = mote_json_of(importer, "[]");
    for (int i = 0; i < count; i++) {
        if (!i || animation->frames.items[i] != animation->frames.items[i - 1])
            mote_json_add(importer, keys, "[%d, %d]", i, animation->frames.items[i]);
    }
    mote_json *over = animation->rate == 0 ? mote_formula_of(importer, "progress * %d", count)
                      : animation->loops   ? mote_formula_of(importer, "age * %g %s %d", animation->rate, "%", count)
                                           : mote_formula_of(importer, "age * %g", animation->rate);
    return mote_json_of(importer, "{over: %v, ease: 'step', keys: %v}", over, keys);
}

static void add_frames(mote_emitter_draft *emitter, const mote_pixi_emitter *source, int count) {
    mote_importer *importer = emitter->importer;
    if (!source->animations.count) {
        mote_add_init(emitter, "frame",
                      source->images_take_turns ? mote_formula_of(importer, "id %s %d", "%", count)
                                                : mote_random_frame(importer, count));
        return;
    }
    mote_json *choices = mote_json_of(importer, "[]");
    for (size_t i = 0; i < source->animations.count; i++)
        mote_json_add(importer, choices, "%v", animation_json(importer, &source->animations.items[i]));
    mote_add_update(emitter, "animate",
                    choices && source->animations.count == 1 ? choices->first
                                                             : mote_json_of(importer, "{choose: %v}", choices));
}

static void add_size(mote_emitter_draft *emitter, const mote_pixi_emitter *source, const int pixels[2]) {
    mote_importer *importer = emitter->importer;
    mote_track scale = mote_track_clamped(importer, pixi_track(source->scale), 0, INFINITY);
    const double sides[] = {pixels[0], pixels[1]};
    int count = pixels[0] == pixels[1] ? 1 : 2;
    if (mote_track_is_steady(scale)) {
        mote_add_init(emitter, "size", mote_track_along(importer, scale, OVER_LIFE, sides, count));
        return;
    }
    const double *factors = source->scale.factors;
    mote_add_init(
        emitter, "size",
        mote_track_along(importer, track_between(fabs(factors[0]), fabs(factors[1])), OVER_LIFE, sides, count));
    scale = mote_track_clamped(importer, track_of(1, 1, source->scale.curve), 0, INFINITY);
    mote_add_update(emitter, "scale", mote_track_json(importer, scale, OVER_LIFE));
}

static void add_colors(mote_emitter_draft *emitter, const mote_pixi_emitter *source) {
    mote_importer *importer = emitter->importer;
    mote_json *tint = mote_unless_white(mote_gradient_json(importer, source->color, 1, OVER_LIFE));
    tint && tint->kind == JSON_OBJECT ? mote_add_update(emitter, "tint", tint) : mote_add_init(emitter, "color", tint);
    mote_track alpha = mote_track_clamped(importer, pixi_track(source->alpha), 0, 1);
    mote_json *opacity = mote_track_unless(importer, alpha, OVER_LIFE, 1);
    mote_track_is_steady(alpha) ? mote_add_init(emitter, "opacity", opacity)
                                : mote_add_update(emitter, "fade", opacity);
}

/* NULL for alpha. */
static const char *choose_blend(const mote_pixi_emitter *source) {
    static const char *const blends[] = {"add", "multiply", "screen"};
    const char *name = source->blend && source->blend->string ? source->blend->string : "";
    for (int i = 0; i < COUNT_OF(blends); i++) {
        if (mote_words_equal(name, blends[i])) return blends[i];
    }
    if (*name && !mote_words_equal(name, "normal")) {
        mote_importer_warn(source->importer, place_of_node(source->importer, source->blend),
                           "Mote has no blend like \"%s\"; \"alpha\" stands in", excerpt_of(name).text);
    }
    return NULL;
}

static void add_looks(mote_emitter_draft *emitter, const mote_pixi_emitter *source) {
    mote_importer *importer = emitter->importer;
    mote_frames frames = fetch_images(source);
    if (frames.sheet) add_frames(emitter, source, frames.count);
    add_size(emitter, source, frames.cell);
    add_colors(emitter, source);

    /* To put the newest at the back, each drifts toward the camera. The other blends do not depend on the order. */
    const char *blend = choose_blend(source);
    bool sorts = !blend && member_number(importer, source->root, "addAtBack", 0) != 0;
    if (sorts) mote_add_code(importer, emitter->update, mote_formula_of(importer, "position.z = age;"));
    mote_json_add(importer, emitter->draws, "{texture: %v, sheet: %v, blend: %s, sort: %s}", frames.texture,
                  frames.sheet, blend, sorts ? "depth" : NULL);
}

static bool convert(mote_importer *importer, const void *start) {
    (void)start;
    mote_pixi_emitter source = {importer, mote_importer_json(importer), .alpha.factors = {1, 1},
                                .scale.factors = {1, 1}};
    if (!source.root) return false;
    if (!first_member(mote_member(source.root, "lifetime"))) {
        return mote_importer_refuse(
            importer, NOWHERE,
            "its outermost object has no lifetime with a min and a max, so it is not one emitter's config");
    }
    const mote_node *behaviors = mote_member(source.root, "behaviors");
    behaviors ? mote_pixi_read_behaviors(&source, behaviors) : mote_pixi_read_old(&source);
    if (has_failed(importer)) return false;

    mote_emitter_draft emitter = mote_emitter_begin(importer, NULL);
    mote_pixi_add_motion(&emitter, &source, mote_pixi_add_emission(&emitter, &source));
    add_looks(&emitter, &source);
    mote_effect_draft effect = mote_effect_begin(importer);
    mote_emitter_finish(&effect, &emitter);
    mote_frame_flat_effect(&effect);
    return mote_effect_finish(&effect, "pixi particle-emitter. One unit is one pixel");
}

const mote_format_reader mote_pixi_reader = {NULL, convert, .needs_text = true};
