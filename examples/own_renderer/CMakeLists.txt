find_package(Qt6 REQUIRED COMPONENTS OpenGLWidgets)

add_executable(relais-own-renderer main.cpp marker_view.cpp marker_view.h)
target_link_libraries(relais-own-renderer PRIVATE Relais::Relais Qt6::OpenGLWidgets)
