"""A student's copies of the lessons."""
