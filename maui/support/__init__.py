"""What knows nothing of tagging: arrays, files, messages and workers."""
