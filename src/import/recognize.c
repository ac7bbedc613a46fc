/* Telling formats apart by their content. */
#include "import/designer/designer.h"
#include "import/presets/presets.h"

#include "base/words.h"

#define BLANKS " \t\r\n"

/* A terminated text, which may also hold zeros. */
typedef struct {
    const char *start, *end;
} content;

/* Where the next `word` ends, in any letter case; NULL if there is none. */
static const char *find(content file, const char *from, const char *word) {
    for (size_t length = strlen(word); length <= (size_t)(file.end - from); from++) {
        if ((*from | 0x20) == (*word | 0x20) && mote_word_matches(from, length, word)) return from + length;
    }
    return NULL;
}

static bool holds(content file, const char *word) {
    return find(file, file.start, word) != NULL;
}

static bool holds_key(content file, const char *key) {
    for (const char *at = file.start; (at = find(file, at, key)) != NULL;) {
        at += strspn(at, "\"'" BLANKS);
        if (*at == ':') return true;
    }
    return false;
}

static bool starts_with(content file, const char *magic) {
    return strncmp(file.start, magic, strlen(magic)) == 0;
}

const mote_foreign_format *mote_recognize(const char *text, size_t size) {
    static const mote_foreign_format presets = {"three.js ParticleEngine", mote_presets_find, mote_preset_convert},
                                     plist = {"Particle Designer plist", NULL, mote_plist_convert},
                                     pex = {"Particle Designer pex", NULL, mote_pex_convert},
                                     flat_json = {"Particle Designer JSON", NULL, mote_flat_json_convert},
                                     binary_plist = {"binary plist"}, effekseer = {"Effekseer"}, libgdx = {"libGDX"},
                                     quarks = {"three.quarks"};
    content file = {text, text + size};
    if (starts_with(file, "bplist")) return &binary_plist;
    if (starts_with(file, "SKFE") || starts_with(file, "EFKE")) return &effekseer;

    char first = text[strspn(text, BLANKS)];
    bool is_xml = first == '<', is_json = first == '{' || first == '/';
    if (is_json && holds_key(file, "mote") && holds_key(file, "emitters")) return NULL;
    if (is_xml && holds(file, "<plist")) return &plist;
    if (is_xml && holds(file, "<particleEmitterConfig")) return &pex;
    if (is_xml && holds(file, "<EffekseerProject")) return &effekseer;
    if (holds_key(file, "particleDeathAge") || holds_key(file, "particlesPerSecond")) return &presets;
    if (is_json && (holds_key(file, "emissionOverTime") || holds(file, "\"ParticleEmitter\""))) return &quarks;
    if (is_json && holds_key(file, "maxParticles") && !holds_key(file, "mote") && !holds_key(file, "emitters"))
        return &flat_json;
    if ((holds(file, "- Delay -") && holds(file, "- Emission -")) || holds(file, "com.badlogic.gdx")) return &libgdx;
    return NULL;
}
