add_executable(relais-migration main.cpp canvas.cpp drawing.cpp ported/tools.cpp)
target_link_libraries(relais-migration PRIVATE Relais::Relais Qt6::Widgets)
set_target_properties(relais-migration PROPERTIES AUTOMOC OFF)
qt_add_resources(relais-migration ported PREFIX / FILES ported/pins.xml ported/brush.xml ported/pan.xml ported/config.xml)

if(RELAIS_LEGACY)
    target_sources(relais-migration PRIVATE legacy/steps.cpp)
    qt_add_resources(relais-migration legacy PREFIX /
        FILES legacy/StateMachine.xml legacy/converted/pins.xml legacy/converted/pinsConfig.xml)
endif()
