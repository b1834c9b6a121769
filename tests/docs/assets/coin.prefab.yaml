name: Coin
