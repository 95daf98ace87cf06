"""For those who work on the course."""
