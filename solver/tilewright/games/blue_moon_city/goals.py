"""What `best` may seek, the default first."""

GOALS = ("crystals", "contributions", "offerings", "fewest-cards")
