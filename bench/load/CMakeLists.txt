if(TROUPE_FILES)
    pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)
    troupe_bench(troupe::files PkgConfig::YAML)
endif()
