"""What reports and generation need of this game."""
