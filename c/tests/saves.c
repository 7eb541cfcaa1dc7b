// Rollback, saved games and one character's state.
#include "check.h"

static uint64_t go_on(TraceurHost *host) {
  play(host, toward(VEC(1, 0, 0.2), 0), 40);
  return digest(host);
}

void test_saves(void) {
  TraceurHost *host = yard(NULL);
  play(host, toward(VEC(1, 0, 0), TRACEUR_BUTTON_JUMP), 10);
  uint8_t state[4096];
  uint8_t bytes[4096];
  size_t state_count = 0;
  size_t count = 0;
  TraceurSave *save = NULL;
  OK(traceur_character_state(host, HERO, state, sizeof state, &state_count));
  OK(traceur_host_save(host, &save));
  OK(traceur_save_to_bytes(save, bytes, sizeof bytes, &count));
  const uint64_t end = go_on(host);

  OK(traceur_character_remove(host, HERO));
  OK(traceur_host_restore(host, save));
  OK(traceur_save_free(save));
  CHECK(hero(host).mode == TRACEUR_MODE_AIR && go_on(host) == end);
  FAILS(traceur_character_set_state(host, HERO, state, state_count - 1), BAD_SAVE, "damaged");
  OK(traceur_character_set_state(host, HERO, state, state_count));
  CHECK(go_on(host) == end);

  FAILS(traceur_save_from_bytes(bytes, count - 1, &save), BAD_SAVE, "damaged");
  OK(traceur_save_from_bytes(bytes, count, &save));
  OK(traceur_character_remove(host, HERO));
  FAILS(traceur_host_load(host, save), NOT_FOUND, "character 1");
  uint64_t key = 0;
  OK(traceur_save_characters(save, &key, 1, &count));
  OK(traceur_character_add(host, key, NULL, VEC(9, 9, 9)));
  OK(traceur_host_load(host, save));
  CHECK(go_on(host) == end);
  OK(traceur_save_free(save));
  OK(traceur_host_free(host));
}
