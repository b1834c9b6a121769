pkg_check_modules(BULLET QUIET IMPORTED_TARGET bullet)
if(BULLET_FOUND)
    troupe_bench(PkgConfig::BULLET)
endif()
