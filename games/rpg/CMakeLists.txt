troupe_game()
