"""Score taggers against agreed tags, and against human taggers."""
