// Hosts on several threads, and one that is freed while others use it.
#include "check.h"
#include <pthread.h>

enum { THREADS = 4 };

typedef struct {
  TraceurHost *shared;
  uint64_t digest;
} Work;

static void *work(void *given) {
  Work *own = given;
  TraceurHost *host = yard(NULL);
  for (int tick = 0; tick < 500; tick++) {
    play(host, toward(VEC(1, 0, 0), tick % 50 == 0 ? TRACEUR_BUTTON_JUMP : 0), 1);
    const TraceurStatus status = traceur_host_step(own->shared, DT, NULL, 0);
    CHECK(status == TRACEUR_STATUS_OK || status == TRACEUR_STATUS_BAD_HANDLE);
  }
  own->digest = digest(host);
  OK(traceur_host_free(host));
  return NULL;
}

void test_threads(void) {
  TraceurHost *shared = yard(NULL);
  FAILS(traceur_character_remove(shared, 77), NOT_FOUND, "77");
  pthread_t threads[THREADS];
  Work works[THREADS];
  for (int at = 0; at < THREADS; at++) {
    works[at].shared = shared;
    CHECK(pthread_create(&threads[at], NULL, work, &works[at]) == 0);
  }
  OK(traceur_host_free(shared));
  for (int at = 0; at < THREADS; at++) {
    CHECK(pthread_join(threads[at], NULL) == 0 && works[at].digest == works[0].digest);
  }
  // Each thread has its own message.
  CHECK(strstr(traceur_error_message(), "77") != NULL);
}
