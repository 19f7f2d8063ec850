"""A student's copies of the lessons: make them, and keep them up to date.

`folder` reads and writes the files. `editions` tells which cells are the student's, `student_work`
puts those into the new lesson, and `lost_names` switches off their lines that can no longer run.
"""
