"""`poolkit site`: the course as static pages, which need no Python and no network."""
