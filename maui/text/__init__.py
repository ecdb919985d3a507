"""From text to arrays of words and phrases."""
