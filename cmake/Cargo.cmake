# Builds rust/qt as a static library. Defines the target relais_cargo and the paths of what it produces.

find_program(RELAIS_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED)
get_target_property(relais_qmake Qt6::qmake IMPORTED_LOCATION)
file(WRITE "${PROJECT_BINARY_DIR}/qmake-path" "${relais_qmake}")

# The export directory is inside Cargo's target directory, since only Cargo decides when to regenerate it.
if(RELAIS_LEGACY)
    set(relais_cargo_features --no-default-features --features plugin,legacy)
    set(relais_export_dir "${RELAIS_CARGO_TARGET_DIR}/relais-export")
else()
    set(relais_cargo_features --no-default-features --features plugin)
    set(relais_export_dir "${RELAIS_CARGO_TARGET_DIR}/relais-export-no-legacy")
endif()

set(relais_archive_name "${CMAKE_STATIC_LIBRARY_PREFIX}relais_qt${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(relais_archive "${PROJECT_BINARY_DIR}/${relais_archive_name}")
set(relais_bridge_dir "${relais_export_dir}/crates/relais-qt")
# Rewritten whenever the generated headers are, so it also serves as the dependency on them.
set(relais_initializers "${relais_bridge_dir}/initializers.o")

# Always the release profile: a second one would compile the Qt bindings again, which takes minutes. A debug build
# leaves only the bridge unoptimised, which halves the time that it takes.
set(relais_unoptimised "$<$<CONFIG:Debug>:--config=profile.release.package.relais-qt.opt-level=0>")
add_custom_target(relais_cargo
    COMMAND "${CMAKE_COMMAND}" -E env
        "QMAKE=${relais_qmake}" "CXX_QT_EXPORT_DIR=${relais_export_dir}" "CXX_QT_EXPORT_CRATE_relais-qt=1"
        "${RELAIS_CARGO}" rustc --locked --release --package relais-qt --lib --crate-type staticlib
        ${relais_cargo_features} ${relais_unoptimised} --target-dir "${RELAIS_CARGO_TARGET_DIR}"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different
        "${RELAIS_CARGO_TARGET_DIR}/release/${relais_archive_name}" "${relais_archive}"
    BYPRODUCTS "${relais_archive}" "${relais_initializers}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    COMMENT "Building the Rust library"
    USES_TERMINAL VERBATIM COMMAND_EXPAND_LISTS)
