/* three.js's geometries: the nearest built-in mesh for one that is a formula, and an OBJ for one that is data. */
#include "import/assets.h"
#include "import/quarks/quarks.h"

typedef struct {
    const double *numbers;
    size_t count, stride; /* in vertices, and in numbers */
} attribute;

/* An interleaved attribute lies in a buffer that is saved as the bits of its floats. */
static attribute attribute_of(mote_importer *importer, const mote_node *data, const mote_node *given, size_t width) {
    const mote_node *shared = mote_member(mote_member(data, "interleavedBuffers"), member_text(given, "data"));
    const mote_node *list = shared ? mote_member(mote_member(data, "arrayBuffers"), member_text(shared, "buffer"))
                                   : mote_member(given, "array");
    size_t size = list && list->type == MOTE_NODE_LIST ? (size_t)list->count : 0, at = 0;
    double *numbers = mote_importer_take(importer, size + 1, sizeof *numbers);
    if (!numbers || !size) return (attribute){0};
    EACH_MEMBER(item, list) {
        double number = shared ? bits_float((uint32_t)clamp(item->number, 0, UINT32_MAX)) : item->number;
        numbers[at++] = isnan(number) ? 0 : clamp(number, -LARGEST_NUMBER, LARGEST_NUMBER);
    }
    size_t stride =
        (size_t)clamp(member_number(importer, shared ? shared : given, shared ? "stride" : "itemSize", 1), 1, 256);
    size_t offset = (size_t)clamp(member_number(importer, shared ? given : NULL, "offset", 0), 0, 256);
    return offset + width <= MIN(stride, size) ? (attribute){numbers + offset, size / stride, stride} : (attribute){0};
}

static void put(mote_importer *importer, mote_bytes *out, const char *text) {
    mote_importer_append(importer, out, text, strlen(text));
}

static void put_vertices(mote_importer *importer, mote_bytes *out, const char *word, attribute values, size_t width) {
    for (size_t i = 0; i < values.count * width; i++) {
        put(importer, out, i % width ? "" : word);
        put(importer, out, mote_number_text(values.numbers[i / width * values.stride + i % width]).text);
        put(importer, out, (i + 1) % width ? " " : "\n");
    }
}

static bool has_area(const double *const corners[3]) {
    double sides[2][3], normal[3];
    EACH_AXIS(i) {
        for (int side = 0; side < 2; side++) sides[side][i] = corners[side + 1][i] - corners[0][i];
    }
    cross3(sides[0], sides[1], normal);
    return normalize3(normal) > 1e-4 * dot3(sides[0], sides[0]) + 1e-4 * dot3(sides[1], sides[1]) + 1e-12;
}

/* Returns whether there is any face to see. */
static bool write_obj(mote_importer *importer, const mote_node *data, mote_bytes *out) {
    const mote_node *attributes = mote_member(data, "attributes");
    attribute places = attribute_of(importer, data, mote_member(attributes, "position"), 3);
    attribute normals = attribute_of(importer, data, mote_member(attributes, "normal"), 3);
    attribute uvs = attribute_of(importer, data, mote_member(attributes, "uv"), 2),
              index = attribute_of(importer, data, mote_member(data, "index"), 1);
    if (normals.count < places.count) normals.count = 0;
    if (uvs.count < places.count) uvs.count = 0;
    put_vertices(importer, out, "v ", places, 3);
    put_vertices(importer, out, "vt ", uvs, 2);
    put_vertices(importer, out, "vn ", normals, 3);
    size_t corners = (index.count ? index.count : places.count) / 3 * 3;
    const double *face[3];
    bool shows = false;
    for (size_t i = 0; i < corners; i++) {
        double vertex = index.count ? floor(index.numbers[i * index.stride]) : (double)i;
        if (vertex < 0 || vertex >= (double)places.count) return false;
        face[i % 3] = places.numbers + (size_t)vertex * places.stride;
        shows |= i % 3 == 2 && has_area(face);
        mote_decimal number = mote_number_text(vertex + 1);
        const char *parts[] = {i % 3 ? " " : "f ",
                               number.text,
                               uvs.count || normals.count ? "/" : "",
                               uvs.count ? number.text : "",
                               normals.count ? "/" : "",
                               normals.count ? number.text : "",
                               i % 3 == 2 ? "\n" : ""};
        for (int part = 0; part < COUNT_OF(parts); part++) put(importer, out, parts[part]);
    }
    return shows;
}

static mote_json *data_mesh(mote_importer *importer, const mote_node *geometry) {
    const char *key = mote_importer_format(importer, "geometry %u", (unsigned)geometry->start);
    mote_asset kept = mote_asset_find(importer, key);
    if (kept.source) return kept.source;
    mote_bytes text = {0};
    if (write_obj(importer, mote_member(geometry, "data"), &text))
        return mote_asset_keep(importer, key, "mesh", obj_art(text)).source;
    mote_free(importer->allocator, text.items);
    return NULL;
}

static quarks_mesh builtin(mote_importer *importer, const char *name, double width, double height, double depth) {
    return (quarks_mesh){mote_formula_of(importer, "builtin:%s", name), {fabs(width), fabs(height), fabs(depth)}};
}

/* A built-in mesh is whole, and has no taper. */
static void warn_if_partial(mote_importer *importer, const mote_node *geometry, double whole_theta) {
    if (member_number(importer, geometry, "thetaLength", whole_theta) < whole_theta - 0.01 ||
        member_number(importer, geometry, "phiLength", 2 * PI) < 2 * PI - 0.01 ||
        member_number(importer, geometry, "radiusTop", 1) != member_number(importer, geometry, "radiusBottom", 1)) {
        mote_importer_warn(importer, place_of_node(importer, geometry),
                           "a whole shape with no taper stands in for this %s",
                           excerpt_of(member_text(geometry, "type")).text);
    }
}

quarks_mesh mote_quarks_mesh(mote_importer *importer, const mote_node *geometry) {
    const char *type = member_text(geometry, "type");
    double width = member_number(importer, geometry, "width", 1),
           height = member_number(importer, geometry, "height", 1);
    double across =
        2 * member_number(importer, geometry, "radius", member_number(importer, geometry, "outerRadius", 1));
    warn_if_partial(importer, geometry, strncmp(type, "Sphere", 6) == 0 ? PI : 2 * PI);
    if (!geometry || strncmp(type, "Plane", 5) == 0) return builtin(importer, "quad", width, height, width);
    if (strncmp(type, "Box", 3) == 0)
        return builtin(importer, "cube", width, height, member_number(importer, geometry, "depth", 1));
    if (strncmp(type, "Sphere", 6) == 0) return builtin(importer, "sphere", across, across, across);
    if (strncmp(type, "Circle", 6) == 0) return builtin(importer, "disc", across, across, across);
    if (strncmp(type, "Cone", 4) == 0) return builtin(importer, "cone", across, height, across);
    if (strncmp(type, "Cylinder", 8) == 0) {
        across =
            member_number(importer, geometry, "radiusTop", 1) + member_number(importer, geometry, "radiusBottom", 1);
        return builtin(importer, "cylinder", across, height, across);
    }
    mote_json *source = data_mesh(importer, geometry);
    if (source) return (quarks_mesh){source, {1, 1, 1}};
    const char *nearest = strncmp(type, "Ring", 4) == 0 || strcmp(type, "TorusGeometry") == 0 ? "ring" : "sphere";
    mote_importer_warn(importer, place_of_node(importer, geometry), "this %s is not read; builtin:%s stands in",
                       excerpt_of(*type ? type : "geometry").text, nearest);
    return builtin(importer, nearest, across, across, across);
}
