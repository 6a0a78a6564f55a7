/* Preloaded into an engine: delays or fails the writes and flushes of one folder's files, and keeps
 * a copy of each as it was last flushed, which is what a power cut would leave.
 *
 * SICK_FOLDER names the folder. SICK_CONTROL names a file of four ints, which a test changes at
 * will: a flush's delay in ms and its errno, then the same for a write. Copies go to SICK_FLUSHED.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static volatile int *control;
static const char *folder, *flushed;
static int (*real_fsync)(int), (*real_fdatasync)(int);
static ssize_t (*real_pwrite)(int, const void *, size_t, off64_t);
static pthread_mutex_t copying = PTHREAD_MUTEX_INITIALIZER;

__attribute__((constructor)) static void start(void) {
    real_fsync = dlsym(RTLD_NEXT, "fsync");
    real_fdatasync = dlsym(RTLD_NEXT, "fdatasync");
    real_pwrite = dlsym(RTLD_NEXT, "pwrite64");
    folder = getenv("SICK_FOLDER");
    flushed = getenv("SICK_FLUSHED");
    int file = open(getenv("SICK_CONTROL"), O_RDONLY);
    control = mmap(NULL, 4 * sizeof(int), PROT_READ, MAP_SHARED, file, 0);
    close(file);
}

static int is_sick(int file, char *path) {
    char link[64];
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    ssize_t length = readlink(link, path, PATH_MAX - 1);
    path[length < 0 ? 0 : length] = 0;
    return !strncmp(path, folder, strlen(folder));
}

/* Read through the caller's own descriptor: closing another would drop SQLite's locks. */
static char *contents(int file, ssize_t *size) {
    struct stat found;
    if (!flushed || fstat(file, &found) || !S_ISREG(found.st_mode)) return NULL;
    char *bytes = malloc(found.st_size + 1);
    *size = pread(file, bytes, found.st_size, 0);
    if (*size >= 0) return bytes;
    free(bytes);
    return NULL;
}

static void keep(const char *path, const char *bytes, ssize_t size, long turn) {
    static long kept_wal_turn;
    char draft[PATH_MAX], copy[PATH_MAX];
    snprintf(draft, sizeof draft, "%s/.draft", flushed);
    snprintf(copy, sizeof copy, "%s%s", flushed, strrchr(path, '/'));
    pthread_mutex_lock(&copying);
    /* Two threads flush the log's -wal, and the slower must not bring an older copy back. */
    int is_wal = strstr(path, "show.db-wal") != NULL;
    if (!is_wal || turn > kept_wal_turn) {
        if (is_wal) kept_wal_turn = turn;
        int file = open(draft, O_WRONLY | O_CREAT | O_TRUNC, 0666);
        if (write(file, bytes, size) == size) rename(draft, copy);
        close(file);
    }
    pthread_mutex_unlock(&copying);
}

static int flush(int file, int (*real)(int)) {
    static long turns;
    char path[PATH_MAX];
    if (!is_sick(file, path)) return real(file);
    /* A flush vouches only for what was written before it began. */
    ssize_t size = 0;
    pthread_mutex_lock(&copying);
    long turn = ++turns;
    char *bytes = contents(file, &size);
    pthread_mutex_unlock(&copying);
    usleep(control[0] * 1000);
    int error = control[1];
    if (!error && bytes) keep(path, bytes, size, turn);
    free(bytes);
    if (!error) return flushed ? 0 : real(file);
    errno = error;
    return -1;
}

int fsync(int file) { return flush(file, real_fsync); }

int fdatasync(int file) { return flush(file, real_fdatasync); }

ssize_t pwrite64(int file, const void *bytes, size_t size, off64_t at) {
    char path[PATH_MAX];
    if ((control[2] || control[3]) && is_sick(file, path)) {
        usleep(control[2] * 1000);
        if ((errno = control[3])) return -1;
    }
    return real_pwrite(file, bytes, size, at);
}
