"""A package, so that its tests can share one browser, which is closed before any others run."""
