# The library's targets, for a build tree and for an installed copy alike.

# The system libraries are those that `rustc --print native-static-libs` names.
if(MSVC)
  set(TRACEUR_SHARED_FILE traceur_c.dll)
  set(TRACEUR_LINKED_FILES traceur_c.lib traceur_c.dll.lib)
elseif(WIN32)
  set(TRACEUR_SHARED_FILE traceur_c.dll)
  set(TRACEUR_LINKED_FILES libtraceur_c.a libtraceur_c.dll.a)
else()
  set(TRACEUR_SHARED_FILE libtraceur_c${CMAKE_SHARED_LIBRARY_SUFFIX})
  set(TRACEUR_LINKED_FILES libtraceur_c.a)
endif()
if(WIN32)
  set(TRACEUR_SYSTEM_LIBRARIES kernel32 ntdll userenv ws2_32 dbghelp)
elseif(APPLE OR ANDROID)
  set(TRACEUR_SYSTEM_LIBRARIES m)
else()
  set(TRACEUR_SYSTEM_LIBRARIES pthread m dl)
endif()

function(traceur_targets header_dir linked_dir shared_dir)
  list(GET TRACEUR_LINKED_FILES 0 archive)
  add_library(Traceur::static STATIC IMPORTED ${ARGN})
  set_target_properties(Traceur::static PROPERTIES
    IMPORTED_LOCATION "${linked_dir}/${archive}"
    INTERFACE_INCLUDE_DIRECTORIES "${header_dir}"
    INTERFACE_LINK_LIBRARIES "${TRACEUR_SYSTEM_LIBRARIES}")

  add_library(Traceur::shared SHARED IMPORTED ${ARGN})
  set_target_properties(Traceur::shared PROPERTIES
    IMPORTED_LOCATION "${shared_dir}/${TRACEUR_SHARED_FILE}"
    INTERFACE_INCLUDE_DIRECTORIES "${header_dir}")
  if(WIN32)
    list(GET TRACEUR_LINKED_FILES 1 imports)
    set_target_properties(Traceur::shared PROPERTIES IMPORTED_IMPLIB "${linked_dir}/${imports}")
  endif()
endfunction()
