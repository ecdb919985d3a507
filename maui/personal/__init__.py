"""Suggestions for one person, from the tags that they and others gave before."""
