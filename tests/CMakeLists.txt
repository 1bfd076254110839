find_package(Qt6 REQUIRED COMPONENTS QuickTest Sql Test)
find_program(RELAIS_XVFB_RUN xvfb-run REQUIRED)
find_program(RELAIS_QML_RUNTIME qml PATHS "${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS}" NO_DEFAULT_PATH REQUIRED)
set(CMAKE_AUTOMOC ON)
set(CMAKE_AUTORCC ON)

set(offscreen QT_QPA_PLATFORM=offscreen QT_QUICK_BACKEND=software)
set(real_window QT_QPA_PLATFORM=xcb QSG_RENDER_LOOP=threaded)
set(under_xvfb "${RELAIS_XVFB_RUN}" --auto-servernum "--server-args=-screen 0 1400x900x24")

# Exit code 77 means that the conformance corpus is missing; CTest reports the test as skipped.
function(relais_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "XVFB" "" "COMMAND")
    if(arg_XVFB)
        add_test(NAME ${name} COMMAND ${under_xvfb} ${arg_COMMAND})
        # xvfb-run's search for a free display is not safe to run twice at once.
        set_tests_properties(${name} PROPERTIES ENVIRONMENT "${real_window}" RESOURCE_LOCK xvfb)
    else()
        add_test(NAME ${name} COMMAND ${arg_COMMAND})
        set_tests_properties(${name} PROPERTIES ENVIRONMENT "${offscreen}")
    endif()
    set_tests_properties(${name} PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77)
endfunction()

function(relais_find_tests variable pattern)
    file(GLOB files CONFIGURE_DEPENDS "${pattern}")
    if(NOT RELAIS_LEGACY)
        list(FILTER files EXCLUDE REGEX "/tst_(legacy[^/]*|qml_sample.cpp)$")
    endif()
    set(${variable} ${files} PARENT_SCOPE)
endfunction()

add_library(relais_test_support STATIC cpp/support/support.cpp)
target_include_directories(relais_test_support PUBLIC cpp/support)
target_link_libraries(relais_test_support PUBLIC Relais::Widgets Qt6::Test)
target_compile_definitions(relais_test_support PUBLIC "RELAIS_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
target_precompile_headers(relais_test_support PRIVATE ../cpp/bridge/platform/precompiled.h <QtTest> <QApplication> <QWidget>)

relais_find_tests(cpp_tests cpp/tst_*.cpp)
foreach(source IN LISTS cpp_tests)
    cmake_path(GET source STEM name)
    add_executable(${name} "${source}")
    target_link_libraries(${name} PRIVATE relais_test_support)
    target_precompile_headers(${name} REUSE_FROM relais_test_support)
    relais_add_test(cpp/${name} COMMAND $<TARGET_FILE:${name}>)
endforeach()

target_sources(tst_paths PRIVATE fixtures/paths.qrc)
target_link_libraries(tst_sql_models PRIVATE Qt6::Sql)

add_library(relais_editing_fixture STATIC cpp/support/editing_fixture.cpp)
target_link_libraries(relais_editing_fixture PUBLIC relais_test_support)
target_precompile_headers(relais_editing_fixture REUSE_FROM relais_test_support)
target_link_libraries(tst_random_editing PRIVATE relais_editing_fixture)
add_executable(random_editing_host cpp/support/random_editing_host.cpp)
target_link_libraries(random_editing_host PRIVATE relais_editing_fixture Qt6::QuickTest)

relais_find_tests(qml_tests qml/tst_*.qml)
foreach(source IN LISTS qml_tests)
    cmake_path(GET source STEM name)
    set(runner Qt6::qmltestrunner)
    if(name STREQUAL "tst_random_editing")
        set(runner random_editing_host)
    endif()
    relais_add_test(qml/${name} COMMAND $<TARGET_FILE:${runner}> -import "${RELAIS_QML_IMPORT_PATH}" -input "${source}")
endforeach()

if(RELAIS_EXAMPLES)
    relais_add_test(gallery/screenshot COMMAND $<TARGET_FILE:relais-gallery> --screenshot gallery.png)
    set_property(TEST gallery/screenshot PROPERTY FAIL_REGULAR_EXPRESSION "qrc:")
endif()

# The offscreen platform cannot grab all of a scaled window.
foreach(ratio 1.4 2)
    relais_add_test(xvfb/tst_repaint_at_${ratio} XVFB COMMAND $<TARGET_FILE:tst_repaint>)
    set_property(TEST xvfb/tst_repaint_at_${ratio} APPEND PROPERTY ENVIRONMENT QT_SCALE_FACTOR=${ratio})
endforeach()

if(RELAIS_EXAMPLES)
    include(migration/tests.cmake)
endif()

# Again in a real window, where tiles are uploaded on the render thread.
relais_add_test(xvfb/tst_presentation XVFB COMMAND $<TARGET_FILE:tst_presentation>)
relais_add_test(xvfb/tst_threads XVFB COMMAND $<TARGET_FILE:tst_threads>)

if(RELAIS_LEGACY)
    relais_add_test(xvfb/tst_qml_sample XVFB COMMAND $<TARGET_FILE:tst_qml_sample>)
    relais_add_test(consumer/installed COMMAND "${CMAKE_COMMAND}" "-DRELAIS_BUILD=${PROJECT_BINARY_DIR}"
        "-DQT_DIR=${Qt6_DIR}" "-DGENERATOR=${CMAKE_GENERATOR}"
        "-DQML_RUNTIME=${RELAIS_QML_RUNTIME}"
        -P "${CMAKE_CURRENT_SOURCE_DIR}/consumer/run.cmake")
endif()
if(RELAIS_EXAMPLES)
    relais_add_test(examples/diagram COMMAND $<TARGET_FILE:relais-diagram> --benchmark --nodes 100 --arrows 200)
endif()
if(RELAIS_LEGACY AND RELAIS_EXAMPLES)
    add_executable(tst_demo window/tst_demo.cpp)
    target_link_libraries(tst_demo PRIVATE relais_test_support)
    target_compile_definitions(tst_demo PRIVATE "RELAIS_DEMO=\"$<TARGET_FILE:relais-demo>\"")
    add_dependencies(tst_demo relais-demo)
    relais_add_test(xvfb/demo_with_own_files XVFB COMMAND $<TARGET_FILE:tst_demo> ownFiles)
    relais_add_test(xvfb/demo_with_mitk_files XVFB COMMAND $<TARGET_FILE:tst_demo> mitkFiles)
    relais_add_test(demo/scripted COMMAND $<TARGET_FILE:tst_demo> scriptedGesture)
endif()
if(RELAIS_EXAMPLES)
    relais_add_test(xvfb/own_renderer XVFB
        COMMAND $<TARGET_FILE:relais-own-renderer> "${CMAKE_CURRENT_BINARY_DIR}/own_renderer.png")
endif()
