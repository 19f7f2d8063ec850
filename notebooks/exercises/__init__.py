"""Each lesson's exercises: solutions, hints, inputs and diagnoses. See docs/exercises.md."""
