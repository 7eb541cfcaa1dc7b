// The mannequin, a rig, cues and the camera.
#include "check.h"

enum { BONES = 7 };

static void a_planted_foot_stays_put_and_looks_never_feed_back(void) {
  TraceurHost *host = yard(NULL);
  TraceurHost *unseen = yard(NULL);
  TraceurFigure figure = TRACEUR_STRUCT(TraceurFigure);
  FAILS(traceur_character_figure(host, HERO, 1, &figure), NOT_READY, "a figure");
  OK(traceur_character_set_figure(host, HERO, 1));
  const TraceurClip walk = {.size = sizeof walk, .key = "walk", .duration = 1, .speed = 1};
  OK(traceur_character_set_clips(host, HERO, &walk, 1));
  int held = 0;
  for (int tick = 0; tick < 120; tick++) {
    const TraceurLeg before = figure.left_leg;
    play(host, toward(VEC(0.3, 0, 0), 0), 1);
    play(unseen, toward(VEC(0.3, 0, 0), 0), 1);
    OK(traceur_character_figure(host, HERO, 1, &figure));
    if (before.planted && figure.left_leg.planted) {
      NEAR(figure.left_leg.sole.x, before.sole.x, 1e-3);
      held++;
    }
  }
  CHECK(held > 30 && figure.head.y > 1.5 && digest(host) == digest(unseen));
  TraceurCue cue = TRACEUR_STRUCT(TraceurCue);
  OK(traceur_character_cue(host, HERO, &cue));
  CHECK(strcmp(cue.clip, "walk") == 0);
  NEAR(cue.rate, 1.2, 0.01);

  const double pelvis = figure.pelvis.x;
  OK(traceur_host_replay(host, DT, NULL, 0));
  OK(traceur_character_figure(host, HERO, 1, &figure));
  CHECK(figure.pelvis.x == pelvis && digest(host) != digest(unseen));
  OK(traceur_host_free(host));
  OK(traceur_host_free(unseen));
}

static void a_figure_is_where_its_character_is_after_a_rollback_or_a_load(void) {
  TraceurHost *host = yard(NULL);
  TraceurFigure figure = TRACEUR_STRUCT(TraceurFigure);
  TraceurSave *save = NULL;
  OK(traceur_character_set_figure(host, HERO, 1));
  OK(traceur_host_save(host, &save));
  for (int is_load = 0; is_load < 2; is_load++) {
    OK(traceur_character_teleport(host, HERO, VEC(50, 0, 0)));
    OK(traceur_character_figure(host, HERO, 0.5, &figure));
    NEAR(figure.head.x, 50, 0.2);
    OK(traceur_host_step(host, DT, NULL, 0));
    if (is_load) {
      OK(traceur_host_load(host, save));
    } else {
      OK(traceur_host_restore(host, save));
      OK(traceur_host_step(host, DT, NULL, 0));
    }
    OK(traceur_character_figure(host, HERO, 0.5, &figure));
    NEAR(figure.head.x, 0, 0.2);
  }
  OK(traceur_save_free(save));
  OK(traceur_host_free(host));
}

static TraceurBone bone(const char *name, int32_t parent, TraceurVec3 at) {
  return (TraceurBone){sizeof(TraceurBone), parent, {at, {0, 0, 0, 1}, {1, 1, 1}}, name};
}

static void a_rig_follows_its_character_and_plays_its_clip(void) {
  const TraceurBone bones[BONES] = {
      bone("hips", -1, VEC(0, 0.95, 0)),      bone("thigh.L", 0, VEC(0.1, 0, 0)),
      bone("shin.L", 1, VEC(0, -0.44, 0.01)), bone("foot.L", 2, VEC(0, -0.43, -0.01)),
      bone("thigh.R", 0, VEC(-0.1, 0, 0)),    bone("shin.R", 4, VEC(0, -0.44, 0.01)),
      bone("foot.R", 5, VEC(0, -0.43, -0.01))};
  TraceurRig *rig = NULL;
  FAILS(traceur_rig_new(bones, 3, NULL, NULL, &rig), INVALID, "");
  OK(traceur_rig_new(bones, BONES, NULL, NULL, &rig));
  TraceurPlacement frames[2 * BONES];
  for (int at = 0; at < 2 * BONES; at++) {
    frames[at] = bones[at % BONES].rest;
  }
  frames[0].translation.y = frames[BONES].translation.y = 0.7;
  const TraceurClip squat = {.size = sizeof squat, .key = "idle", .duration = 1};
  FAILS(traceur_rig_add_clip(NULL, &squat, frames, BONES), NULL, "rig");
  FAILS(traceur_rig_add_clip(rig, &squat, frames, BONES), INVALID, "two or more frames");
  OK(traceur_rig_add_clip(rig, &squat, frames, sizeof frames / sizeof *frames));

  TraceurHost *host = yard(NULL);
  OK(traceur_character_set_rig(host, HERO, rig));
  OK(traceur_rig_free(rig));
  TraceurPlacement pose[BONES];
  uint32_t planted = 0;
  FAILS(traceur_character_pose(host, HERO, 1, NULL, pose, BONES, NULL), NOT_READY, "step");
  play(host, toward(VEC(1, 0, 0), 0), 60);
  play(host, toward(VEC(0, 0, 0), 0), 120);
  FAILS(traceur_character_pose(host, HERO, NAN, NULL, pose, BONES, NULL), OUT_OF_RANGE, "alpha");
  OK(traceur_character_pose(host, HERO, 1, NULL, pose, BONES, &planted));
  NEAR(pose[0].translation.x, hero(host).position.x, 0.1);
  NEAR(pose[0].translation.y, 0.7, 0.05);
  CHECK(planted == 3);
  OK(traceur_host_free(host));
}

static void the_camera_turns_and_keeps_out_of_a_wall(void) {
  TraceurHost *host = yard(NULL);
  TraceurCamera camera = TRACEUR_STRUCT(TraceurCamera);
  TraceurView view = TRACEUR_STRUCT(TraceurView);
  OK(traceur_camera_defaults(&camera));
  OK(traceur_camera_set(host, HERO, &camera));
  OK(traceur_camera_look(host, HERO, VEC(0, 0, -1)));
  OK(traceur_camera_turn(host, HERO, 90, 0));
  camera.distance = NAN;
  FAILS(traceur_camera_set(host, HERO, &camera), OUT_OF_RANGE, "distance");
  play(host, toward(VEC(0, 0, 0), 0), 120);
  OK(traceur_camera_view(host, HERO, 1, &view));
  NEAR(view.ahead.x, 1, 1e-9);
  NEAR(view.right.z, 1, 1e-9);
  NEAR(view.position.x, -4, 0.1);
  add_box(host, THING, VEC(1, 20, 20), body_at(VEC(-3, 0, 0)));
  play(host, toward(VEC(0, 0, 0), 0), 1);
  OK(traceur_camera_view(host, HERO, 1, &view));
  CHECK(view.position.x > -2.5);
  OK(traceur_host_free(host));
}

static void a_rope_is_drawn_from_its_top_to_the_hands(void) {
  TraceurHost *host = yard(NULL);
  OK(traceur_body_add_rope(host, THING, VEC(0.3, 10, 0), 7, 1));
  OK(traceur_character_teleport(host, HERO, VEC(0, 3, 0)));
  play(host, toward(VEC(1, 0, 0), TRACEUR_BUTTON_GRAB), 30);
  TraceurActivity activity = TRACEUR_STRUCT(TraceurActivity);
  OK(traceur_character_activity(host, HERO, &activity));
  CHECK(activity.clip != NULL && strcmp(activity.clip, "swing") == 0);
  TraceurVec3 points[8];
  size_t count = 0;
  OK(traceur_character_line(host, HERO, points, 8, &count));
  CHECK(count == 2 && points[0].y > 9.9 && points[1].y == activity.point.y);
  OK(traceur_host_free(host));
}

void test_looks(void) {
  a_planted_foot_stays_put_and_looks_never_feed_back();
  a_figure_is_where_its_character_is_after_a_rollback_or_a_load();
  a_rig_follows_its_character_and_plays_its_clip();
  the_camera_turns_and_keeps_out_of_a_wall();
  a_rope_is_drawn_from_its_top_to_the_hands();
}
