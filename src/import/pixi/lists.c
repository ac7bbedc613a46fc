/* pixi's lists of values over a particle's life. An ease bends the time, so a list that has one is sampled. */
#include "import/pixi/pixi.h"

enum { MOST_KEYS = 2048, EASED_KEYS = 20 };

typedef struct {
    ARRAY(mote_color_stop) keys; /* a number is the first channel */
    bool is_stepped;
} list;

void mote_pixi_color(mote_importer *importer, const mote_node *text, double color[3]) {
    static const char digits[] = "0123456789abcdef";
    const char *at = text && text->string ? text->string : "";
    at += *at == '#' ? 1 : strncmp(at, "0x", 2) == 0 ? 2 : 0;
    size_t length = strspn(at, "0123456789abcdefABCDEF");
    if (at[length] || (length != 6 && length != 8)) {
        mote_importer_refuse(importer, place_of_node(importer, text),
                             "a colour must be six hexadecimal digits, such as \"ff8000\"");
        return;
    }
    at += length - 6; /* pixi ignores the alpha that may come first */
    EACH_AXIS(i) {
        color[i] =
            (double)((strchr(digits, at[0] | 0x20) - digits) * 16 + (strchr(digits, at[1] | 0x20) - digits)) / 255;
        at += 2;
    }
}

static void add_key(mote_importer *importer, list *self, double time, const mote_node *value, bool is_color) {
    mote_color_stop key = {clamp(time, self->keys.count ? self->keys.items[self->keys.count - 1].time : 0, 1)};
    is_color ? mote_pixi_color(importer, value, key.color) : (void)(key.color[0] = mote_number_of(importer, value, 0));
    if (self->keys.count == MOST_KEYS)
        mote_importer_refuse(importer, place_of_node(importer, value), "a list may have at most 2,048 values");
    (void)scratch_push(importer, &self->keys, key);
}

static list read_list(mote_importer *importer, const mote_node *node, bool is_color) {
    list self = {.is_stepped = member_number(importer, node, "isStepped", 0) != 0};
    const mote_node *start = mote_member(node, "start"), *end = mote_member(node, "end");
    if (start) add_key(importer, &self, 0, start, is_color);
    if (start && end) add_key(importer, &self, 1, end, is_color);
    EACH_MEMBER(key, start ? NULL : mote_member(node, "list")) {
        if (!has_failed(importer))
            add_key(importer, &self, member_number(importer, key, "time", 0), mote_member(key, "value"), is_color);
    }
    if (node && !self.keys.count)
        mote_importer_refuse(importer, place_of_node(importer, node), "%s must have a start and an end, or a list",
                             excerpt_of(node->key).text);

    /* pixi takes a list whose second key is at the end for a plain line. */
    if (self.keys.count > 1 && self.keys.items[1].time == 1)
        self.keys.count = 2, self.keys.items[0].time = 0, self.is_stepped = false;
    return self;
}

/* An ease is a row of equally long quadratic segments, each with a start, a control point and an end. */
static double eased(mote_importer *importer, const mote_node *ease, double time) {
    const mote_node *segment = ease && ease->type == MOTE_NODE_LIST ? ease->first : NULL;
    if (!segment) return time;
    int count = MIN(ease->count, MOST_KEYS), index = (int)clamp(time * count, 0, count - 1);
    for (int i = 0; i < index; i++) segment = segment->next;
    double t = time * count - index, start = member_number(importer, segment, "s", 0);
    return start + t * (2 * (1 - t) * (member_number(importer, segment, "cp", 0) - start) +
                        t * (member_number(importer, segment, "e", 0) - start));
}

/* Beyond its ends, a list goes on in a straight line. */
static mote_color_stop sample(list from, double time) {
    const mote_color_stop *key = from.keys.items, *last = key + from.keys.count - 1;
    while (key + !from.is_stepped < last && time > key[1].time) key++;
    mote_color_stop result = *key;
    if (from.is_stepped || key[1].time == key->time) return result;
    EACH_AXIS(i)
        result.color[i] =
            clamp(key->color[i] + (key[1].color[i] - key->color[i]) * (time - key->time) / (key[1].time - key->time),
                  -LARGEST_NUMBER, LARGEST_NUMBER);
    return result;
}

static list read_eased(const mote_pixi_emitter *self, const mote_node *node, bool is_color) {
    mote_importer *importer = self->importer;
    list plain = read_list(importer, node, is_color), bent = {.is_stepped = plain.is_stepped};
    const mote_node *shared = mote_member(self->root, "ease"), *own = mote_member(node, "ease");
    if (plain.keys.count < 2 || !(first_member(shared) || first_member(own))) return plain;
    for (int i = 0; i <= EASED_KEYS; i++) {
        double time = (double)i / EASED_KEYS;
        mote_color_stop key = sample(plain, eased(importer, own, eased(importer, shared, time)));
        key.time = time;
        (void)scratch_push(importer, &bent.keys, key);
    }
    return bent;
}

mote_hermite mote_pixi_curve(const mote_pixi_emitter *self, const mote_node *node) {
    list from = read_eased(self, node, false);
    mote_hermite curve = {0};
    for (size_t i = 0; i < from.keys.count; i++)
        (from.is_stepped ? mote_hermite_jump_to : mote_hermite_line_to)(self->importer, &curve, from.keys.items[i].time,
                                                                        from.keys.items[i].color[0]);
    return curve;
}

mote_gradient mote_pixi_gradient(const mote_pixi_emitter *self, const mote_node *node) {
    list from = read_eased(self, node, true);
    mote_gradient gradient = {0};
    for (size_t i = 0; i < from.keys.count; i++)
        mote_gradient_add(self->importer, &gradient, from.keys.items[i], from.is_stepped);
    return gradient;
}
