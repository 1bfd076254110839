cmake_minimum_required(VERSION 3.16)
project(Consumer CXX)
set(CMAKE_AUTORCC ON)

if(RELAIS_CHECKOUT_DIR)
    add_subdirectory("${RELAIS_CHECKOUT_DIR}" relais)
elseif(RELAIS_URL)
    include(FetchContent)
    FetchContent_Declare(Relais GIT_REPOSITORY "${RELAIS_URL}" GIT_TAG "${RELAIS_COMMIT}")
    FetchContent_MakeAvailable(Relais)
else()
    find_package(Relais REQUIRED)
endif()

add_executable(app main.cpp app.qrc)
target_link_libraries(app PRIVATE Relais::Relais Relais::Widgets)

# Calls no Relais function, so only the package can keep the library linked.
add_executable(qml_only qml_only.cpp)
target_link_libraries(qml_only PRIVATE Relais::Relais)

file(WRITE "${PROJECT_BINARY_DIR}/import-path" "${RELAIS_QML_IMPORT_PATH}")
