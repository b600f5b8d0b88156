"""What reports, simulation and generation need of this game."""
