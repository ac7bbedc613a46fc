#include "import/formats.h"

#include "base/unicode.h"
#include "base/words.h"
#include "import/designer/designer.h"
#include "import/godot/godot.h"
#include "import/libgdx/libgdx.h"
#include "import/pixi/pixi.h"
#include "import/presets/presets.h"
#include "import/quarks/quarks.h"
#include "import/unity/unity.h"

#define BLANKS " \t\r\n"

/* A reader that needs a library is left out of a build that has none, such as the editor's. */
#ifdef MOTE_IMPORT_LIBRARIES
#define WITH_LIBRARIES(reader) (reader)
#else
#define WITH_LIBRARIES(reader) NULL
#endif

/* Where the next `word` ends, in any letter case; NULL if there is none. */
static const char *find(mote_sample file, const char *from, const char *word) {
    for (size_t length = strlen(word); length <= (size_t)(file.end - from); from++) {
        if ((*from | 0x20) == (*word | 0x20) && mote_word_matches(from, length, word)) return from + length;
    }
    return NULL;
}

static bool holds(mote_sample file, const char *word) {
    return find(file, file.start, word) != NULL;
}

static bool holds_key(mote_sample file, const char *key) {
    for (const char *at = file.start; (at = find(file, at, key)) != NULL;) {
        at += strspn(at, "\"'" BLANKS);
        if (*at == ':') return true;
    }
    return false;
}

static bool starts_with(mote_sample file, const char *magic) {
    return strncmp(file.start + strspn(file.start, BLANKS), magic, strlen(magic)) == 0;
}

static bool is_json(mote_sample file) {
    return starts_with(file, "{") || starts_with(file, "/");
}

static bool is_xml_with(mote_sample file, const char *tag) {
    return starts_with(file, "<") && holds(file, tag);
}

static bool is_mote(mote_sample file) {
    return is_json(file) && holds_key(file, "mote") && holds_key(file, "emitters");
}

static bool is_godot(mote_sample file) {
    return starts_with(file, "[gd_scene") || starts_with(file, "[gd_resource");
}

static bool is_binary_godot(mote_sample file) {
    return starts_with(file, "RSRC") || starts_with(file, "RSCC");
}

static bool is_unity(mote_sample file) {
    return starts_with(file, "--- !u!") || (starts_with(file, "%YAML") && holds(file, "tag:unity3d.com"));
}

/* Its header has a small version as its third word, and then the editor's, such as "2021.3.5f1". */
static bool is_binary_unity(mote_sample file) {
    enum { VERSION_AT = 11, FIRST_LONG_HEADER = 22, SHORT_HEADER = 20, LONG_HEADER = 48 };
    if (file.size < LONG_HEADER + 8 || memcmp(file.bytes + VERSION_AT - 3, "\0\0", 3) != 0) return false;
    const uint8_t *editor = file.bytes + (file.bytes[VERSION_AT] < FIRST_LONG_HEADER ? SHORT_HEADER : LONG_HEADER);
    return !*file.bytes && *editor >= '2' && *editor <= '9' && (editor[1] == '.' || editor[4] == '.');
}

static bool is_vfx_graph(mote_sample file) {
    return is_unity(file) && strstr(file.start, "\nVisualEffectResource:");
}

static bool is_binary_plist(mote_sample file) {
    return starts_with(file, "bplist");
}

static bool is_plist(mote_sample file) {
    return is_xml_with(file, "<plist");
}

static bool is_pex(mote_sample file) {
    return is_xml_with(file, "<particleEmitterConfig");
}

static bool is_effekseer(mote_sample file) {
    return starts_with(file, "SKFE") || starts_with(file, "EFKE") || is_xml_with(file, "<EffekseerProject");
}

static bool is_presets(mote_sample file) {
    return holds_key(file, "particleDeathAge") || holds_key(file, "particlesPerSecond");
}

static bool is_quarks(mote_sample file) {
    return is_json(file) && (holds_key(file, "emissionOverTime") || holds(file, "\"ParticleEmitter\""));
}

static bool is_flat_json(mote_sample file) {
    return is_json(file) && holds_key(file, "maxParticles") && !holds_key(file, "mote") && !holds_key(file, "emitters");
}

static bool is_libgdx(mote_sample file) {
    return holds(file, "- Delay -") && holds(file, "- Duration -");
}

static bool is_libgdx_3d(mote_sample file) {
    return holds(file, "com.badlogic.gdx");
}

static bool is_pixi(mote_sample file) {
    return is_json(file) && holds_key(file, "lifetime") && holds_key(file, "frequency") && !holds_key(file, "mote");
}

/* The first row that recognizes a file has it. */
static const mote_foreign_format formats[] = {
    {NULL, is_mote},
    {"Godot", is_godot, WITH_LIBRARIES(&mote_godot_reader)},
    {"binary Godot", is_binary_godot, NULL, "in Godot, save it as .tscn or .tres"},
    {"binary Unity", is_binary_unity, NULL, "in Unity's Project Settings, set Asset Serialization to Force Text"},
    {"Unity VFX Graph", is_vfx_graph},
    {"Unity", is_unity, WITH_LIBRARIES(&mote_unity_reader)},
    {"Particle Designer binary plist", is_binary_plist, WITH_LIBRARIES(&mote_binary_plist_reader)},
    {"Particle Designer plist", is_plist, WITH_LIBRARIES(&mote_plist_reader)},
    {"Particle Designer pex", is_pex, WITH_LIBRARIES(&mote_pex_reader)},
    {"Effekseer", is_effekseer},
    {"three.js ParticleEngine", is_presets, &mote_presets_reader},
    {"three.quarks", is_quarks, &mote_quarks_reader},
    {"pixi particle-emitter", is_pixi, &mote_pixi_reader},
    {"Particle Designer JSON", is_flat_json, &mote_flat_json_reader},
    {"libGDX", is_libgdx, &mote_libgdx_reader},
    {"libGDX 3D", is_libgdx_3d},
};

const mote_foreign_format *mote_recognize(const void *bytes, size_t size, const mote_allocator *allocator,
                                          bool *failed) {
    mote_decoded_text decoded = mote_text_decode(bytes, MIN(size, MOST_BYTES), allocator);
    *failed = !decoded.text;
    if (*failed) return NULL;
    mote_sample file = {decoded.text, decoded.text + decoded.size, bytes, size};
    int row = 0;
    while (row < COUNT_OF(formats) && !formats[row].recognizes(file)) row++;
    mote_free(allocator, decoded.text);
    return row < COUNT_OF(formats) && formats[row].name ? &formats[row] : NULL;
}

const char *mote_readable_formats(mote_importer *importer) {
    const char *names = "";
    for (int i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i].reader)
            names = mote_importer_format(importer, "%s%s%s", names, *names ? ", " : "", formats[i].name);
    }
    return names;
}
