add_executable(relais-demo main.cpp point_tool.cpp point_tool.h sample_image.cpp demo.qrc ../shared/shared.qrc)
target_link_libraries(relais-demo PRIVATE Relais::Relais)
