cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C CXX)

find_package(Traceur REQUIRED)

add_executable(vault vault.c)
target_link_libraries(vault PRIVATE Traceur::shared)

add_executable(crowd crowd.cpp)
target_compile_features(crowd PRIVATE cxx_std_17)
target_link_libraries(crowd PRIVATE Traceur::static)
