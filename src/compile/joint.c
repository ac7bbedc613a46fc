#include "compile/joint.h"

#include "base/numbers.h"

enum {
    MOST_MEMBERS = 32,
    MOST_GROUPS = 4,
    MOST_CELLS = 256,      /* the layers that any GPU gives a texture */
    MOST_PIXELS = 1 << 22, /* of a joint sheet, which is held beside the drawings' own textures */
    WIDEST_INTENSITY = 64  /* a dimmer colour keeps ten bits */
};

/* Drawings that can share a material. */
typedef struct {
    drawing *members[MOST_MEMBERS];
    const mote_texture *textures[MOST_MEMBERS];
    int member_count, texture_count, cells;
    int cell_width, cell_height;
    float least_intensity, most_intensity;
} group;

static bool can_join_any(const drawing *of) {
    const mote_material *own = &of->material;
    return (of->kind == MOTE_BATCH_SPRITES || of->kind == MOTE_BATCH_QUADS) &&
           (own->blend == MOTE_BLEND_ALPHA || own->blend == MOTE_BLEND_ADD) && !of->material_varies && !own->nearest &&
           own->cell_scale == 1 && own->intensity > 0 && !own->shader && of->type != DRAW_LIGHT;
}

/* What is left of a material once the things that a record's style can say are taken out. */
static mote_material shared_part(const drawing *of) {
    mote_material part;
    memcpy(&part, &of->material, sizeof part);
    part.texture = NULL;
    part.blend = MOTE_BLEND_ALPHA;
    part.intensity = 1;
    part.frames = 1;
    return part;
}

static double cell_shape(const mote_texture *of) {
    return (double)of->image.width * of->rows / ((double)of->image.height * of->columns);
}

/* A cell that is stretched more one way than the other is drawn from too small a mipmap, which blurs it. */
static bool have_like_cells(const mote_texture *a, const mote_texture *b) {
    const double most_stretch = 1.2;
    return is_within(cell_shape(a) / cell_shape(b), 1 / most_stretch, most_stretch);
}

/* Returns whether the drawing fits the group, which it has then joined. */
static bool add_member(group *to, drawing *member) {
    const mote_texture *texture = member->material.texture;
    mote_material own = shared_part(member), theirs = shared_part(to->member_count ? to->members[0] : member);
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a false difference only costs batches */
    if (to->member_count == MOST_MEMBERS || memcmp(&own, &theirs, sizeof own) != 0) return false;
    if (to->member_count && !have_like_cells(texture, to->textures[0])) return false;
    group next = *to;
    int index = 0, first_cell = 0;
    for (; index < next.texture_count && next.textures[index] != texture; index++)
        first_cell += next.textures[index]->columns * next.textures[index]->rows;
    if (index == next.texture_count) {
        next.textures[next.texture_count++] = texture;
        next.cells += texture->columns * texture->rows;
        next.cell_width = MAX(next.cell_width, texture->image.width / texture->columns);
        next.cell_height = MAX(next.cell_height, texture->image.height / texture->rows);
    }
    float intensity = member->material.intensity;
    next.least_intensity = to->member_count ? MIN(next.least_intensity, intensity) : intensity;
    next.most_intensity = MAX(next.most_intensity, intensity);
    if (next.cells > MOST_CELLS || (int64_t)next.cells * next.cell_width * next.cell_height > MOST_PIXELS ||
        next.most_intensity > next.least_intensity * WIDEST_INTENSITY) {
        return false;
    }
    member->style = (record_style){(float)first_cell, .adds = member->material.blend == MOTE_BLEND_ADD};
    next.members[next.member_count++] = member;
    *to = next;
    return true;
}

static bool make_material(const group *of, mote_assets *assets) {
    if (of->member_count < 2) return true;
    mote_error error;
    const mote_texture *sheet = mote_assets_join(assets, of->textures, of->texture_count, &error);
    /* An effect that has used up its allowance for images just goes without. */
    if (!sheet) return error.status != MOTE_ERROR_MEMORY;
    mote_material *joint = mote_arena_take(assets->arena, 1, sizeof *joint);
    if (!joint) return false;
    *joint = shared_part(of->members[0]);
    joint->texture = sheet;
    joint->intensity = of->most_intensity;
    for (int i = 0; i < of->member_count; i++) {
        of->members[i]->joint = joint;
        of->members[i]->style.gain = of->members[i]->material.intensity / of->most_intensity;
    }
    return true;
}

bool mote_join_drawings(const mote_effect *effect, mote_assets *assets) {
    group groups[MOST_GROUPS] = {0};
    for (int i = 0; i < effect->info.emitter_count; i++) {
        for (int k = 0; k < effect->emitters[i].drawing_count; k++) {
            drawing *each = (drawing *)&effect->emitters[i].drawings[k];
            for (int g = 0; g < MOST_GROUPS && can_join_any(each) && !add_member(&groups[g], each); g++) {
            }
        }
    }
    for (int g = 0; g < MOST_GROUPS; g++) {
        if (!make_material(&groups[g], assets)) return false;
    }
    return true;
}
