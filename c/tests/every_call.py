"""Prints a C test that gives each function of a header nulls, stale handles and NaNs in turn."""

import re
import sys
from pathlib import Path

HANDLES = ["Host", "Shape", "Tuning", "Save", "Level", "Rig"]
# For each type that is passed by value: a good one, and bad ones.
VALUES = {
    "double": ("0.5", ["NAN", "INFINITY"]),
    "TraceurVec3": ("VEC(1, 1, 1)", ["VEC(1, NAN, 1)", "VEC(-INFINITY, 1, 1)"]),
    "TraceurPose": ("AT(1, 1, 1)", ["AT(NAN, 1, 1)", "(TraceurPose){{0, 0, 0}, {0, NAN, 0, 1}}"]),
    "TraceurCapsule": (
        "(TraceurCapsule){{0, 1, 0}, {0, 2, 0}, 1}",
        ["(TraceurCapsule){{0, 1, 0}, {0, 2, 0}, NAN}"],
    ),
}


def good(kind, name):
    if handle := re.fullmatch(rf"Traceur({'|'.join(HANDLES)}) \*", kind):
        return {"Host": "host", "Tuning": "tuning"}.get(handle[1], "NULL")
    if kind == "char *":
        return '"walk.speed"' if name == "dial" else '"stamina"'
    if name in ("filter", "live", "inputs"):
        return "NULL"
    if kind.endswith("*"):
        target = kind[:-1].strip()
        return f"(void *)&({target}){{{f'.size = sizeof({target})' if target in sized else 0}}}"
    return VALUES[kind][0] if kind in VALUES else {"key": "HERO", "capacity": "1"}.get(name, "0")


def check(function, arguments, status, words=""):
    print(f'  FAILS({function}({", ".join(arguments)}), {status}, "{words}");')


header = re.sub(r"//.*|\b(const|struct) ", "", Path(sys.argv[1]).read_text())
sized = re.findall(r"typedef (\w+) \{\s*uint32_t size;", header)
functions = re.findall(r"^TraceurStatus (traceur_\w+)\(([^)]*)\);", header, re.MULTILINE)
assert len(functions) == len(re.findall(r"^TraceurStatus", header, re.MULTILINE)) > 0

print("""#include "check.h"
void test_every_call(void) {
  TraceurTuning *tuning = NULL;
  TraceurShape *stale = NULL;
  OK(traceur_tuning_new(&tuning));
  OK(traceur_shape_sphere(1, &stale));
  OK(traceur_shape_free(stale));
  TraceurHost *host = yard(NULL);
  add_box(host, HERO, VEC(1, 1, 1), body_at(VEC(9, 0, 0)));
  TraceurCamera camera = TRACEUR_STRUCT(TraceurCamera);
  OK(traceur_camera_defaults(&camera));
  OK(traceur_camera_set(host, HERO, &camera));
  const uint64_t before = digest(host);""")
for function, text in functions:
    parameters = [re.fullmatch(r"(.*?) ?(\w+)", each.strip()).groups() for each in text.split(",")]
    arguments = [good(*each) for each in parameters]
    zeros = ["NULL" if "*" in kind else f"({kind}){{0}}" for kind, _ in parameters]
    print(f"  CHECK({function}({', '.join(zeros)}) != TRACEUR_STATUS_OK);")
    if re.fullmatch(rf"Traceur({'|'.join(HANDLES)}) \*", parameters[0][0]) and "add_clip" not in function:
        other = "tuning" if arguments[0] == "host" else "host"
        check(function, ["NULL", *arguments[1:]], "NULL", "is null")
        check(function, ["(void *)stale", *arguments[1:]], "BAD_HANDLE", "freed")
        check(function, [f"(void *){other}", *arguments[1:]], "BAD_HANDLE", "is not a")
    for at, (kind, _) in enumerate(parameters):
        for bad in VALUES.get(kind, ("", []))[1]:
            # These two need more than this host has, and have tests of their own.
            if function not in ("traceur_character_pose", "traceur_shape_heightfield"):
                check(function, [*arguments[:at], bad, *arguments[at + 1 :]], "OUT_OF_RANGE")
print("""  CHECK(digest(host) == before);
  OK(traceur_host_free(host));
  OK(traceur_tuning_free(tuning));
}""")
