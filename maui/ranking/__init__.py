"""From feature columns to scores."""
