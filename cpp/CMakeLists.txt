configure_file(config.h.in "${PROJECT_BINARY_DIR}/include/relais/config.h")

file(GLOB handle_sources CONFIGURE_DEPENDS src/*.cpp)
if(NOT RELAIS_LEGACY)
    list(FILTER handle_sources EXCLUDE REGEX "/legacy[^/]*$")
endif()
set_source_files_properties(${handle_sources} PROPERTIES OBJECT_DEPENDS "${relais_initializers}")
set_source_files_properties("${relais_initializers}" PROPERTIES EXTERNAL_OBJECT ON GENERATED ON)

add_library(Relais SHARED ${handle_sources} "${relais_initializers}")
add_library(Relais::Relais ALIAS Relais)
add_dependencies(Relais relais_cargo)
target_compile_features(Relais PUBLIC cxx_std_17)
target_compile_definitions(Relais PRIVATE RELAIS_BUILDING)
target_precompile_headers(Relais PRIVATE bridge/platform/precompiled.h)
target_include_directories(Relais
    PUBLIC
        "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
        "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>"
        "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>"
    PRIVATE bridge/input bridge/models bridge/painting bridge/platform bridge/qml)
target_include_directories(Relais SYSTEM PRIVATE "${relais_bridge_dir}/include")
target_sources(Relais INTERFACE
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/keep_linked.cpp>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_LIBDIR}/cmake/Relais/keep_linked.cpp>")
target_link_libraries(Relais
    PRIVATE "${relais_archive}" Qt6::Sql ${CMAKE_DL_LIBS}
    PUBLIC Qt6::Core Qt6::Gui Qt6::Qml Qt6::Quick)
if(UNIX AND NOT APPLE)
    # The text shaper finds the system's fonts through it.
    find_package(Fontconfig REQUIRED)
    target_link_libraries(Relais PRIVATE Fontconfig::Fontconfig)
endif()
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    # The Rust parts and the bridge stay private, so an app may link its own Rust code and cxx-qt.
    target_link_options(Relais PRIVATE
        "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map" LINKER:--no-undefined LINKER:--gc-sections)
    set_property(TARGET Relais PROPERTY LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
endif()

file(GLOB widget_sources CONFIGURE_DEPENDS widgets/*.cpp)
add_library(RelaisWidgets SHARED ${widget_sources} include/relais/render_widget.h)
add_library(Relais::Widgets ALIAS RelaisWidgets)
target_compile_definitions(RelaisWidgets PRIVATE RELAIS_BUILDING_WIDGETS INTERFACE RELAIS_WIDGETS)
target_link_libraries(RelaisWidgets PUBLIC Relais Qt6::Widgets)
set_target_properties(RelaisWidgets PROPERTIES
    AUTOMOC ON EXPORT_NAME Widgets INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")

set_target_properties(Relais RelaisWidgets PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
