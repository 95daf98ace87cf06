"""Small changes to try on a learner's code. Each comes with what is true of the code if that change makes it right."""
