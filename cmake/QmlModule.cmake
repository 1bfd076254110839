# Lays out the QML module for the qml runtime, qmllint and editors. libRelais itself is its plugin.

set(relais_qt_metatypes "")
foreach(module Core Gui Qml Quick)
    get_target_property(sources Qt6::${module} INTERFACE_SOURCES)
    string(REGEX MATCH ">>:([^>]*metatypes\\.json)>" found "${sources}")
    list(APPEND relais_qt_metatypes "${CMAKE_MATCH_1}")
endforeach()
list(JOIN relais_qt_metatypes "," relais_qt_metatypes)

set(relais_module_dir "${RELAIS_QML_IMPORT_PATH}/Relais")
set(relais_exported_module "${relais_export_dir}/module")
add_custom_command(
    OUTPUT "${relais_module_dir}/plugin.qmltypes"
    COMMAND "${CMAKE_COMMAND}" -E rm -rf "${relais_module_dir}"
    COMMAND "${CMAKE_COMMAND}" -E copy_directory "${relais_exported_module}" "${relais_module_dir}"
    COMMAND Qt6::qmltyperegistrar --import-name Relais --major-version 1 --minor-version 0
        --generate-qmltypes "${relais_module_dir}/plugin.qmltypes" --foreign-types "${relais_qt_metatypes}"
        -o "${PROJECT_BINARY_DIR}/unused_registration.cpp" "${relais_export_dir}/metatypes.json"
    DEPENDS relais_cargo "${relais_initializers}"
    COMMENT "Describing the QML types"
    VERBATIM)
add_custom_target(relais_qml_module DEPENDS "${relais_module_dir}/plugin.qmltypes")
add_dependencies(Relais relais_qml_module)
