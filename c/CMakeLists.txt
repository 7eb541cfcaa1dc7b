# Builds Traceur's C library with cargo, and gives the targets Traceur::shared and Traceur::static.
cmake_minimum_required(VERSION 3.21)

get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
file(STRINGS "${root}/Cargo.toml" version REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(Traceur VERSION ${version} LANGUAGES C)
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
include(cmake/TraceurTargets.cmake)

set(TRACEUR_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
set(TRACEUR_RUST_TARGET "" CACHE STRING "Rust's name for the platform, if that is not this machine")
option(TRACEUR_PARALLEL "Step a host's characters on a pool of threads" OFF)

find_program(CARGO cargo HINTS "$ENV{HOME}/.cargo/bin")
if(NOT CARGO)
  message(FATAL_ERROR "Traceur is built by cargo, which was not found. Install Rust, or set CARGO.")
endif()
if(CMAKE_CROSSCOMPILING AND NOT TRACEUR_RUST_TARGET)
  message(FATAL_ERROR "Set TRACEUR_RUST_TARGET to the platform, such as aarch64-unknown-linux-gnu.")
endif()

# Always optimised: a game's debug build needs its characters to keep up too.
set(options --locked --release --package traceur-c --target-dir "${TRACEUR_TARGET_DIR}")
if(TRACEUR_RUST_TARGET)
  list(APPEND options --target ${TRACEUR_RUST_TARGET})
endif()
if(TRACEUR_PARALLEL)
  list(APPEND options --features parallel)
endif()
cmake_path(APPEND TRACEUR_TARGET_DIR ${TRACEUR_RUST_TARGET} release OUTPUT_VARIABLE built)

traceur_targets("${PROJECT_SOURCE_DIR}/include" "${built}" "${built}" GLOBAL)
list(TRANSFORM TRACEUR_LINKED_FILES PREPEND "${built}/" OUTPUT_VARIABLE linked)
add_custom_target(traceur_cargo ALL
  COMMAND "${CARGO}" build ${options}
  BYPRODUCTS ${linked} "${built}/${TRACEUR_SHARED_FILE}"
  WORKING_DIRECTORY "${root}"
  USES_TERMINAL VERBATIM)
add_dependencies(Traceur::shared traceur_cargo)
add_dependencies(Traceur::static traceur_cargo)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

set(config_dir "${CMAKE_INSTALL_LIBDIR}/cmake/Traceur")
set(shared_dir "${CMAKE_INSTALL_LIBDIR}")
if(WIN32)
  set(shared_dir "${CMAKE_INSTALL_BINDIR}")
endif()
configure_package_config_file(cmake/TraceurConfig.cmake.in TraceurConfig.cmake
  INSTALL_DESTINATION "${config_dir}"
  PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR shared_dir)
write_basic_package_version_file(TraceurConfigVersion.cmake COMPATIBILITY SameMajorVersion)

file(RELATIVE_PATH headers_from_libraries "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(TRANSFORM TRACEUR_SYSTEM_LIBRARIES PREPEND -l OUTPUT_VARIABLE system_flags)
list(JOIN system_flags " " system_flags)
configure_file(cmake/traceur.pc.in traceur.pc @ONLY)

install(FILES include/traceur.h TYPE INCLUDE)
install(FILES ${linked} TYPE LIB)
install(PROGRAMS "${built}/${TRACEUR_SHARED_FILE}" DESTINATION "${shared_dir}")
install(FILES cmake/TraceurTargets.cmake "${PROJECT_BINARY_DIR}/TraceurConfig.cmake"
  "${PROJECT_BINARY_DIR}/TraceurConfigVersion.cmake" DESTINATION "${config_dir}")
install(FILES "${PROJECT_BINARY_DIR}/traceur.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES "${root}/LICENSE-APACHE" "${root}/LICENSE-MIT" TYPE DOC)
