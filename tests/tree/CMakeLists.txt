troupe_tests()

# The public headers must also compile as C++.
enable_language(CXX)
add_library(headers_as_cpp OBJECT headers.cpp)
target_link_libraries(headers_as_cpp PRIVATE troupe::core)
troupe_configure(headers_as_cpp)
