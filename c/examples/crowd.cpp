// A crowd sets off on the built-in course, is rolled back, and ends in the same place again.
#include <iostream>
#include <memory>
#include <stdexcept>
#include <traceur.h>
#include <vector>

namespace {

void check(TraceurStatus status) {
  if (status != TRACEUR_STATUS_OK) {
    throw std::runtime_error(traceur_error_message());
  }
}

// Owns what one of the library's calls makes.
template <typename T, typename Make, typename... Arguments>
auto own(TraceurStatus (*free)(T *), Make make, Arguments... arguments) {
  T *made = nullptr;
  check(make(arguments..., &made));
  return std::unique_ptr<T, decltype(free)>(made, free);
}

std::vector<TraceurCharacter> play(TraceurHost *host, const std::vector<TraceurInput> &inputs) {
  for (int tick = 0; tick < 120; tick++) {
    check(traceur_host_step(host, 1.0 / 60.0, inputs.data(), inputs.size()));
  }
  std::vector characters(inputs.size(), TRACEUR_STRUCT(TraceurCharacter));
  auto frame = TRACEUR_STRUCT(TraceurFrame);
  frame.characters = characters.data();
  frame.character_capacity = characters.size();
  check(traceur_host_read(host, 1.0, &frame));
  return characters;
}

} // namespace

int main() try {
  const auto level = own(traceur_level_free, traceur_level_course);
  const auto host = own(traceur_host_free, traceur_host_from_level, level.get());
  std::vector<TraceurInput> inputs;
  for (const double side : {-0.8, 0.0, 0.8}) {
    auto &input = inputs.emplace_back(TRACEUR_STRUCT(TraceurInput));
    input.character = inputs.size();
    input.movement = {1, 0, 0};
    check(traceur_character_add(host.get(), input.character, nullptr, {0, 0, side}));
  }

  const auto start = own(traceur_save_free, traceur_host_save, host.get());
  const auto first = play(host.get(), inputs);
  check(traceur_host_restore(host.get(), start.get()));
  const auto second = play(host.get(), inputs);
  for (size_t at = 0; at < first.size(); at++) {
    std::cout << "character " << first[at].key << " ends at x = " << first[at].position.x
              << (first[at].position.x == second[at].position.x ? " both times\n" : " only once\n");
  }
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
