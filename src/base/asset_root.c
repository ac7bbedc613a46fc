#include "base/asset_root.h"

static bool is_slash(char c) {
    return c == '/' || c == '\\';
}

/* The length of the "/", "//", "C:/" or "https://" that makes a path absolute; 0 for a relative one. */
static size_t anchor_length(const char *path) {
    size_t length = strcspn(path, ":/\\");
    length = path[length] == ':' && (length == 1 || is_slash(path[length + 1])) ? length + 1 : 0;
    while (is_slash(path[length])) length++;
    return length;
}

static bool is_url(const char *path) {
    return anchor_length(path) > 3 && !is_slash(path[0]) && path[1] != ':';
}

/* Drops each "." and empty step, and each ".." with the step before it. The working folder becomes "". */
static void simplify(char *path) {
    for (char *slash = strchr(path, '\\'); slash; slash = strchr(slash, '\\')) *slash = '/';
    size_t anchor = anchor_length(path), kept = anchor, end = anchor;
    for (const char *step = path + anchor; *step;) {
        size_t length = strcspn(step, "/");
        const char *next = step + length + (step[length] == '/');
        bool up = length == 2 && step[0] == '.' && step[1] == '.';
        if (up && end > kept) {
            while (end > kept && path[--end] != '/') {
            }
        } else if (up ? !anchor : length > 1 || (length == 1 && step[0] != '.')) {
            if (end > anchor) path[end++] = '/';
            memmove(path + end, step, length);
            end += length;
            if (up) kept = end;
        }
        step = next;
    }
    path[end] = 0;
}

/* The folder is left as it is, since its ".." and backslashes are the system's to read. */
static bool join(char path[PATH_SIZE], const char *folder, const char *source) {
    size_t length = anchor_length(source) ? 0 : strlen(folder);
    const char *slash = length && !is_slash(folder[length - 1]) ? "/" : "";
    if (snprintf(path, PATH_SIZE, "%s%s%s", length ? folder : "", slash, source) >= PATH_SIZE) return false;
    simplify(path + length + strlen(slash));
    return true;
}

static bool resolve(const char *path, bool by_text, char real[PATH_SIZE]) {
    if (!by_text) return mote_system_resolve(path[0] ? path : ".", real);
    if (snprintf(real, PATH_SIZE, "%s", path) >= PATH_SIZE) return false;
    simplify(real);
    return true;
}

static bool lies_under(const char *path, const char *folder, bool by_text, char real[PATH_SIZE]) {
    char root[PATH_SIZE], separator = SYSTEM_SEPARATOR;
    if (by_text) separator = '/';
    if (!resolve(folder, by_text, root) || !resolve(path, by_text, real)) return false;
    size_t length = strlen(root);
    if (strncmp(real, root, length) != 0) return false;
    if (!length && anchor_length(real)) return false;
    const char *rest = real + length;
    if (length && root[length - 1] != separator && *rest && *rest++ != separator) return false;
    return strcmp(rest, "..") != 0 && strncmp(rest, "../", 3) != 0;
}

static bool is_allowed(mote_asset_root where, const char *source, mote_location *location) {
    /* Merely asking Windows about \\server\share signs in to that server, so such a path is first judged as text. */
    bool names_server = is_slash(source[0]) && is_slash(source[1]);
    if (names_server && !lies_under(source, where.root, true, location->real)) return false;
    return lies_under(location->shown, where.root, where.by_text, location->real);
}

bool mote_locate(mote_asset_root where, const char *source, mote_location *location, mote_error *error) {
    if (is_url(source)) {
        mote_fail(error, MOTE_ERROR_INPUT,
                  "\"%.400s\" is a URL; save the file under the asset root (the effect's folder, or --asset-root) "
                  "and give its path",
                  source);
    } else if (!source[0] || !join(location->shown, where.start, source)) {
        mote_fail(error, MOTE_ERROR_INPUT, "the path \"%.100s\" must have from 1 to %d bytes", source, PATH_SIZE - 1);
    } else if (!where.root) {
        mote_fail(error, MOTE_ERROR_INPUT,
                  "\"%.400s\" cannot be read, since this effect came from no file and so has no folder; set "
                  "asset_root in the options (--asset-root in the command)",
                  source);
    } else if (!is_allowed(where, source, location)) {
        mote_fail(error, MOTE_ERROR_INPUT,
                  "\"%.400s\" lies outside the asset root \"%.400s\"; move it there, or name a folder that holds it "
                  "with --asset-root (asset_root in a host's options)",
                  source, where.root[0] ? where.root : ".");
    } else {
        if (where.by_text) simplify(location->shown);
        return true;
    }
    return false;
}

const char *mote_own_folder(const char *file, bool by_text, char folder[PATH_SIZE]) {
    bool is_named = file && strcmp(file, UNNAMED_TEXT) != 0;
    bool fits = snprintf(folder, PATH_SIZE, "%s", is_named ? file : "") < PATH_SIZE;
    for (size_t length = strlen(folder); length && !is_slash(folder[length - 1]);) folder[--length] = 0;
    return fits && (is_named || by_text) ? folder : NULL;
}
