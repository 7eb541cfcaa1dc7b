// A character walks up some stairs, and vaults a wall on the landing.
#include <stdio.h>
#include <stdlib.h>
#include <traceur.h>

enum { HERO = 1, MOST_EVENTS = 32 };

static void check(TraceurStatus status) {
  if (status != TRACEUR_STATUS_OK) {
    fprintf(stderr, "%s\n", traceur_error_message());
    exit(EXIT_FAILURE);
  }
}

static void add_box(TraceurHost *host, uint64_t key, TraceurVec3 extent, TraceurVec3 center) {
  TraceurShape *shape = NULL;
  TraceurBody body = TRACEUR_STRUCT(TraceurBody);
  check(traceur_shape_box(extent, &shape));
  check(traceur_body_defaults(&body));
  body.pose.position = center;
  check(traceur_body_add(host, key, shape, &body));
  check(traceur_shape_free(shape));
}

int main(void) {
  TraceurHost *host = NULL;
  check(traceur_host_new(&host));
  add_box(host, 0, (TraceurVec3){40, 1, 8}, (TraceurVec3){10, -0.5, 0});
  for (int step = 1; step <= 4; step++) {
    add_box(host, step, (TraceurVec3){20, 0.2, 4},
            (TraceurVec3){12 + 0.3 * step, 0.2 * step - 0.1, 0});
  }
  add_box(host, 5, (TraceurVec3){0.4, 0.9, 4}, (TraceurVec3){7, 1.25, 0});
  check(traceur_character_add(host, HERO, NULL, (TraceurVec3){0, 0, 0}));

  TraceurInput input = TRACEUR_STRUCT(TraceurInput);
  input.character = HERO;
  input.movement.x = 1;

  TraceurCharacter hero = TRACEUR_STRUCT(TraceurCharacter);
  TraceurEvent events[MOST_EVENTS] = {{.size = sizeof(TraceurEvent)}};
  TraceurFrame frame = TRACEUR_STRUCT(TraceurFrame);
  frame.characters = &hero;
  frame.character_capacity = 1;
  frame.events = events;
  frame.event_capacity = MOST_EVENTS;

  for (int tick = 0; tick < 180; tick++) {
    // A player would press jump. This one asks whether that would vault.
    TraceurVerdict ahead = TRACEUR_STRUCT(TraceurVerdict);
    check(traceur_probe_vault(host, HERO, &ahead));
    input.buttons = ahead.traversal == TRACEUR_TRAVERSAL_VAULT ? TRACEUR_BUTTON_JUMP : 0;

    check(traceur_host_step(host, 1.0 / 60.0, &input, 1));
    check(traceur_host_read(host, 1.0, &frame));
    for (size_t at = 0; at < frame.event_count; at++) {
      const char *text = NULL;
      check(traceur_event_text(&events[at], &text));
      printf("%s\n", text);
    }
  }
  printf("ended at x = %.1f, y = %.1f\n", hero.position.x, hero.position.y);
  check(traceur_host_free(host));
  return EXIT_SUCCESS;
}
