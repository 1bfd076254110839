add_executable(relais-diagram main.cpp diagram.qrc ../shared/shared.qrc)
target_link_libraries(relais-diagram PRIVATE Relais::Relais)
