function(relais_add_migration_test name step)
    relais_add_test(migration/${name} COMMAND "${CMAKE_COMMAND}" -DAPP=$<TARGET_FILE:relais-migration> -DSTEP=${step}
        ${ARGN} -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/replay.cmake")
endfunction()

relais_add_migration_test(legacy-free legacy-free)
if(RELAIS_LEGACY)
    relais_add_migration_test(untouched untouched)
    relais_add_migration_test(legacy-only legacy-only)
    relais_add_migration_test(shadow shadow -DTOOLS=brush,pan,pins)
    relais_add_migration_test(hybrid hybrid -DTOOLS=brush)
    relais_add_migration_test(rolled-back hybrid -DTOOLS=brush,pins -DROLLBACK=pins)
    relais_add_migration_test(new-only new-only -DTOOLS=)
endif()
