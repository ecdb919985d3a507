"""Columns that describe candidates, with a module for each family of them."""
