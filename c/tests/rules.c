// Dials, modifiers, layers, meters and moves as data.
#include "check.h"

static void dials_are_set_by_name_and_listed(void) {
  TraceurTuning *tuning = NULL;
  OK(traceur_tuning_new(&tuning));
  OK(traceur_tuning_set(tuning, "walk.speed", 2));
  FAILS(traceur_tuning_set(tuning, "walk.speed", -1), OUT_OF_RANGE, "`walk.speed` is -1");
  uint64_t moves = 0;
  OK(traceur_tuning_set_moves(tuning, ~(1ULL << TRACEUR_MOVE_VAULT)));
  OK(traceur_tuning_moves(tuning, &moves));
  CHECK((moves & 7) == 6);
  size_t count = 0;
  OK(traceur_tuning_dials(tuning, NULL, 0, &count));
  TraceurDial *dials = calloc(count, sizeof *dials);
  CHECK(dials != NULL);
  dials[0].size = sizeof *dials;
  OK(traceur_tuning_dials(tuning, dials, count, &count));
  int seen = 0;
  for (size_t at = 0; at < count; at++) {
    seen += strcmp(dials[at].name, "walk.speed") == 0 && dials[at].value == 2 &&
            strcmp(dials[at].unit, "m/s") == 0;
    seen += strcmp(dials[at].choices, "capsule box cylinder") == 0;
  }
  CHECK(seen == 2);
  free(dials);

  TraceurHost *host = yard(tuning);
  OK(traceur_tuning_free(tuning));
  play(host, toward(VEC(1, 0, 0), 0), 60);
  NEAR(hero(host).velocity.x, 2, 1e-9);
  OK(traceur_character_set_dial(host, HERO, "walk.speed", 3));
  play(host, toward(VEC(1, 0, 0), 0), 60);
  NEAR(hero(host).velocity.x, 3, 1e-9);
  OK(traceur_host_free(host));
}

static void modifiers_stack_and_end(void) {
  TraceurHost *host = yard(NULL);
  const TraceurModifier haste = {
      .size = sizeof haste, .kind = TRACEUR_MODIFIER_KIND_PACE, .value = 1.5, .seconds = 2};
  const TraceurModifier mud = {
      .size = sizeof mud, .kind = TRACEUR_MODIFIER_KIND_TIMES, .value = 0.5, .dial = "walk.speed"};
  OK(traceur_character_modify(host, HERO, "haste", &haste, 1));
  OK(traceur_body_set_modifiers(host, FLOOR, &mud, 1));
  play(host, toward(VEC(1, 0, 0), 0), 60);
  NEAR(hero(host).velocity.x, 3, 1e-6);
  double value = 0;
  OK(traceur_character_time_left(host, HERO, "haste", &value));
  NEAR(value, 1, 1e-3);
  OK(traceur_character_remove_effect(host, HERO, "haste"));
  OK(traceur_character_dial(host, HERO, "walk.speed", &value));
  NEAR(value, 2, 1e-6);

  OK(traceur_character_stun(host, HERO, 5));
  CHECK(play(host, toward(VEC(1, 0, 0), TRACEUR_BUTTON_JUMP), 60) ==
        1U << TRACEUR_EVENT_KIND_INPUT_DROPPED);
  CHECK(hero(host).velocity.x == 0 && (hero(host).flags & TRACEUR_FLAG_STUNNED));
  OK(traceur_host_free(host));
}

static void layers_move_a_character_until_there_is_no_room(void) {
  TraceurHost *host = yard(NULL);
  TraceurLayer layer = TRACEUR_STRUCT(TraceurLayer);
  OK(traceur_layer_defaults(TRACEUR_LAYER_KIND_KNOCK, &layer));
  layer.vector = VEC(-8, 0, 0);
  layer.seconds = 0.5;
  OK(traceur_character_add_layer(host, HERO, "blow", &layer));
  OK(traceur_layer_defaults(TRACEUR_LAYER_KIND_STEADY, &layer));
  layer.vector = VEC(0, 0, 1);
  for (int count = 0; count < 3; count++) {
    OK(traceur_character_add_layer(host, HERO, "", &layer));
  }
  FAILS(traceur_character_add_layer(host, HERO, "", &layer), FULL, "only 4");
  play(host, toward(VEC(0, 0, 0), 0), 60);
  NEAR(hero(host).position.x, -2, 0.01);
  NEAR(hero(host).position.z, 3, 0.01);
  OK(traceur_host_free(host));
}

static void a_dash_has_its_own_button_and_costs_stamina(void) {
  TraceurTuning *tuning = NULL;
  OK(traceur_tuning_new(&tuning));
  TraceurMeter meter = TRACEUR_STRUCT(TraceurMeter);
  OK(traceur_meter_defaults(&meter));
  OK(traceur_tuning_add_meter(tuning, &meter));
  TraceurMoveData dash = TRACEUR_STRUCT(TraceurMoveData);
  OK(traceur_move_data_defaults(&dash));
  dash.name = dash.button = "dash";
  dash.distance = 4;
  dash.duration = 0.2;
  dash.cost = 30;
  dash.ends_in = "stop";
  dash.from = "Air";
  uint32_t move = 0;
  FAILS(traceur_tuning_add_move(tuning, &dash, &move), UNKNOWN_NAME, "`ground`, `air`, `any`");
  dash.from = "any";
  OK(traceur_tuning_add_move(tuning, &dash, &move));
  uint64_t button = 0;
  OK(traceur_number(TRACEUR_NAME_KIND_BUTTON, "dash", &button));

  TraceurHost *host = yard(tuning);
  OK(traceur_character_face(host, HERO, VEC(1, 0, 0)));
  play(host, toward(VEC(0, 0, 0), button), 2);
  const char *name = NULL;
  OK(traceur_name(TRACEUR_NAME_KIND_MODE, hero(host).mode, &name));
  CHECK(hero(host).move_id == move && strcmp(name, "dash") == 0);
  play(host, toward(VEC(0, 0, 0), 0), 20);
  OK(traceur_character_request(host, HERO, move, NULL));
  play(host, toward(VEC(0, 0, 0), 0), 20);
  NEAR(hero(host).position.x, 8, 0.01);
  double left = 0;
  OK(traceur_character_meter(host, HERO, "stamina", &left));
  NEAR(left, 40, 1e-3);
  OK(traceur_host_free(host));
  OK(traceur_tuning_free(tuning));
}

void test_rules(void) {
  dials_are_set_by_name_and_listed();
  modifiers_stack_and_end();
  layers_move_a_character_until_there_is_no_room();
  a_dash_has_its_own_button_and_costs_stamina();
}
