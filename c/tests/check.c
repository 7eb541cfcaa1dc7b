#include "check.h"

void fail(const char *condition, const char *file, int line) {
  fprintf(stderr, "%s:%d: failed: %s\nlast message: %s\n", file, line, condition,
          traceur_error_message());
  _Exit(EXIT_FAILURE);
}

TraceurBody body_at(TraceurVec3 position) {
  TraceurBody body = TRACEUR_STRUCT(TraceurBody);
  OK(traceur_body_defaults(&body));
  body.pose.position = position;
  return body;
}

void add_box(TraceurHost *host, uint64_t key, TraceurVec3 extent, TraceurBody body) {
  TraceurShape *shape = NULL;
  OK(traceur_shape_box(extent, &shape));
  OK(traceur_body_add(host, key, shape, &body));
  OK(traceur_shape_free(shape));
}

TraceurHost *yard(const TraceurTuning *tuning) {
  TraceurHost *host = NULL;
  OK(traceur_host_new(&host));
  add_box(host, FLOOR, VEC(200, 1, 200), body_at(VEC(0, -0.5, 0)));
  OK(traceur_character_add(host, HERO, tuning, VEC(0, 0, 0)));
  play(host, toward(VEC(0, 0, 0), 0), 2);
  return host;
}

TraceurInput toward(TraceurVec3 movement, uint64_t buttons) {
  return (TraceurInput){
      .size = sizeof(TraceurInput), .character = HERO, .movement = movement, .buttons = buttons};
}

uint32_t play(TraceurHost *host, TraceurInput input, int ticks) {
  TraceurEvent events[64] = {{.size = sizeof(TraceurEvent)}};
  TraceurFrame frame = {.size = sizeof frame, .events = events, .event_capacity = 64};
  uint32_t kinds = 0;
  for (int tick = 0; tick < ticks; tick++) {
    OK(traceur_host_step(host, DT, &input, 1));
    OK(traceur_host_read(host, 1, &frame));
    for (size_t at = 0; at < frame.event_count; at++) {
      kinds |= 1U << events[at].kind;
    }
  }
  return kinds;
}

TraceurCharacter hero(const TraceurHost *host) {
  TraceurCharacter character = TRACEUR_STRUCT(TraceurCharacter);
  OK(traceur_character_get(host, HERO, 1, &character));
  return character;
}

uint64_t digest(const TraceurHost *host) {
  uint64_t hash = 0;
  OK(traceur_character_digest(host, HERO, &hash));
  return hash;
}
