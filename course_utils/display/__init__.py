"""What all labs share: panels, controls, one plot style. Its public names are imported from `course_utils.labs`."""
