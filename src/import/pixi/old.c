/* The format before version 5, which pixi's editor saves. It means what pixi's upgradeConfig makes of it. */
#include "import/pixi/pixi.h"

static mote_pixi_value read_value(const mote_pixi_emitter *self, const char *key, const char *multiplier) {
    const mote_node *list = mote_member(self->root, key), *owner = mote_member(list, "start") ? list : self->root;
    return (mote_pixi_value){mote_pixi_curve(self, list), {member_number(self->importer, owner, multiplier, 1), 1}};
}

static void read_spawn(mote_pixi_emitter *self) {
    mote_importer *importer = self->importer;
    const char *type = member_text(self->root, "spawnType");
    const mote_node *circle = mote_member(self->root, "spawnCircle"), *rectangle = mote_member(self->root, "spawnRect");
    if (strcmp(type, "burst") == 0) {
        self->spawn = PIXI_BURST;
        self->burst_start = member_number(importer, self->root, "angleStart", 0);
        self->burst_spacing = member_number(importer, self->root, "particleSpacing", 0);
    } else if (strcmp(type, "ring") == 0 || strcmp(type, "circle") == 0) {
        self->spawn = PIXI_TORUS;
        self->faces_outward = *type == 'r';
        read_pair(importer, circle, "x", "y", self->corner);
        read_pair(importer, circle, self->faces_outward ? "minR" : "", "r", self->size);
    } else if (strcmp(type, "rect") == 0) {
        self->spawn = PIXI_RECTANGLE;
        read_pair(importer, rectangle, "x", "y", self->corner);
        read_pair(importer, rectangle, "w", "h", self->size);
    } else if (strcmp(type, "polygonalChain") == 0) {
        self->spawn = PIXI_CHAINS;
        self->chains = mote_member(self->root, "spawnPolygon");
    } else if (*type && strcmp(type, "point") != 0) {
        mote_importer_warn(importer, place_of_node(importer, mote_member(self->root, "spawnType")),
                           "the spawnType \"%s\" is not one of pixi's; a point stands in", excerpt_of(type).text);
    }
}

void mote_pixi_read_old(mote_pixi_emitter *self) {
    mote_importer *importer = self->importer;
    const mote_node *root = self->root;
    self->alpha.curve = mote_pixi_curve(self, mote_member(root, "alpha"));
    self->color = mote_pixi_gradient(self, mote_member(root, "color"));
    self->scale = read_value(self, "scale", "minimumScaleMultiplier");
    if (mote_member(root, "speed")) self->speed = read_value(self, "speed", "minimumSpeedMultiplier");
    self->has_fixed_rotation = member_number(importer, root, "noRotation", 0) != 0;
    read_pair(importer, mote_member(root, "acceleration"), "x", "y", self->acceleration);
    if (self->acceleration[0] != 0 || self->acceleration[1] != 0) {
        double start = mote_hermite_at(self->speed.curve, -1);
        self->speed = (mote_pixi_value){.factors = {self->speed.factors[0] * start, self->speed.factors[1] * start}};
        self->most_speed = member_number(importer, root, "maxSpeed", 0);
        self->faces_velocity = !self->has_fixed_rotation;
    } else {
        self->path = mote_member(mote_member(root, "extraData"), "path");
    }
    read_pair(importer, mote_member(root, "startRotation"), "min", "max", self->rotation);
    read_pair(importer, mote_member(root, "rotationSpeed"), "min", "max", self->spin);
    self->spin_acceleration = member_number(importer, root, "rotationAcceleration", 0);
    self->blend = mote_member(root, "blendMode");
    read_spawn(self);
}
