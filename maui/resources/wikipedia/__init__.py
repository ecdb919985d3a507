"""What Wikipedia knows about phrases, and how to gather it."""
