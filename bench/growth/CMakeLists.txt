if(TARGET troupe::view AND TARGET troupe::inspector)
    troupe_bench(troupe::view troupe::inspector)
endif()
