/* The format of version 5: a list of behaviours, each with a type and a config. */
#include "import/pixi/pixi.h"

enum { MOST_ANIMATIONS = 16, MOST_ANIMATION_FRAMES = 4096, MOST_BEHAVIORS = 256 };

static mote_pixi_value read_curve(const mote_pixi_emitter *self, const mote_node *config, const char *key) {
    return (mote_pixi_value){mote_pixi_curve(self, mote_member(config, key)),
                             {member_number(self->importer, config, "minMult", 1), 1}};
}

static mote_pixi_value read_range(const mote_pixi_emitter *self, const mote_node *config, const char *least,
                                  const char *most) {
    mote_pixi_value value = {0};
    read_pair(self->importer, config, least, most, value.factors);
    return value;
}

/* Returns its number among the images. With `once`, a name that is there already is not added again. */
static int add_image(mote_pixi_emitter *self, const mote_node *name, bool once) {
    mote_importer *importer = self->importer;
    if (!self->art) self->art = name;
    if (!name || !name->string) {
        mote_importer_refuse(importer, place_of_node(importer, name ? name : self->art),
                             "a texture must be the name of an image file");
        return 0;
    }
    for (size_t i = 0; once && i < self->images.count; i++) {
        if (strcmp(self->images.items[i], name->string) == 0) return (int)i;
    }
    if (self->images.count == MOST_FRAMES)
        mote_importer_refuse(importer, place_of_node(importer, name), "an emitter may have at most 256 textures");
    return !has_failed(importer) && scratch_push(importer, &self->images, name->string) ? (int)self->images.count - 1
                                                                                        : 0;
}

static void read_animation(mote_pixi_emitter *self, const mote_node *node) {
    mote_importer *importer = self->importer;
    bool matches_life = strcmp(member_text(node, "framerate"), "matchLife") == 0;
    double rate = matches_life ? -1 : member_number(importer, node, "framerate", 0);
    mote_pixi_animation animation = {.rate = rate < 0   ? 0
                                             : rate > 0 ? rate
                                                        : 60,
                                     .loops = rate >= 0 && member_number(importer, node, "loop", 0) != 0};
    EACH_MEMBER(frame, mote_member(node, "textures")) {
        if (has_failed(importer)) return;
        int image = add_image(self, frame->type == MOTE_NODE_OBJECT ? mote_member(frame, "texture") : frame, true);
        double count = fmax(member_number(importer, frame, "count", 1), 1);
        if (count + (double)animation.frames.count > MOST_ANIMATION_FRAMES || self->animations.count == MOST_ANIMATIONS)
            mote_importer_refuse(importer, place_of_node(importer, frame),
                                 "there may be at most 16 animations, of 4,096 frames each");
        for (int i = 0; !has_failed(importer) && i < count; i++) (void)scratch_push(importer, &animation.frames, image);
    }
    if (animation.frames.count) (void)scratch_push(importer, &self->animations, animation);
}

/* Each of these returns whether the type is one of its own. */

static bool read_art(mote_pixi_emitter *self, const mote_node *behavior, const mote_node *config) {
    const char *type = member_text(behavior, "type");
    if (strncmp(type, "texture", 7) != 0 && strncmp(type, "animated", 8) != 0) return false;
    self->images.count = self->animations.count = 0;
    self->images_take_turns = has_type(behavior, "textureOrdered");
    if (has_type(behavior, "textureSingle")) {
        add_image(self, mote_member(config, "texture"), false);
    } else if (has_type(behavior, "textureRandom") || self->images_take_turns) {
        EACH_MEMBER(name, mote_member(config, "textures")) add_image(self, name, false);
    } else if (has_type(behavior, "animatedSingle")) {
        read_animation(self, mote_member(config, "anim"));
    } else if (has_type(behavior, "animatedRandom")) {
        EACH_MEMBER(animation, mote_member(config, "anims")) read_animation(self, animation);
    } else {
        return false;
    }
    return true;
}

static bool read_looks(mote_pixi_emitter *self, const mote_node *behavior, const mote_node *config) {
    if (has_type(behavior, "alpha")) {
        self->alpha = read_curve(self, config, "alpha");
    } else if (has_type(behavior, "alphaStatic")) {
        self->alpha = read_range(self, config, "alpha", "alpha");
    } else if (has_type(behavior, "scale")) {
        self->scale = read_curve(self, config, "scale");
    } else if (has_type(behavior, "scaleStatic")) {
        self->scale = read_range(self, config, "min", "max");
    } else if (has_type(behavior, "color")) {
        self->color = mote_pixi_gradient(self, mote_member(config, "color"));
    } else if (has_type(behavior, "colorStatic")) {
        double color[4] = {1, 1, 1, 1};
        mote_pixi_color(self->importer, mote_member(config, "color") ? mote_member(config, "color") : behavior, color);
        self->color = mote_plain_gradient(self->importer, color);
    } else if (has_type(behavior, "blendMode")) {
        self->blend = mote_member(config, "blendMode");
    } else {
        return false;
    }
    return true;
}

static bool read_motion(mote_pixi_emitter *self, const mote_node *behavior, const mote_node *config) {
    mote_importer *importer = self->importer;
    if (has_type(behavior, "moveSpeed") || has_type(behavior, "movePath")) {
        self->speed = read_curve(self, config, "speed");
        self->path = mote_member(config, "path");
    } else if (has_type(behavior, "moveSpeedStatic")) {
        self->speed = read_range(self, config, "min", "max");
    } else if (has_type(behavior, "moveAcceleration")) {
        self->speed = read_range(self, config, "minStart", "maxStart");
        read_pair(importer, mote_member(config, "accel"), "x", "y", self->acceleration);
        self->most_speed = member_number(importer, config, "maxSpeed", 0);
        self->faces_velocity = member_number(importer, config, "rotate", 0) != 0;
    } else if (has_type(behavior, "rotation")) {
        read_pair(importer, config, "minStart", "maxStart", self->rotation);
        read_pair(importer, config, "minSpeed", "maxSpeed", self->spin);
        self->spin_acceleration = member_number(importer, config, "accel", 0);
    } else if (has_type(behavior, "rotationStatic")) {
        read_pair(importer, config, "min", "max", self->rotation);
    } else if (has_type(behavior, "noRotation")) {
        self->has_fixed_rotation = true;
        self->fixed_rotation = member_number(importer, config, "rotation", 0);
    } else {
        return false;
    }
    return true;
}

static bool read_spawn(mote_pixi_emitter *self, const mote_node *behavior, const mote_node *config) {
    mote_importer *importer = self->importer;
    const mote_node *data = mote_member(config, "data");
    if (has_type(behavior, "spawnBurst")) {
        self->spawn = PIXI_BURST;
        self->burst_start = member_number(importer, config, "start", 0);
        self->burst_spacing = member_number(importer, config, "spacing", 0);
        self->burst_distance = member_number(importer, config, "distance", 0);
    }
    if (!has_type(behavior, "spawnShape")) return has_type(behavior, "spawnBurst") || has_type(behavior, "spawnPoint");
    read_pair(importer, data, "x", "y", self->corner);
    if (has_type(config, "rect")) {
        self->spawn = PIXI_RECTANGLE;
        read_pair(importer, data, "w", "h", self->size);
    } else if (has_type(config, "torus") || has_type(config, "circle")) {
        self->spawn = PIXI_TORUS;
        read_pair(importer, data, "innerRadius", "radius", self->size);
        self->faces_outward = member_number(importer, data, "affectRotation", 0) != 0;
    } else if (has_type(config, "polygonalChain")) {
        self->spawn = PIXI_CHAINS;
        self->chains = data;
    } else {
        mote_importer_warn(importer, place_of_node(importer, behavior),
                           "the shape \"%s\" is not one of pixi's; a point stands in",
                           excerpt_of(member_text(config, "type")).text);
    }
    return true;
}

void mote_pixi_read_behaviors(mote_pixi_emitter *self, const mote_node *behaviors) {
    mote_importer *importer = self->importer;
    if (behaviors->type != MOTE_NODE_LIST || behaviors->count > MOST_BEHAVIORS)
        mote_importer_refuse(importer, place_of_node(importer, behaviors), "behaviors must be a list, of at most 256");
    EACH_MEMBER(behavior, behaviors) {
        const mote_node *config = mote_member(behavior, "config");
        if (has_failed(importer) || read_looks(self, behavior, config) || read_motion(self, behavior, config) ||
            read_spawn(self, behavior, config) || read_art(self, behavior, config)) {
            continue;
        }
        mote_importer_warn(importer, place_of_node(importer, behavior),
                           "the behavior \"%s\" is not one of pixi's, and is left out",
                           excerpt_of(member_text(behavior, "type")).text);
    }
}
