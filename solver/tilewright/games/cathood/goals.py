"""What `best` may seek, the default first."""

GOALS = ("points", "resources")
