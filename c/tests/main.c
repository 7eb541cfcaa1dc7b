// Takes the file that `traceur-determinism --tape` prints.
#include "check.h"

int main(int count, char **arguments) {
  CHECK(count == 2);
  test_every_call();
  test_guards();
  test_bodies();
  test_rules();
  test_saves();
  test_levels();
  test_looks();
  test_threads();
  test_tape(arguments[1]);

  size_t handles = 1;
  OK(traceur_handle_count(&handles));
  CHECK(handles == 0);
  puts("The C tests passed.");
  return EXIT_SUCCESS;
}
