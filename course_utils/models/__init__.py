"""The mathematics of the course, in numpy alone. Import its names from `course_utils`."""
