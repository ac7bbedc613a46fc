#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700 /* NOLINT: the name by which POSIX is asked for setitimer */
#endif

#include "media/isolation.h"

#include "base/error.h"
#include "base/numbers.h"
#include "mote/frame.h"

#ifdef _WIN32

bool mote_decode_in_child(mote_mesh_decoder *decoder, void *user, const mote_mesh_file *file, const char *format,
                          mote_error *error) {
    (void)decoder, (void)user, (void)file;
    mote_fail(error, MOTE_ERROR_UNSUPPORTED, "%s meshes are not read on Windows; export it as OBJ", format);
    return false;
}

#else

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

/* What the child may use: a first amount, and more for each MiB that it is given to read. Time is the processor's, in
 * ticks, so a busy machine does not count against it. A child that is blocked uses none, and the clock ends that. */
enum { TICKS_A_SECOND = 100, FIRST_TICKS = 200, TICKS_FOR_A_MIB = 100, CLOCK_SLACK = 30 };
enum { FIRST_MIB = 256, MIB_FOR_A_MIB = 200, MOST_MIB = 8192 };

enum { PATH_ROOM = 1024, MOST_IN_A_PART = 1 << 27 };
enum { TOOK_TOO_LONG = 100, TOOK_TOO_MUCH }; /* exit statuses */

/* From the child. The vertices and indices of a part follow it. */
typedef struct {
    enum { OPEN, ADD, SUCCEEDED, FAILED } kind;
    uint32_t vertex_count, index_count;
    char path[PATH_ROOM];
    mote_error error;
} request;

/* From the parent. The bytes of an opened file follow it. */
typedef struct {
    size_t size;
    bool is_granted;
    mote_error error;
} reply;

static bool send_all(int link, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = send(link, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) done += (size_t)count;
    }
    return true;
}

static bool receive_all(int link, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = recv(link, (char *)bytes + done, size - done, 0);
        if (count == 0 || (count < 0 && errno != EINTR)) return false;
        if (count > 0) done += (size_t)count;
    }
    return true;
}

/* The child's side. Only a child ever changes these. */

static atomic_long ticks_used, mib_given, mib_at_start;

static long peak_mib(void) {
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return usage.ru_maxrss >> 20;
#else
    return usage.ru_maxrss >> 10;
#endif
}

static long most_ticks(void) {
    return FIRST_TICKS + TICKS_FOR_A_MIB * mib_given;
}

static void check_limits(int signal) {
    if (signal == SIGALRM || ++ticks_used > most_ticks()) _exit(TOOK_TOO_LONG);
    if (peak_mib() - mib_at_start > MIN(FIRST_MIB + MIB_FOR_A_MIB * mib_given, MOST_MIB)) _exit(TOOK_TOO_MUCH);
}

static void restart_clock(void) {
    alarm((unsigned)(CLOCK_SLACK * most_ticks() / TICKS_A_SECOND));
}

/* The child prints nothing, leaves no core file, and runs none of the host's signal handlers. */
static void confine(int link) {
    static const int watched[] = {SIGPROF, SIGALRM, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
    sigset_t blocked;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof watched / sizeof *watched; i++) {
        sigaction(watched[i], &(struct sigaction){.sa_handler = i < 2 ? check_limits : _exit}, NULL);
        sigdelset(&blocked, watched[i]);
    }
    if (link != STDOUT_FILENO) close(STDOUT_FILENO);
    if (link != STDERR_FILENO) close(STDERR_FILENO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    mib_at_start = peak_mib();
    pthread_sigmask(SIG_SETMASK, &blocked, NULL);
    struct timeval tick = {0, 1000000 / TICKS_A_SECOND};
    setitimer(ITIMER_PROF, &(struct itimerval){tick, tick}, NULL);
    restart_clock();
}

/* The clock stands still while the parent works. */
static reply ask(int link, const request *asked, const mote_mesh *part, mote_error *error) {
    reply got;
    alarm(0);
    if (!send_all(link, asked, sizeof *asked) ||
        !send_all(link, part->vertices, asked->vertex_count * sizeof *part->vertices) ||
        !send_all(link, part->indices, asked->index_count * sizeof *part->indices) ||
        !receive_all(link, &got, sizeof got))
        _exit(EXIT_FAILURE);
    mib_given += (long)(got.size >> 20);
    restart_clock();
    if (!got.is_granted && error) *error = got.error;
    return got;
}

/* The bytes are never freed, since they must last until the child ends. */
static const void *open_through_parent(void *link, const char *path, size_t *size, mote_error *error) {
    request asked = {OPEN};
    (void)snprintf(asked.path, sizeof asked.path, "%s", path);
    reply got = ask(*(int *)link, &asked, &(mote_mesh){0}, error);
    if (!got.is_granted) return NULL;
    void *bytes = malloc(got.size + 1);
    if (!bytes || !receive_all(*(int *)link, bytes, got.size)) _exit(TOOK_TOO_MUCH);
    *size = got.size;
    return bytes;
}

static bool add_through_parent(void *link, const mote_mesh *part, mote_error *error) {
    request asked = {ADD, (uint32_t)part->vertex_count, (uint32_t)part->index_count};
    return ask(*(int *)link, &asked, part, error).is_granted;
}

static _Noreturn void be_child(int link, mote_mesh_decoder *decoder, void *user, mote_mesh_file file) {
    mib_given = (long)(file.size >> 20);
    confine(link);
    file.context = &link;
    file.open = file.open ? open_through_parent : NULL;
    file.add = add_through_parent;
    request last = {0};
    last.kind = decoder(user, &file, &last.error) ? SUCCEEDED : FAILED;
    _exit(!send_all(link, &last, sizeof last));
}

/* The parent's side. A damaged file may have corrupted the child's memory, so nothing that it sends is trusted. Each of
 * these two returns false if the child is gone or makes no sense. */

static bool serve_open(int link, const mote_mesh_file *file, const char *path) {
    reply answer = {0};
    const void *bytes = file->open ? file->open(file->context, path, &answer.size, &answer.error) : NULL;
    answer.is_granted = bytes != NULL;
    if (!bytes) answer.size = 0;
    return send_all(link, &answer, sizeof answer) && send_all(link, bytes, answer.size);
}

static bool serve_add(int link, const mote_mesh_file *file, const request *asked, mote_error *error) {
    if (asked->vertex_count > MOST_IN_A_PART || asked->index_count > MOST_IN_A_PART) return false;
    mote_mesh_vertex *vertices = calloc(asked->vertex_count + 1, sizeof *vertices);
    uint32_t *indices = calloc(asked->index_count + 1, sizeof *indices);
    if (!vertices || !indices) mote_fail_memory(error);
    bool is_sound = vertices && indices && receive_all(link, vertices, asked->vertex_count * sizeof *vertices) &&
                    receive_all(link, indices, asked->index_count * sizeof *indices);
    for (uint32_t i = 0; is_sound && i < asked->index_count; i++) is_sound = indices[i] < asked->vertex_count;
    mote_mesh part = {0, (int)asked->vertex_count, (int)asked->index_count, vertices, indices};
    reply answer = {0};
    answer.is_granted = is_sound && file->add(file->context, &part, &answer.error);
    free(vertices);
    free(indices);
    return is_sound && send_all(link, &answer, sizeof answer);
}

/* `error` gets the decoder's own error or warning, if the child lives to send it. */
static bool serve(int link, const mote_mesh_file *file, mote_error *error) {
    request asked;
    while (receive_all(link, &asked, sizeof asked)) {
        asked.path[sizeof asked.path - 1] = asked.error.message[sizeof asked.error.message - 1] = 0;
        if (asked.kind == FAILED || asked.kind == SUCCEEDED)
            mote_fail(error, asked.error.status, "%s", asked.error.message);
        bool goes_on = asked.kind == OPEN ? serve_open(link, file, asked.path)
                                          : asked.kind == ADD && serve_add(link, file, &asked, error);
        if (!goes_on) return asked.kind == SUCCEEDED;
    }
    return false;
}

static const char *wait_for(pid_t child) {
    int status = 0; /* stays so if the host collects its children itself */
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    int code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    return code == TOOK_TOO_LONG   ? "reading it takes far too long for its size"
           : code == TOOK_TOO_MUCH ? "reading it takes far too much memory for its size"
                                   : "it is damaged";
}

bool mote_decode_in_child(mote_mesh_decoder *decoder, void *user, const mote_mesh_file *file, const char *format,
                          mote_error *error) {
    int ends[2];
    bool has_link = socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0;
    for (int i = 0; has_link && i < 2; i++) fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    pid_t child = has_link ? fork() : -1;
    if (child == 0) {
        close(ends[0]);
        be_child(ends[1], decoder, user, *file);
    }
    if (has_link) close(ends[1]);
    if (child < 0) {
        if (has_link) close(ends[0]);
        mote_fail(error, MOTE_ERROR_UNSUPPORTED,
                  "%s meshes are read in a child process, which the system does not allow now; export it as OBJ",
                  format);
        return false;
    }
    mote_error reason = {0};
    bool done = serve(ends[0], file, &reason);
    shutdown(ends[0], SHUT_RDWR); /* closing is not enough, since another thread's child may hold a copy */
    close(ends[0]);
    const char *ending = wait_for(child);
    if (!done && !reason.status)
        mote_fail(&reason, MOTE_ERROR_INPUT, "the %s mesh cannot be read (%s); export it again", format, ending);
    if (error) *error = reason;
    return done;
}

#endif
