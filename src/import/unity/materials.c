/* Materials. A shader is never run: Unity's own are known, and any other is guessed at by its properties. */
#include "import/unity/project.h"
#include "import/unity/unity.h"

#include "base/words.h"

/* Unity's BlendMode. */
enum {
    ZERO,
    ONE,
    DST_COLOR,
    SRC_COLOR,
    ONE_MINUS_DST_COLOR,
    SRC_ALPHA,
    ONE_MINUS_SRC_COLOR,
    ONE_MINUS_SRC_ALPHA = 10,
    BY_PROPERTY = -1
};

typedef struct {
    const char *id;          /* a built-in shader's fileID, or a guid */
    int source, destination; /* the blend factors */
    const char *color;       /* the property that tints it, if any. _TintColor counts double */
    bool is_lit;
} shader;

static const shader known_shaders[] = {
    {"200", SRC_ALPHA, ONE, "_TintColor"},                  /* Particles/Additive */
    {"201", ONE, ONE_MINUS_SRC_ALPHA, "_TintColor"},        /* Additive-Multiply */
    {"202", ONE, ONE_MINUS_SRC_COLOR},                      /* Additive (Soft) */
    {"203", SRC_ALPHA, ONE_MINUS_SRC_ALPHA, "_TintColor"},  /* Alpha Blended */
    {"205", ZERO, SRC_COLOR},                               /* Multiply */
    {"206", DST_COLOR, SRC_COLOR},                          /* Multiply (Double) */
    {"207", ONE, ONE_MINUS_SRC_ALPHA},                      /* Alpha Blended Premultiply */
    {"208", SRC_ALPHA, ONE_MINUS_SRC_ALPHA, NULL, true},    /* VertexLit Blended */
    {"209", SRC_ALPHA, ONE_MINUS_SRC_ALPHA, "_TintColor"},  /* Anim Alpha Blended */
    {"210", BY_PROPERTY, BY_PROPERTY, "_Color", true},      /* Standard Surface */
    {"211", BY_PROPERTY, BY_PROPERTY, "_Color"},            /* Standard Unlit */
    {"45", BY_PROPERTY, BY_PROPERTY, "_Color", true},       /* Standard (Specular setup) */
    {"46", BY_PROPERTY, BY_PROPERTY, "_Color", true},       /* Standard */
    {"7", ONE, ZERO, "_Color", true},                       /* Diffuse */
    {"30", SRC_ALPHA, ONE_MINUS_SRC_ALPHA, "_Color", true}, /* Transparent/Diffuse */
    {"10720", SRC_ALPHA, ONE},                              /* Mobile/Particles/Additive */
    {"10721", SRC_ALPHA, ONE_MINUS_SRC_ALPHA},              /* Alpha Blended */
    {"10722", SRC_ALPHA, ONE_MINUS_SRC_ALPHA, NULL, true},  /* VertexLit Blended */
    {"10723", ZERO, SRC_COLOR},                             /* Multiply */
    {"10750", SRC_ALPHA, ONE_MINUS_SRC_ALPHA},              /* Unlit/Transparent */
    {"10752", ONE, ZERO},                                   /* Unlit/Texture */
    {"10753", SRC_ALPHA, ONE_MINUS_SRC_ALPHA, "_Color"},    /* Sprites/Default */
    {"10755", ONE, ZERO, "_Color"},                         /* Unlit/Color */
    {"10770", SRC_ALPHA, ONE_MINUS_SRC_ALPHA, "_Color"},    /* UI/Default */
    /* The Universal Render Pipeline's Unlit, Lit and Simple Lit, for particles and then for surfaces. */
    {"0406db5a14f94604a8c57ccfbc9f3b46", BY_PROPERTY, BY_PROPERTY, "_BaseColor"},
    {"b7839dad95683814aa64166edc107ae2", BY_PROPERTY, BY_PROPERTY, "_BaseColor", true},
    {"8516d7a69675844a7a0b7095af7c46af", BY_PROPERTY, BY_PROPERTY, "_BaseColor", true},
    {"650dd9526735d5b46b79224bc6e94025", BY_PROPERTY, BY_PROPERTY, "_BaseColor"},
    {"933532a4fcc9baf4fa0491de14d08ed7", BY_PROPERTY, BY_PROPERTY, "_BaseColor", true},
    {"8d2bb70cbf9db8d4da26e15b26e74248", BY_PROPERTY, BY_PROPERTY, "_BaseColor", true},
};

typedef struct {
    const unity_value *body;
    mote_memo properties;
    const unity_value *any_texture; /* the first that is set, and is not plainly a map of something else */
    shader shader;
    bool is_known;
} material;

static const unity_value *property(const material *self, const char *name) {
    return name ? mote_memo_find(&self->properties, name) : NULL;
}

static double number_of(const material *self, const char *name, double usual) {
    return mote_unity_number(property(self, name), "", usual);
}

static bool is_picture(const char *name) {
    static const char *const maps[] = {"Bump",      "Normal",   "Noise", "Detail", "Metal",
                                       "Occlusion", "Parallax", "Dist",  "Ramp"};
    for (int i = 0; i < COUNT_OF(maps); i++) {
        if (strstr(name, maps[i])) return false;
    }
    return true;
}

/* A property is a map with one key, or in older files a `first` with its name and a `second`. */
static void read_properties(mote_importer *importer, material *self) {
    for (const unity_value *list = unity_first(self->body, "m_SavedProperties"); list; list = list->next) {
        for (const unity_value *item = list->first; item; item = item->next) {
            unity_value *value = mote_unity_get(item, "second");
            const char *name = value ? unity_text(item, "first.name") : item->first ? item->first->key : "";
            if (!value) value = item->first;
            mote_memo_set(importer, &self->properties, name, value);
            if (!self->any_texture && is_picture(name) && unity_refers(mote_unity_get(value, "m_Texture")))
                self->any_texture = value;
        }
    }
}

static int factor_at(const char **at) {
    static const char *const words[] = {"Zero",
                                        "One",
                                        "DstColor",
                                        "SrcColor",
                                        "OneMinusDstColor",
                                        "SrcAlpha",
                                        "OneMinusSrcColor",
                                        "DstAlpha",
                                        "OneMinusDstAlpha",
                                        "SrcAlphaSaturate",
                                        "OneMinusSrcAlpha"};
    const char *word = *at + strspn(*at, " \t");
    size_t length = strcspn(word, " \t\r\n,}");
    *at = word + length;
    for (int i = 0; i < COUNT_OF(words); i++) {
        if (mote_word_matches(word, length, words[i])) return i;
    }
    return BY_PROPERTY;
}

/* A material keeps the properties of every shader that it has had, so a shader's text says which of them count. */
static shader guess_at_shader(mote_importer *importer, const material *self, const unity_value *reference) {
    static const char *const colors[] = {"_BaseColor", "_Color", "_TintColor", "_MainColor"};
    const char *path = mote_unity_path(importer, reference);
    const char *name =
        path ? file_name_of(path) : unity_text(reference, unity_is_builtin(reference) ? "fileID" : "guid");
    mote_importer_warn(importer, unity_place(reference),
                       "the shader %s of %s is not carried over; a plain look stands in", excerpt_of(name).text,
                       excerpt_of(unity_text(self->body, "m_Name")).text);
    const mote_foreign_file *file =
        has_extension(path, ".shader") ? mote_foreign_open(importer, path, unity_place(reference)) : NULL;
    const char *code = file ? mote_importer_format(importer, "%s", file->bytes) : NULL;
    shader guess = {"", BY_PROPERTY, BY_PROPERTY};
    for (int i = 0; !guess.color && i < COUNT_OF(colors); i++) {
        if (property(self, colors[i]) && (!code || strstr(code, colors[i]))) guess.color = colors[i];
    }
    for (const char *at = code; at && guess.destination == BY_PROPERTY && (at = strstr(at, "Blend ")) != NULL;) {
        at += strlen("Blend ");
        guess.source = factor_at(&at);
        guess.destination = guess.source == BY_PROPERTY ? BY_PROPERTY : factor_at(&at);
    }
    bool is_surface = code && strstr(code, "#pragma surface");
    if (is_surface || (code && guess.destination == BY_PROPERTY && !strstr(code, "Blend ["))) {
        bool is_clear = strstr(code, "Transparent") != NULL;
        if (guess.destination != ONE)
            guess = (shader){"", SRC_ALPHA, is_clear ? ONE_MINUS_SRC_ALPHA : ZERO, guess.color};
    }
    guess.is_lit = is_surface || (guess.destination == BY_PROPERTY && number_of(self, "_DstBlend", ONE) == ZERO);
    return guess;
}

static const material *material_of(unity_file *file) {
    mote_importer *importer = file->importer;
    if (file->survey) return file->survey;
    material *self = file->survey = mote_importer_take(importer, 1, sizeof *self);
    if (!self) return NULL;
    for (size_t i = 0; !self->body && i < file->documents.count; i++) {
        if (file->documents.items[i]->kind == UNITY_MATERIAL)
            self->body = mote_unity_body(file, file->documents.items[i]);
    }
    read_properties(importer, self);
    const unity_value *reference = mote_unity_get(self->body, "m_Shader");
    const char *id = unity_text(reference, unity_is_builtin(reference) ? "fileID" : "guid");
    for (int i = 0; !self->is_known && i < COUNT_OF(known_shaders); i++) {
        self->shader = known_shaders[i];
        self->is_known = strcmp(self->shader.id, id) == 0;
    }
    if (!self->is_known) self->shader = guess_at_shader(importer, self, reference);
    return self;
}

static void set_blend(mote_importer *importer, mote_surface *surface, const material *self) {
    enum { CUTOUT = 1, REVERSE_SUBTRACT = 2 };
    bool is_fixed = self->shader.destination != BY_PROPERTY;
    double source = is_fixed ? self->shader.source : number_of(self, "_SrcBlend", SRC_ALPHA);
    double destination = is_fixed ? self->shader.destination : number_of(self, "_DstBlend", ONE_MINUS_SRC_ALPHA);
    if (!is_fixed && number_of(self, "_BlendOp", 0) == REVERSE_SUBTRACT) {
        mote_importer_warn(importer, unity_place(self->body),
                           "Mote has no blend that subtracts; black smoke stands in");
        EACH_AXIS(i) surface->color[i] = 0;
    } else if (source == DST_COLOR || destination == SRC_COLOR) {
        surface->blend = "multiply";
    } else if (source == ONE_MINUS_DST_COLOR || destination == ONE_MINUS_SRC_COLOR) {
        surface->blend = "screen";
    } else if (destination == ONE) {
        surface->blend = "add";
        if (source == ONE) surface->color[3] = 1;
    } else if (destination == ZERO) {
        surface->blend = "opaque";
        bool is_cut_out = !is_fixed && (number_of(self, "_Mode", 0) == CUTOUT || number_of(self, "_AlphaClip", 0) != 0);
        if (is_cut_out && number_of(self, "_Cutoff", 0.5) != 0.5)
            mote_importer_warn(importer, unity_place(self->body), "the material's Alpha Cutoff is left out: it is 0.5");
        surface->ignores_alpha = self->is_known && !is_cut_out;
    } else {
        surface->is_premultiplied = is_fixed && source == ONE;
    }
}

static void set_main_texture(mote_importer *importer, mote_surface *surface, const material *self) {
    bool is_universal = self->shader.color && strcmp(self->shader.color, "_BaseColor") == 0;
    const unity_value *slot = property(self, is_universal && property(self, "_BaseMap") ? "_BaseMap" : "_MainTex");
    if (!self->is_known && !unity_refers(mote_unity_get(slot, "m_Texture"))) slot = self->any_texture;
    mote_unity_set_texture(importer, surface, mote_unity_get(slot, "m_Texture"));
    if (!self->is_known && !surface->texture && !surface->is_lit)
        surface->texture = mote_json_of(importer, "'builtin:soft'");
    mote_unity_vector(mote_unity_get(slot, "m_Scale"), "xy", surface->uv_scale);
    mote_unity_vector(mote_unity_get(slot, "m_Offset"), "xy", surface->uv_offset);
    surface->uv_offset[1] = 1 - surface->uv_scale[1] - surface->uv_offset[1]; /* Unity's v runs upward */
}

static bool has_keyword(const material *self, const char *keyword) {
    enum { MOST_KEYWORDS = 256 };
    const unity_value *item = unity_first(self->body, "m_ValidKeywords");
    for (int i = 0; item && i < MOST_KEYWORDS; i++, item = item->next) {
        if (item->text && strcmp(item->text, keyword) == 0) return true;
    }
    return strstr(
               mote_importer_format(self->body->file->importer, "%.2000s", unity_text(self->body, "m_ShaderKeywords")),
               keyword) != NULL;
}

/* What the Standard shaders and the Universal ones have beyond a colour and a texture. */
static void set_extras(mote_importer *importer, mote_surface *surface, const material *self) {
    if (has_keyword(self, "_EMISSION")) {
        double glow[4] = {0};
        mote_unity_color(property(self, "_EmissionColor"), glow);
        EACH_AXIS(i) surface->glow[i] = fmax(glow[i], 0);
        mote_surface map = PLAIN_SURFACE;
        if (dot3(glow, glow) > 0)
            mote_unity_set_texture(importer, &map, mote_unity_get(property(self, "_EmissionMap"), "m_Texture"));
        surface->glow_map = map.texture;
    }
    if (number_of(self, "_SoftParticlesEnabled", 0) != 0)
        surface->softness = number_of(self, "_SoftParticlesFarFadeDistance", 1);
    surface->blends_frames = number_of(self, "_FlipbookMode", 0) != 0 || number_of(self, "_FlipbookBlending", 0) != 0;
    if (number_of(self, "_ColorMode", 0) != 0)
        mote_importer_warn(importer, unity_place(self->body),
                           "the material's Color Mode is left out: colours multiply");
    if (number_of(self, "_CameraFadingEnabled", 0) != 0)
        mote_importer_warn(importer, unity_place(self->body), "the material's Camera Fading is left out");
    if (surface->is_lit && unity_refers(mote_unity_get(property(self, "_BumpMap"), "m_Texture")))
        mote_importer_warn(importer, unity_place(self->body), "the material's Normal Map is left out");
    if (number_of(self, "_DistortionEnabled", 0) != 0)
        mote_importer_warn(importer, unity_place(self->body), "the material's Distortion is left out");
}

static mote_surface builtin_surface(mote_importer *importer, const unity_value *reference) {
    enum { DIFFUSE = 10302, STANDARD, LINE = 10306, SPRITES = 10754 };
    mote_surface surface = PLAIN_SURFACE;
    int id = unity_is_builtin(reference) ? unity_choice(reference, "fileID", 0) : 0;
    surface.is_lit = id == DIFFUSE || id == STANDARD;
    if (surface.is_lit) surface.blend = "opaque";
    if (!surface.is_lit && id != LINE && id != SPRITES) surface.texture = mote_json_of(importer, "'builtin:soft'");
    return surface;
}

mote_surface mote_unity_surface(mote_importer *importer, const unity_value *reference, bool is_mesh, mote_place place) {
    static const char *const universal_default = "e823cd5b5d27c0f4b8256e7c12ee3e6d"; /* ParticlesUnlit.mat */
    if (!unity_refers(reference))
        mote_importer_warn(importer, place, "there is no material here; a plain look stands in");
    bool is_asset = unity_refers(reference) && !unity_is_builtin(reference) &&
                    strcmp(unity_text(reference, "guid"), universal_default) != 0;
    const char *path = is_asset ? mote_unity_require(importer, reference, "material", "a plain look stands in") : NULL;
    if (path && !has_extension(path, ".mat"))
        mote_importer_warn(importer, place, "the material in %s is not read; a plain look stands in",
                           excerpt_of(file_name_of(path)).text);
    unity_file *file = has_extension(path, ".mat") ? mote_unity_open(importer, path, place) : NULL;
    const material *self = file ? material_of(file) : NULL;
    if (!self || !self->body) return builtin_surface(importer, reference);

    mote_surface surface = PLAIN_SURFACE;
    mote_unity_color(property(self, self->shader.color), surface.color);
    bool doubles = property(self, self->shader.color) && strcmp(self->shader.color, "_TintColor") == 0;
    for (int i = 0; doubles && i < 4; i++) surface.color[i] *= 2;
    set_blend(importer, &surface, self);
    surface.is_lit = self->shader.is_lit;
    if (!self->is_known && self->shader.destination == BY_PROPERTY && surface.is_lit && !is_mesh) {
        /* Cards are seldom solid, so these properties are more likely left over from the Standard shader. */
        surface.blend = strstr(excerpt_of(unity_text(self->body, "m_Name")).text, "Add") ? "add" : NULL;
        surface.is_lit = false;
    }
    set_main_texture(importer, &surface, self);
    if (self->is_known && self->shader.destination == BY_PROPERTY) set_extras(importer, &surface, self);
    return surface;
}
