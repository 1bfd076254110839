cmake_minimum_required(VERSION 3.25)
project(Relais VERSION 0.1.0 LANGUAGES CXX
    DESCRIPTION "A state-machine interaction system and a fast 2D scene graph for Qt")

option(RELAIS_LEGACY "Build the legacy transition layer" ON)
option(RELAIS_TESTS "Build the tests" OFF)
option(RELAIS_EXAMPLES "Build the examples" ${RELAIS_TESTS})
option(RELAIS_BENCH "Build the benchmarks" OFF)
option(RELAIS_WERROR "Treat C++ warnings as errors" OFF)
set(RELAIS_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH
    "Cargo's target directory; build trees that share one compile the Qt bindings once")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
# The build tree is laid out as the installed package is.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(RELAIS_QML_IMPORT_PATH "${PROJECT_BINARY_DIR}/lib/qml" CACHE INTERNAL "")

if(NOT MSVC)
    add_compile_options(-Wall -Wextra $<$<BOOL:${RELAIS_WERROR}>:-Werror>)
endif()

# GLOBAL lets a parent project link Relais without finding Qt itself.
find_package(Qt6 6.4 REQUIRED GLOBAL COMPONENTS Core Gui Qml Quick Sql Widgets)

include(GNUInstallDirs)
include(cmake/Cargo.cmake)
add_subdirectory(cpp)
include(cmake/QmlModule.cmake)
include(cmake/Install.cmake)

if(RELAIS_EXAMPLES)
    add_subdirectory(examples)
endif()
if(RELAIS_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(RELAIS_BENCH)
    add_subdirectory(tests/bench)
endif()
