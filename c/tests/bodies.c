// Bodies, things, rays and probes.
#include "check.h"

static void a_platform_carries_its_rider_however_often_it_is_moved(void) {
  TraceurHost *host = yard(NULL);
  for (int tick = 1; tick <= 60; tick++) {
    OK(traceur_body_move(host, FLOOR, AT((tick - 0.5) * DT, -0.5, 0)));
    OK(traceur_body_move(host, FLOOR, AT(tick * DT, -0.5, 0)));
    play(host, toward(VEC(0, 0, 0), 0), 1);
  }
  NEAR(hero(host).position.x, 1, 1e-6);
  CHECK(hero(host).base == FLOOR &&
        hero(host).flags == (TRACEUR_FLAG_GROUNDED | TRACEUR_FLAG_HAS_BASE));
  TraceurFrame frame = TRACEUR_STRUCT(TraceurFrame);
  OK(traceur_host_read(host, 1, &frame));
  CHECK(frame.motion_count == 0);

  OK(traceur_host_shift_origin(host, VEC(1, 0, 0)));
  NEAR(hero(host).position.x, 0, 1e-6);
  TraceurBody floor = TRACEUR_STRUCT(TraceurBody);
  OK(traceur_body_get(host, FLOOR, &floor));
  floor.enabled = 0;
  OK(traceur_body_set(host, FLOOR, &floor));
  play(host, toward(VEC(0, 0, 0), 0), 30);
  CHECK(hero(host).mode == TRACEUR_MODE_AIR);
  OK(traceur_body_get(host, FLOOR, &floor));
  CHECK(!floor.enabled);
  OK(traceur_host_free(host));
}

static void a_door_is_listed_until_it_is_drawn_at_rest(void) {
  TraceurHost *host = yard(NULL);
  TraceurBody door = body_at(VEC(0, 1.05, 2));
  door.role = TRACEUR_ROLE_DOOR;
  add_box(host, THING, VEC(1.2, 2, 0.06), door);
  TraceurMotion motion = TRACEUR_STRUCT(TraceurMotion);
  TraceurFrame frame = {.size = sizeof frame, .motions = &motion, .motion_capacity = 1};
  TraceurSave *shut = NULL;
  OK(traceur_host_save(host, &shut));
  for (int drawn = 0; drawn < 40; drawn++) {
    play(host, toward(VEC(0, 0, 1), 0), 6);
    OK(traceur_host_read(host, 0.25, &frame));
  }
  OK(traceur_body_get(host, THING, &door));
  CHECK(hero(host).position.z > 5 && frame.motion_count == 0 && motion.body == THING);
  CHECK(fabs(door.pose.rotation.y) > 0.3 && motion.pose.rotation.y == door.pose.rotation.y);

  OK(traceur_host_restore(host, shut));
  OK(traceur_save_free(shut));
  for (int tick = 0; tick < 90; tick++) {
    OK(traceur_host_replay(host, DT, NULL, 0));
  }
  OK(traceur_host_step(host, DT, NULL, 0));
  OK(traceur_host_read(host, 0.25, &frame));
  CHECK(frame.motion_count == 1 && motion.pose.rotation.y == 0);
  OK(traceur_host_free(host));
}

static void an_engine_is_given_the_pushes_on_its_bodies(void) {
  TraceurHost *host = NULL;
  OK(traceur_host_for_engine(&host));
  add_box(host, FLOOR, VEC(20, 1, 20), body_at(VEC(0, -0.5, 0)));
  TraceurBody crate = body_at(VEC(1.5, 1, 0));
  crate.mass = 30;
  add_box(host, THING, VEC(1, 2, 3), crate);
  OK(traceur_character_add(host, HERO, NULL, VEC(0, 0, 0)));
  play(host, toward(VEC(1, 0, 0), 0), 60);
  TraceurImpulse impulses[4] = {{.size = sizeof(TraceurImpulse)}};
  TraceurContact contacts[8] = {{.size = sizeof(TraceurContact)}};
  TraceurFrame frame = {.size = sizeof frame,
                        .impulses = impulses,
                        .impulse_capacity = 4,
                        .contacts = contacts,
                        .contact_capacity = 8};
  OK(traceur_host_read(host, 1, &frame));
  CHECK(frame.impulse_count == 1 && impulses[0].body == THING && impulses[0].impulse.x > 0);
  CHECK(frame.contact_count >= 2 && contacts[0].character == HERO);
  OK(traceur_host_free(host));
}

static void rays_and_probes_say_what_is_ahead(void) {
  TraceurHost *host = yard(NULL);
  TraceurBody wall = body_at(VEC(2, 4, 0));
  wall.tag = 7;
  add_box(host, THING, VEC(2, 8, 8), wall);
  TraceurHit hit = TRACEUR_STRUCT(TraceurHit);
  OK(traceur_host_ray(host, VEC(-3, 1, 0), VEC(8, 0, 0), NULL, &hit));
  CHECK(hit.found && hit.is_character && hit.body == HERO);
  TraceurFilter filter = TRACEUR_STRUCT(TraceurFilter);
  OK(traceur_filter_defaults(&filter));
  filter.has_except = 1;
  filter.except = HERO;
  OK(traceur_host_ray(host, VEC(-3, 1, 0), VEC(8, 0, 0), &filter, &hit));
  CHECK(hit.body == THING && hit.tag == 7 && hit.normal.x == -1);
  NEAR(hit.fraction, 0.5, 1e-3);
  OK(traceur_host_sweep(host, (TraceurCapsule){{-3, 2, 0}, {-3, 3, 0}, 0.8}, VEC(8, 0, 0), &filter,
                        &hit));
  NEAR(hit.fraction, 0.4, 1e-3);
  OK(traceur_host_ray(host, VEC(-3, 1, 0), VEC(0, 8, 0), NULL, &hit));
  CHECK(!hit.found && hit.fraction == 1);

  play(host, toward(VEC(1, 0, 0), 0), 60);
  TraceurVerdict verdict = TRACEUR_STRUCT(TraceurVerdict);
  OK(traceur_probe_step(host, HERO, &verdict));
  CHECK(!verdict.allowed && verdict.reason == TRACEUR_REASON_TOO_TALL &&
        strstr(verdict.text, "too tall"));
  OK(traceur_probe_move(host, HERO, TRACEUR_MOVE_CLIMB, &verdict));
  CHECK(verdict.allowed && verdict.reason == TRACEUR_REASON_NONE);

  TraceurBool found = 0;
  TraceurVec3 place = {0};
  OK(traceur_character_free_place(host, HERO, VEC(1.2, 0, 0), 3, &found, &place));
  CHECK(found && place.x < 1);
  OK(traceur_host_free(host));
}

static void a_compound_gives_back_its_parts(void) {
  TraceurShape *mesh = NULL;
  TraceurShape *both = NULL;
  const TraceurVec3 corners[3] = {{-2, 0, -2}, {4, 0, -2}, {-2, 0, 4}};
  OK(traceur_shape_mesh(corners, 3, (uint32_t[]){0, 1, 2}, 3, &mesh));
  TraceurPart parts[2] = {{sizeof(TraceurPart), AT(0, 1, 0), mesh},
                          {sizeof(TraceurPart), AT(9, 2, 0), mesh}};
  OK(traceur_shape_compound(parts, 2, &both));
  OK(traceur_shape_free(mesh));
  TraceurHost *host = yard(NULL);
  OK(traceur_body_set_shape(host, FLOOR, both));
  OK(traceur_shape_free(both));
  OK(traceur_character_teleport(host, HERO, VEC(9, 3, 0)));
  play(host, toward(VEC(0, 0, 0), 0), 60);
  NEAR(hero(host).position.y, 1.5, 0.01);

  size_t count = 0;
  OK(traceur_body_shape(host, FLOOR, &both));
  FAILS(traceur_shape_parts(both, parts, 1, &count), TOO_SMALL, "2");
  OK(traceur_shape_parts(both, parts, 2, &count));
  TraceurShapeInfo info = TRACEUR_STRUCT(TraceurShapeInfo);
  OK(traceur_shape_info(parts[1].shape, &info));
  CHECK(info.kind == TRACEUR_SHAPE_KIND_MESH && info.index_count == 3 && info.vertices[1].x == 4);
  OK(traceur_shape_free(parts[0].shape));
  OK(traceur_shape_free(parts[1].shape));
  OK(traceur_shape_free(both));
  OK(traceur_host_free(host));
}

void test_bodies(void) {
  a_platform_carries_its_rider_however_often_it_is_moved();
  a_door_is_listed_until_it_is_drawn_at_rest();
  an_engine_is_given_the_pushes_on_its_bodies();
  rays_and_probes_say_what_is_ahead();
  a_compound_gives_back_its_parts();
}
