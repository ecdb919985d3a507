"""The suggestion service: Annif's REST API, and a page on which people review tags."""
