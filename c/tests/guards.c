// Bad input gives a code and a message, and changes nothing.
#include "check.h"

static void a_step_with_one_bad_input_moves_nobody(TraceurHost *host) {
  const uint64_t before = digest(host);
  OK(traceur_character_add(host, 2, NULL, VEC(5, 0, 0)));
  TraceurInput inputs[2] = {toward(VEC(1, 0, 0), 0), toward(VEC(0, NAN, 0), 0)};
  inputs[1].character = 2;
  FAILS(traceur_host_step(host, DT, inputs, 2), OUT_OF_RANGE, "`inputs[1]`: `");
  inputs[1] = toward(VEC(0, 0, 0), 1ULL << 50);
  FAILS(traceur_host_step(host, DT, inputs, 2), OUT_OF_RANGE, "`buttons`");
  inputs[1].buttons = 0;
  inputs[1].disabled = 1ULL << TRACEUR_MOVE_WALK;
  FAILS(traceur_host_step(host, DT, inputs, 2), OUT_OF_RANGE, "`disabled`");
  inputs[1].character = 77;
  FAILS(traceur_host_step(host, DT, inputs, 2), NOT_FOUND, "77");
  FAILS(traceur_host_step(host, DT, NULL, 1), NULL, "`inputs`");
  FAILS(traceur_host_step(host, DT, inputs, (size_t)-1), OUT_OF_RANGE, "elements");
  FAILS(traceur_host_step(host, 0, inputs, 1), OUT_OF_RANGE, "`dt`");
  CHECK(digest(host) == before);
  // Nor was the good input kept.
  OK(traceur_host_step(host, DT, NULL, 0));
  CHECK(hero(host).velocity.x == 0);
}

static void a_struct_of_another_size_is_not_read_past_its_size(TraceurHost *host) {
  uint64_t *small = calloc(1, sizeof *small);
  CHECK(small != NULL);
  FAILS(traceur_host_step(host, DT, (TraceurInput *)small, 1), BAD_SIZE, "TraceurInput has");
  FAILS(traceur_character_get(host, HERO, 1, (TraceurCharacter *)small), BAD_SIZE,
        "`character` is 0");
  free(small);
}

static void a_short_array_is_left_alone_and_the_count_is_given(TraceurHost *host) {
  TraceurCharacter only = TRACEUR_STRUCT(TraceurCharacter);
  TraceurFrame frame = {.size = sizeof frame, .characters = &only, .character_capacity = 1};
  FAILS(traceur_host_read(host, 1, &frame), TOO_SMALL, "room for 1, but there are 2");
  CHECK(frame.character_count == 2 && frame.contact_count == 2 && only.key == 0);
}

static void bad_bodies_and_names_are_named(TraceurHost *host) {
  TraceurShape *shape = NULL;
  const TraceurVec3 corners[3] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
  FAILS(traceur_shape_mesh(corners, 3, (uint32_t[]){0, 1, 3}, 3, &shape), OUT_OF_RANGE, "vertex 3");
  FAILS(traceur_shape_mesh(corners, 3, (uint32_t[]){0, 1}, 2, &shape), INVALID, "three");
  FAILS(traceur_shape_hull(corners, 3, &shape), INVALID, "four points");
  FAILS(traceur_shape_heightfield((double[]){0, 0, NAN, 0}, 2, 2, 1, 1, &shape), OUT_OF_RANGE,
        "NaN");
  FAILS(traceur_shape_heightfield((double[]){0, 0, 0, 0}, 2, 2, NAN, 1, &shape), OUT_OF_RANGE,
        "NaN");
  CHECK(shape == NULL);
  OK(traceur_shape_mesh(corners, 3, (uint32_t[]){0, 1, 2}, 3, &shape));
  TraceurBody pool = body_at(VEC(0, 0, 0));
  pool.role = TRACEUR_ROLE_WATER;
  FAILS(traceur_body_add(host, THING, shape, &pool), INVALID, "needs an inside");
  OK(traceur_shape_free(shape));

  OK(traceur_shape_sphere(1, &shape));
  TraceurBody body = TRACEUR_STRUCT(TraceurBody);
  FAILS(traceur_body_add(host, THING, shape, &body), OUT_OF_RANGE, "`rotation`");
  body = body_at(VEC(0, 0, 0));
  FAILS(traceur_body_add(host, FLOOR, shape, &body), DUPLICATE, "1000");
  body.role = 99;
  FAILS(traceur_body_add(host, THING, shape, &body), OUT_OF_RANGE, "`role` is 99");
  body.role = TRACEUR_ROLE_SOLID;
  body.friction = NAN;
  FAILS(traceur_body_add(host, THING, shape, &body), OUT_OF_RANGE, "friction");
  FAILS(traceur_body_remove(host, THING), NOT_FOUND, "2000");
  OK(traceur_shape_free(shape));

  FAILS(traceur_character_add(host, HERO, NULL, VEC(0, 0, 0)), DUPLICATE, "1");
  FAILS(traceur_character_set_dial(host, HERO, "walk.sped", 1), UNKNOWN_NAME, "`walk.sped`");
  FAILS(traceur_character_set_dial(host, HERO, "walk.\xff", 1), INVALID, "UTF-8");
  FAILS(traceur_character_request(host, HERO, 40, NULL), UNKNOWN_NAME, "does not have");
}

static void one_who_flies_out_of_range_is_held_and_stops_no_other(void) {
  TraceurHost *host = yard(NULL);
  OK(traceur_character_add(host, 2, NULL, VEC(1e9, 1e9, 0)));
  TraceurInput input = toward(VEC(0, 0, 0), 0);
  input.character = 2;
  input.has_gravity = 1;
  TraceurStatus status = TRACEUR_STATUS_OK;
  for (int second = 0; second < 100000 && status == TRACEUR_STATUS_OK; second++) {
    OK(traceur_character_launch(host, 2, VEC(1e5, 0, 0)));
    status = traceur_host_step(host, 1, &input, 1);
  }
  FAILS(status, FAULT, "character 2: `state.position`");
  input = toward(VEC(1, 0, 0), 0);
  FAILS(traceur_host_step(host, 1, &input, 1), FAULT, "character 2");
  TraceurCharacter lost = TRACEUR_STRUCT(TraceurCharacter);
  const char *text = NULL;
  OK(traceur_character_get(host, 2, 1, &lost));
  OK(traceur_character_fault(host, 2, &text));
  CHECK((lost.flags & TRACEUR_FLAG_FAULTED) && text != NULL && hero(host).position.x > 1);
  OK(traceur_host_free(host));
}

void test_guards(void) {
  one_who_flies_out_of_range_is_held_and_stops_no_other();
  TraceurHost *host = yard(NULL);
  a_step_with_one_bad_input_moves_nobody(host);
  a_struct_of_another_size_is_not_read_past_its_size(host);
  a_short_array_is_left_alone_and_the_count_is_given(host);
  bad_bodies_and_names_are_named(host);
  OK(traceur_host_free(host));
  FAILS(traceur_host_free(host), BAD_HANDLE, "freed");
}
