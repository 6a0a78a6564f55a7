"""What every kind of input shares: stamps, health, learning and the arbiter."""
