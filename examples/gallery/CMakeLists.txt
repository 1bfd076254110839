add_executable(relais-gallery main.cpp gallery.qrc)
target_link_libraries(relais-gallery PRIVATE Relais::Relais)
