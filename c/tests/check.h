// What the tests share. The first check that fails ends the program.
#ifndef CHECK_H
#define CHECK_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <traceur.h>

#define CHECK(condition) ((condition) ? (void)0 : fail(#condition, __FILE__, __LINE__))
#define OK(call) CHECK((call) == TRACEUR_STATUS_OK)
#define FAILS(call, status, words)                                                                 \
  CHECK((call) == TRACEUR_STATUS_##status && strstr(traceur_error_message(), (words)) != NULL)
#define NEAR(value, expected, within) CHECK(fabs((value) - (expected)) <= (within))
#define VEC(...) ((TraceurVec3){__VA_ARGS__})
#define AT(...) ((TraceurPose){{__VA_ARGS__}, {0, 0, 0, 1}})
#define DT (1.0 / 60.0)

enum { FLOOR = 1000, HERO = 1, THING = 2000 };

__attribute__((noreturn)) void fail(const char *condition, const char *file, int line);

// A host with a floor whose top is at 0, and the hero standing at the origin.
TraceurHost *yard(const TraceurTuning *tuning);
TraceurBody body_at(TraceurVec3 position);
void add_box(TraceurHost *host, uint64_t key, TraceurVec3 extent, TraceurBody body);
TraceurInput toward(TraceurVec3 movement, uint64_t buttons);
// Steps, and gives a bit for each kind of event that happened.
uint32_t play(TraceurHost *host, TraceurInput input, int ticks);
TraceurCharacter hero(const TraceurHost *host);
uint64_t digest(const TraceurHost *host);

void test_bodies(void);
void test_every_call(void);
void test_guards(void);
void test_levels(void);
void test_looks(void);
void test_rules(void);
void test_saves(void);
void test_tape(const char *path);
void test_threads(void);

#endif
