"""A scene as terminal text, or as a picture. Import the medium's own module."""
