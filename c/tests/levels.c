// Level files and tuning files.
#include "check.h"

static const char SCENE[] =
    "start = [0, 0, 0]\r\n"
    "[[solid]]\r\nshape = 'box'\r\nsize = [4, 1, 4]\r\ncenter = [0, -0.5, 0]\r\n"
    "motion = { velocity = [1, 0, 0] }\r\n"
    "[[solid]]\r\nshape = 'mesh'\r\nfile = 'art/Island.obj'\r\n"
    "[[solid]]\r\nshape = 'box'\r\nsize = [1, 4, 4]\r\ncenter = [6, 1, 0]\r\n"
    "sensor = true\r\nteleport = [0, 0, 50]\r\n";
static const char ISLAND[] = "v -9 0 40\nv 9 0 40\nv 0 0 60\nf 1 2 3\n";

static TraceurHost *host_of(const TraceurLevel *level) {
  TraceurHost *host = NULL;
  TraceurLevelInfo info = TRACEUR_STRUCT(TraceurLevelInfo);
  OK(traceur_level_info(level, &info));
  CHECK(info.has_start);
  OK(traceur_host_from_level(level, &host));
  OK(traceur_character_add(host, HERO, NULL, info.start));
  return host;
}

static void its_platforms_move_and_its_clock_is_saved(const TraceurLevel *level) {
  const TraceurInput idle = toward(VEC(0, 0, 0), 0);
  TraceurHost *host = host_of(level);
  play(host, idle, 120);
  NEAR(hero(host).position.x, 2, 0.05);
  TraceurMotion motion = TRACEUR_STRUCT(TraceurMotion);
  TraceurFrame frame = {.size = sizeof frame, .motions = &motion, .motion_capacity = 1};
  OK(traceur_host_read(host, 0.5, &frame));
  NEAR(motion.pose.position.x, 2 - DT / 2, 1e-9);
  FAILS(traceur_body_remove(host, motion.body), INVALID, "its level");

  TraceurSave *save = NULL;
  uint8_t bytes[4096];
  size_t count = 0;
  OK(traceur_host_save(host, &save));
  OK(traceur_save_to_bytes(save, bytes, sizeof bytes, &count));
  OK(traceur_save_free(save));
  CHECK(play(host, idle, 300) & (1U << TRACEUR_EVENT_KIND_TELEPORTED));
  CHECK(hero(host).position.z == 50 && (hero(host).flags & TRACEUR_FLAG_GROUNDED));

  TraceurHost *later = host_of(level);
  TraceurHost *bare = yard(NULL);
  OK(traceur_save_from_bytes(bytes, count, &save));
  FAILS(traceur_host_load(bare, save), INVALID, "from a level");
  OK(traceur_host_load(later, save));
  play(later, idle, 60);
  NEAR(hero(later).position.x, 3, 0.05);
  play(later, idle, 240);
  CHECK(digest(later) == digest(host));
  OK(traceur_save_free(save));
  OK(traceur_host_free(bare));
  OK(traceur_host_free(later));
  OK(traceur_host_free(host));
}

static void a_games_own_platform_carries_in_it_too(const TraceurLevel *level) {
  TraceurHost *host = host_of(level);
  add_box(host, THING, VEC(4, 1, 4), body_at(VEC(0, 9.5, 0)));
  OK(traceur_host_set_gravity(host, VEC(0, -3, 0)));
  OK(traceur_character_teleport(host, HERO, VEC(0, 11.5, 0)));
  play(host, toward(VEC(0, 0, 0), 0), 30);
  CHECK(hero(host).position.y > 10.5);
  play(host, toward(VEC(0, 0, 0), 0), 60);
  for (int tick = 1; tick <= 60; tick++) {
    OK(traceur_body_move(host, THING, AT(0, 9.5, tick * DT)));
    play(host, toward(VEC(0, 0, 0), 0), 1);
  }
  NEAR(hero(host).position.z, 1, 1e-6);
  OK(traceur_host_free(host));
}

static void a_tuning_file_is_taken_whole_or_not_at_all(void) {
  TraceurTuning *tuning = NULL;
  const char *text = NULL;
  OK(traceur_tuning_new(&tuning));
  OK(traceur_tuning_apply(tuning, "[walk]\nspeed = 2.5\n"));
  FAILS(traceur_tuning_apply(tuning, "[walk]\nspeed = 3\nsped = 1\n"), BAD_FILE, "sped");
  OK(traceur_tuning_text(tuning, &text));
  CHECK(strstr(text, "speed = 2.5") != NULL);
  OK(traceur_tuning_free(tuning));
}

void test_levels(void) {
  const TraceurFile files[2] = {
      {sizeof(TraceurFile), "yard.toml", (const uint8_t *)SCENE, strlen(SCENE)},
      {sizeof(TraceurFile), "island.obj", (const uint8_t *)ISLAND, strlen(ISLAND)}};
  TraceurLevel *level = NULL;
  FAILS(traceur_level_open("no such level.glb", NULL, &level), BAD_FILE, "no such level.glb");
  FAILS(traceur_level_read(files, 1, NULL, &level), BAD_FILE, "Island.obj");
  OK(traceur_level_read(files, 2, NULL, &level));
  its_platforms_move_and_its_clock_is_saved(level);
  a_games_own_platform_carries_in_it_too(level);
  OK(traceur_level_free(level));
  a_tuning_file_is_taken_whole_or_not_at_all();
}
