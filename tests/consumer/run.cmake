# Unpacks Relais's CPack archive in a new directory, and builds and runs an external project against it without Rust.
set(CMAKE_EXECUTE_PROCESS_COMMAND_ECHO STDOUT)
function(run)
    execute_process(COMMAND ${ARGV} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(work_directory "${RELAIS_BUILD}/tests/consumer")
file(REMOVE_RECURSE "${work_directory}")
cmake_path(REPLACE_FILENAME CMAKE_COMMAND cpack OUTPUT_VARIABLE cpack)
run("${cpack}" --config "${RELAIS_BUILD}/CPackConfig.cmake" -B "${work_directory}/package" -D CPACK_PACKAGE_FILE_NAME=relais)
file(ARCHIVE_EXTRACT INPUT "${work_directory}/package/relais.tar.gz" DESTINATION "${work_directory}")
file(REMOVE_RECURSE "${work_directory}/package")
file(RENAME "${work_directory}/relais" "${work_directory}/moved prefix")

# Without its home, rustup's cargo finds no toolchain.
set(ENV{RUSTUP_HOME} "${work_directory}/no-rust")
run("${CMAKE_COMMAND}" -S "${CMAKE_CURRENT_LIST_DIR}" -B "${work_directory}/build" -G "${GENERATOR}"
    "-DCMAKE_PREFIX_PATH=${work_directory}/moved prefix" "-DQt6_DIR=${QT_DIR}")
run("${CMAKE_COMMAND}" --build "${work_directory}/build")
run("${work_directory}/build/app")
run("${work_directory}/build/qml_only")

file(READ "${work_directory}/build/import-path" imports)
run("${QML_RUNTIME}" -I "${imports}" "${CMAKE_CURRENT_LIST_DIR}/Runtime.qml")
