"""Recommending, and tagging many files: batches, the journal and destinations."""
