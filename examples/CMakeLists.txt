set(CMAKE_AUTOMOC ON)
set(CMAKE_AUTORCC ON)

add_subdirectory(diagram)
if(RELAIS_LEGACY)
    add_subdirectory(demo)
endif()
add_subdirectory(migration)
add_subdirectory(own_renderer)
