#include "assets/paths.h"

#include "base/error.h"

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

static void straighten_slashes(char *path) {
    for (char *slash = strchr(path, '\\'); slash; slash = strchr(slash, '\\')) *slash = '/';
}

/* Drops each "." and empty step, and each ".." with the step before it. The working folder becomes "". */
static void simplify(char *path) {
    straighten_slashes(path);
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

static bool join(char path[PATH_SIZE], const char *folder, const char *source) {
    size_t length = anchor_length(source) ? 0 : strlen(folder);
    const char *slash = length && !is_slash(folder[length - 1]) ? "/" : "";
    if (snprintf(path, PATH_SIZE, "%s%s%s", length ? folder : "", slash, source) >= PATH_SIZE) return false;
    straighten_slashes(path + length);
    return true;
}

/* False if the system was asked and knows no such path: it is then simplified as text. */
static bool identify(const mote_assets *assets, const char *path, char identity[PATH_SIZE]) {
    bool found = !assets->options->read_file && mote_system_resolve(path[0] ? path : ".", identity);
    if (!found) (void)snprintf(identity, PATH_SIZE, "%s", path);
#ifndef _WIN32
    /* In a name that the system gave, a backslash is a letter like any other. */
    if (found) return true;
#endif
    simplify(identity);
    return found || assets->options->read_file;
}

static bool lies_under(const mote_assets *assets, const char *identity, const char *folder) {
    char root[PATH_SIZE];
    identify(assets, folder, root);
    size_t length = strlen(root);
    if (strncmp(identity, root, length) != 0) return false;
    if (!length && anchor_length(identity)) return false;
    const char *rest = identity + length;
    if (length && root[length - 1] != '/' && *rest && *rest++ != '/') return false;
    return strcmp(rest, "..") != 0 && strncmp(rest, "../", 3) != 0;
}

static bool find(const mote_assets *assets, const char *folder, const char *source, mote_location *location) {
    if (!join(location->path, folder, source)) return false;
    if (assets->options->read_file) simplify(location->path);
    if (identify(assets, location->path, location->identity)) return true;
    /* A missing file is placed from its folder, so that a refusal does not tell what exists outside the root. */
    char real_folder[PATH_SIZE];
    identify(assets, folder, real_folder);
    if (!join(location->identity, real_folder, source)) return false;
    simplify(location->identity);
    return true;
}

bool mote_assets_locate(const mote_assets *assets, const char *source, mote_location *location, mote_error *error) {
    const mote_effect_options *options = assets->options;
    char folder[PATH_SIZE];
    (void)snprintf(folder, sizeof folder, "%s", assets->effect_path ? assets->effect_path : "");
    size_t length = strlen(folder);
    while (length && !is_slash(folder[length - 1])) folder[--length] = 0;

    if (is_url(source)) {
        mote_fail(error, MOTE_ERROR_INPUT,
                  "\"%.400s\" is a URL; save the file under the asset root (the effect's folder, or --asset-root) "
                  "and give its path",
                  source);
        return false;
    }
    if (!source[0] || !find(assets, folder, source, location)) {
        mote_fail(error, MOTE_ERROR_INPUT, "the path \"%.100s\" must have from 1 to %d bytes", source, PATH_SIZE - 1);
        return false;
    }
    const char *root = options->asset_root ? options->asset_root : folder;
    if (lies_under(assets, location->identity, root)) return true;
    if (options->allow_working_folder && lies_under(assets, location->identity, "")) return true;
    mote_fail(error, MOTE_ERROR_INPUT,
              "\"%.400s\" lies outside the asset root \"%.400s\"; move it there, or name a folder that holds it with "
              "--asset-root (asset_root in a host's options)",
              source, root[0] ? root : ".");
    return false;
}
