// Plays the determinism scenes, and compares their hashes with Rust's.
#include "check.h"
#include <inttypes.h>

enum { MOST_NUMBERS = 512, MOST_CHARACTERS = 16, LONGEST_LINE = 17 * MOST_NUMBERS };

typedef struct {
  char name[64];
  uint64_t pinned, hash;
  TraceurHost *host;
  TraceurInput inputs[MOST_CHARACTERS];
  size_t characters;
} Scene;

static TraceurVec3 vector(const double *at) { return VEC(at[0], at[1], at[2]); }

static TraceurPose pose(const double *at) {
  return (TraceurPose){vector(at), {at[3], at[4], at[5], at[6]}};
}

static void add_body(TraceurHost *host, const char *word, const double *numbers, size_t count) {
  const double *sizes = numbers + 10;
  TraceurShape *shape = NULL;
  if (strcmp(word, "box") == 0) {
    OK(traceur_shape_box(vector(sizes), &shape));
  } else if (strcmp(word, "cylinder") == 0) {
    OK(traceur_shape_cylinder(sizes[0], sizes[1], &shape));
  } else if (strcmp(word, "capsule") == 0) {
    OK(traceur_shape_capsule(sizes[0], sizes[1], &shape));
  } else {
    const size_t columns = (size_t)sizes[0];
    CHECK(strcmp(word, "heightfield") == 0 && columns > 0);
    OK(traceur_shape_heightfield(sizes + 2, columns, (count - 12) / columns, sizes[1], sizes[1],
                                 &shape));
  }
  TraceurBody body = body_at(VEC(0, 0, 0));
  body.role = (uint32_t)numbers[1];
  body.grips = numbers[2] != 0;
  body.pose = pose(numbers + 3);
  OK(traceur_body_add(host, (uint64_t)numbers[0], shape, &body));
  OK(traceur_shape_free(shape));
}

static void add_character(Scene *scene, const double *numbers) {
  const uint64_t key = (uint64_t)numbers[0];
  if (key < scene->characters) {
    OK(traceur_character_remove(scene->host, key));
  } else {
    CHECK(key == scene->characters++ && key < MOST_CHARACTERS);
  }
  TraceurTuning *tuning = NULL;
  OK(traceur_tuning_new(&tuning));
  OK(traceur_tuning_set(tuning, "body.shape", numbers[1]));
  OK(traceur_tuning_set(tuning, "body.length", numbers[2]));
  OK(traceur_character_add(scene->host, key, tuning, vector(numbers + 3)));
  OK(traceur_character_launch(scene->host, key, vector(numbers + 6)));
  OK(traceur_tuning_free(tuning));
}

static void step(Scene *scene, double dt) {
  OK(traceur_host_step(scene->host, dt, scene->inputs, scene->characters));
  for (uint64_t key = 0; key < scene->characters; key++) {
    uint64_t digest = 0;
    OK(traceur_character_digest(scene->host, key, &digest));
    scene->hash = ((scene->hash << 5 | scene->hash >> 59) * 31) ^ digest;
  }
}

static void call(Scene *scene, const char *word, char *rest) {
  double numbers[MOST_NUMBERS] = {0};
  size_t count = 0;
  while (*rest != '\n' && *rest != '\0') {
    const uint64_t bits = strtoull(rest, &rest, 16);
    CHECK(count < MOST_NUMBERS);
    memcpy(&numbers[count++], &bits, sizeof bits);
  }
  if (strcmp(word, "step") == 0) {
    step(scene, numbers[0]);
  } else if (strcmp(word, "move") == 0) {
    OK(traceur_body_move(scene->host, (uint64_t)numbers[0], pose(numbers + 1)));
  } else if (strcmp(word, "input") == 0) {
    const size_t key = (size_t)numbers[0];
    scene->inputs[key] = toward(vector(numbers + 1), (uint64_t)numbers[4]);
    scene->inputs[key].character = key;
  } else if (strcmp(word, "character") == 0) {
    add_character(scene, numbers);
  } else if (strcmp(word, "gravity") == 0) {
    OK(traceur_host_set_gravity(scene->host, vector(numbers)));
  } else if (strcmp(word, "rope") == 0) {
    OK(traceur_body_add_rope(scene->host, (uint64_t)numbers[0], vector(numbers + 1), numbers[4],
                             1));
  } else {
    add_body(scene->host, word, numbers, count);
  }
}

static void finish(const Scene *scene) {
  printf("%s: %016" PRIx64 " from C, %016" PRIx64 " from Rust\n", scene->name, scene->hash,
         scene->pinned);
  fflush(stdout);
  CHECK(scene->hash == scene->pinned);
  OK(traceur_host_free(scene->host));
}

void test_tape(const char *path) {
  FILE *file = fopen(path, "r");
  CHECK(file != NULL);
  static char line[LONGEST_LINE];
  Scene scene = {.host = NULL};
  while (fgets(line, sizeof line, file) != NULL) {
    char *rest = line + strcspn(line, " ");
    *rest++ = '\0';
    if (strcmp(line, "scene") != 0) {
      call(&scene, line, rest);
      continue;
    }
    if (scene.host != NULL) {
      finish(&scene);
    }
    const size_t length = strcspn(rest, " ");
    scene = (Scene){.pinned = strtoull(rest + length, NULL, 16)};
    snprintf(scene.name, sizeof scene.name, "%.*s", (int)length, rest);
    OK(traceur_host_new(&scene.host));
  }
  finish(&scene);
  fclose(file);
}
