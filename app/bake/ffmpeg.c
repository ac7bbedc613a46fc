#include "bake/ffmpeg.h"

#include "messages.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only some systems' headers declare it

/* Waiting for it keeps it from making the file again after that is removed. */
static void end_process(void *user) {
    const ffmpeg *self = user;
    kill(self->process, SIGKILL);
    waitpid(self->process, NULL, 0);
}

/* Returns an errno. The child must not inherit the blocked interrupts. */
static int spawn(pid_t *process, int input, const char *const *arguments) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    int failure = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    if (!failure) failure = posix_spawnp(process, arguments[0], &actions, &attributes, (char **)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

bool ffmpeg_start(ffmpeg *self, const char *target, const char *const *arguments) {
    int ends[2];
    if (pipe(ends) != 0) return complain("cannot make a pipe to ffmpeg: %s", strerror(errno));
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    *self = (ffmpeg){.pipe = ends[1], .target = target, .ending = {end_process, self, NULL}};
    hold_interrupts();
    int failure = spawn(&self->process, ends[0], arguments);
    if (!failure) undo_add(&self->ending);
    release_interrupts();
    close(ends[0]);
    if (!failure) return true;

    close(ends[1]);
    *self = (ffmpeg){0};
    if (failure != ENOENT) return complain("cannot start ffmpeg for %s: %s", target, strerror(failure));
    return complain("%s needs the ffmpeg program, which is not on the PATH; install it, or write .webp or PNG frames, "
                    "which do not need it",
                    target);
}

/* Returns the wait status. It reaps only while holding interrupts, so that one never kills a process id that is free.
 */
static int wait_for_end(ffmpeg *self) {
    siginfo_t ended;
    int status = -1;
    close(self->pipe);
    while (waitid(P_PID, (id_t)self->process, &ended, WEXITED | WNOWAIT) != 0 && errno == EINTR) continue;
    hold_interrupts();
    waitpid(self->process, &status, 0);
    undo_remove(&self->ending);
    release_interrupts();
    self->process = 0;
    return status;
}

static bool explain_failure(const ffmpeg *self, int status) {
    if (WIFSIGNALED(status)) {
        return complain("ffmpeg died (%s), so %s was not written", strsignal(WTERMSIG(status)), self->target);
    }
    if (status == 0) return complain("ffmpeg stopped before the last frame, so %s was not written", self->target);
    return complain("ffmpeg failed with status %d, so %s was not written", WEXITSTATUS(status), self->target);
}

bool ffmpeg_write(ffmpeg *self, const void *bytes, size_t size) {
    for (const char *rest = bytes; size > 0;) {
        ssize_t written = write(self->pipe, rest, size);
        if (written < 0 && errno == EINTR) continue;
        if (written < 0) return explain_failure(self, wait_for_end(self));
        rest += written;
        size -= (size_t)written;
    }
    return true;
}

bool ffmpeg_finish(ffmpeg *self) {
    int status = wait_for_end(self);
    return status == 0 || explain_failure(self, status);
}

void ffmpeg_abandon(ffmpeg *self) {
    if (!self->process) return;
    kill(self->process, SIGKILL);
    wait_for_end(self);
}
