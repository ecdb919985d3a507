"""Settings, training, and the model file."""
