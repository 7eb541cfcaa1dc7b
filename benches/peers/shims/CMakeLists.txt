# Builds each C++ peer with its shim as one shared library, the way that its makers ship it.
cmake_minimum_required(VERSION 3.20)
project(peers CXX)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
add_link_options(-fuse-ld=lld -Wl,--no-undefined -Wl,--gc-sections)

if (JOLT_SOURCE)
    foreach (option ENABLE_ALL_WARNINGS ENABLE_INSTALL ENABLE_OBJECT_STREAM GENERATE_DEBUG_SYMBOLS
             FLOATING_POINT_EXCEPTIONS_ENABLED PROFILER_IN_DEBUG_AND_RELEASE
             DEBUG_RENDERER_IN_DEBUG_AND_RELEASE JPH_USE_DX12 JPH_USE_VK JPH_USE_MTL
             JPH_USE_CPU_COMPUTE)
        set(${option} OFF CACHE BOOL "" FORCE)
    endforeach()
    # Its defaults are AVX2 with FMA, and link-time optimisation.
    add_subdirectory(${JOLT_SOURCE}/vendor/JoltPhysics/Build jolt)
    add_library(jolt_peer SHARED jolt.cpp)
    target_compile_options(jolt_peer PRIVATE -std=c++17 -fno-rtti -fno-exceptions -ffp-contract=fast)
    target_link_libraries(jolt_peer PRIVATE Jolt)
    set_property(TARGET Jolt jolt_peer PROPERTY INTERPROCEDURAL_OPTIMIZATION ON)
endif()

if (PHYSX_SOURCE)
    set(root ${PHYSX_SOURCE}/physx/physx)
    file(GLOB_RECURSE sources ${root}/source/*.cpp)
    list(FILTER sources EXCLUDE REGEX
         "/(windows|gpu|device|omnipvd|pvd|fastxml|physxvehicle2?|physxmetadata|physxextensions)/")
    foreach (name CpuWorkerThread DefaultCpuDispatcher DefaultErrorCallback
             DefaultSimulationFilterShader SimpleFactory RigidBodyExt TriangleMeshExt)
        list(APPEND sources ${root}/source/physxextensions/src/Ext${name}.cpp)
    endforeach()
    file(GLOB_RECURSE folders ${root}/source/*.h)
    list(TRANSFORM folders REPLACE "/[^/]*$" "")
    list(REMOVE_DUPLICATES folders)
    list(FILTER folders EXCLUDE REGEX "/windows$")
    add_library(physx STATIC ${sources})
    target_include_directories(physx PUBLIC ${root}/include PRIVATE ${folders})
    target_compile_definitions(physx PUBLIC PX_PHYSX_STATIC_LIB DISABLE_CUDA_PHYSX
                               PX_SUPPORT_PVD=0 PX_SUPPORT_OMNI_PVD=0)
    target_compile_options(physx PUBLIC -std=c++14 -w -mavx2 -mfma -fno-strict-aliasing -fno-rtti
                           -fno-exceptions -ffunction-sections -fdata-sections)
    add_library(physx_peer SHARED physx.cpp)
    target_link_libraries(physx_peer PRIVATE physx)
endif()
