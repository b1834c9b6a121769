pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

file(GLOB sources CONFIGURE_DEPENDS *.c)
troupe_program(troupe SOURCES ${sources} LIBRARIES troupe::files PkgConfig::JANSSON)
target_compile_definitions(troupe PRIVATE TROUPE_VERSION="${PROJECT_VERSION}")
troupe_embed(troupe template embedded.h "const embedded_file template_files[]")
if(TROUPE_INSTALL)
    install(TARGETS troupe)
endif()
