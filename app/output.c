#include "output.h"

#include "interrupt.h"
#include "messages.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

struct output {
    char *name;       /* as it was typed, for messages */
    char *target;     /* with any link followed */
    char *unfinished; /* NULL when a pipe or device is written directly */
    output_mode mode;
    FILE *stream;
    int failure; /* the first errno */
    undo removal;
};

static bool refuse(const output *self, int failure) {
    if (failure == EEXIST) return complain("%s already exists, and is left alone; choose another name", self->name);
    if (failure == ENOENT) return complain("cannot write %s: its folder does not exist; make it first", self->name);
    return complain("cannot write %s: %s", self->name, strerror(failure));
}

static void remove_unfinished(void *user) {
    const output *self = user;
    if (self->unfinished) unlink(self->unfinished);
}

/* The name is short and hidden, so that it fits wherever the target does and no pattern such as *.png finds it. */
static int create_unfinished(output *self) {
    static unsigned made; /* guarded by holding interrupts */
    int folder_length = (int)(without_folder(self->target) - self->target), descriptor;
    hold_interrupts();
    do {
        free(self->unfinished);
        self->unfinished = format_text("%.*s.mote-%ld-%u.part", folder_length, self->target, (long)getpid(), made++);
        descriptor = self->unfinished ? open(self->unfinished, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
    } while (descriptor < 0 && self->unfinished && errno == EEXIST);
    self->failure = descriptor < 0 ? errno : 0;
    if (descriptor >= 0) {
        self->removal = (undo){remove_unfinished, self, NULL};
        undo_add(&self->removal);
    }
    release_interrupts();
    errno = self->failure;
    return descriptor;
}

/* Returns -1 and sets errno on failure. */
static int open_descriptor(output *self) {
    struct stat old;
    if (self->mode == OUTPUT_NEW && lstat(self->name, &old) == 0) {
        errno = EEXIST;
        return -1;
    }
    bool exists = stat(self->name, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) return open(self->name, O_WRONLY | O_CLOEXEC);
    if (exists && access(self->name, W_OK) != 0) return -1;
    self->target = exists ? realpath(self->name, NULL) : strdup(self->name);
    int descriptor = self->target ? create_unfinished(self) : -1;
    if (descriptor >= 0 && exists) fchmod(descriptor, old.st_mode & 0777);
    return descriptor;
}

output *output_open(const char *path, output_mode mode) {
    output *self = allocate(1, sizeof *self);
    if (!self) return NULL;
    self->mode = mode;
    self->name = format_text("%s", path);
    if (self->name) {
        int descriptor = open_descriptor(self);
        self->stream = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
        if (self->stream) return self;
        refuse(self, errno);
        if (descriptor >= 0) close(descriptor);
    }
    output_discard(self);
    return NULL;
}

bool output_write(void *user, const void *bytes, size_t size) {
    output *self = user;
    if (!self->failure && fwrite(bytes, 1, size, self->stream) != size) self->failure = errno;
    return !self->failure;
}

const char *output_unfinished_path(const output *self) {
    return self->unfinished ? self->unfinished : self->name;
}

bool output_flush(output *self) {
    if (!self->stream) return !self->failure;
    if (fclose(self->stream) != 0 && !self->failure) self->failure = errno;
    self->stream = NULL;
    return !self->failure || refuse(self, self->failure);
}

/* A link fails if the target has appeared meanwhile. Where the file system has no links, the check at opening serves.
 */
static int move_into_place(const output *self) {
    if (self->mode == OUTPUT_NEW) {
        if (link(self->unfinished, self->target) == 0) return 0;
        if (errno == EEXIST) return errno;
    }
    return rename(self->unfinished, self->target) == 0 ? 0 : errno;
}

bool output_commit(output *self) {
    bool done = output_flush(self);
    if (done && self->unfinished) {
        hold_interrupts();
        int failure = move_into_place(self);
        release_interrupts();
        done = !failure || refuse(self, failure);
    }
    output_discard(self);
    return done;
}

bool output_commit_owned(output **owned) {
    output *self = *owned;
    *owned = NULL;
    return output_commit(self);
}

void output_discard(output *self) {
    if (!self) return;
    if (self->stream) fclose(self->stream);
    if (self->removal.run) {
        hold_interrupts();
        remove_unfinished(self);
        undo_remove(&self->removal);
        release_interrupts();
    }
    free(self->unfinished);
    free(self->target);
    free(self->name);
    free(self);
}

bool write_file(const char *path, output_mode mode, const void *bytes, size_t size) {
    output *file = output_open(path, mode);
    if (!file) return false;
    output_write(file, bytes, size);
    return output_commit(file);
}

bool make_folder(const char *folder) {
    char *path = format_text("%s/", folder);
    bool made = path != NULL;
    for (char *slash = path; made && (slash = strchr(slash + 1, '/')) != NULL; *slash = '/') {
        *slash = 0;
        struct stat existing;
        if (mkdir(path, 0777) == 0) continue;
        int failure = errno == EEXIST ? ENOTDIR : errno;
        made = (stat(path, &existing) == 0 && S_ISDIR(existing.st_mode)) ||
               complain("cannot make the folder %s: %s", path, strerror(failure));
    }
    free(path);
    return made;
}

const char *without_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && !strcasecmp(dot, extension);
}
