troupe_tests($<TARGET_NAME_IF_EXISTS:troupe::files>)
