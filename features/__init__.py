"""Tables computed offline, which features look up."""
