"""What a report needs of this game."""
