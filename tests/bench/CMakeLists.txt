# relais-bench runs the workloads on Relais, qt-peers runs them on Qt's own classes, and bench-table compares the two.
find_package(Qt6 REQUIRED COMPONENTS StateMachine Scxml)
set(CMAKE_AUTOMOC OFF)

add_library(bench_runner STATIC runner.cpp)
target_include_directories(bench_runner PUBLIC .)
target_link_libraries(bench_runner PUBLIC Qt6::Widgets Qt6::Quick)

file(GLOB peer_sources CONFIGURE_DEPENDS qt-peers/*.cpp)
add_executable(qt-peers ${peer_sources})
target_link_libraries(qt-peers PRIVATE bench_runner Qt6::StateMachine Qt6::Scxml)

# Some rows are measured through the Rust API.
set(cargo_bench "${RELAIS_CARGO}" bench --quiet --locked --manifest-path "${PROJECT_SOURCE_DIR}/Cargo.toml"
    --target-dir "${RELAIS_CARGO_TARGET_DIR}" --package relais --bench)
add_custom_target(rust_benches COMMAND ${cargo_bench} wide --no-run USES_TERMINAL VERBATIM)
list(JOIN cargo_bench "\", \"" cargo_bench_arguments)

file(GLOB bench_sources CONFIGURE_DEPENDS relais/*.cpp)
add_executable(relais-bench ${bench_sources})
add_dependencies(relais-bench rust_benches)
target_link_libraries(relais-bench PRIVATE bench_runner Relais::Widgets)
target_compile_definitions(relais-bench PRIVATE
    "CARGO_BENCH=\"${cargo_bench_arguments}\"" "BENCH_FILES=\"${CMAKE_CURRENT_SOURCE_DIR}/relais/\"")

add_executable(bench-table table.cpp)
target_link_libraries(bench-table PRIVATE Qt6::Core)
