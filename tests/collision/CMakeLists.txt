troupe_tests()
