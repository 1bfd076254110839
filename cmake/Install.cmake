# Installs a relocatable package that needs no Rust toolchain.

include(CMakePackageConfigHelpers)
set(relais_package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/Relais")

install(TARGETS Relais RelaisWidgets EXPORT RelaisTargets)
install(DIRECTORY cpp/include/ "${PROJECT_BINARY_DIR}/include/" TYPE INCLUDE FILES_MATCHING PATTERN "*.h")
install(FILES cpp/keep_linked.cpp DESTINATION "${relais_package_dir}")
install(DIRECTORY "${relais_module_dir}" DESTINATION "${CMAKE_INSTALL_LIBDIR}/qml")
install(FILES LICENSE-APACHE LICENSE-MIT TYPE DOC)
install(EXPORT RelaisTargets NAMESPACE Relais:: DESTINATION "${relais_package_dir}")

set(relais_qml_install_dir "${CMAKE_INSTALL_LIBDIR}/qml")
configure_package_config_file(cmake/RelaisConfig.cmake.in RelaisConfig.cmake
    INSTALL_DESTINATION "${relais_package_dir}" PATH_VARS relais_qml_install_dir)
write_basic_package_version_file(RelaisConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/RelaisConfig.cmake" "${PROJECT_BINARY_DIR}/RelaisConfigVersion.cmake"
    DESTINATION "${relais_package_dir}")

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    include(CPack)
endif()
