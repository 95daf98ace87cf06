"""The Python that runs in a page's worker. For `course_utils.screen`, it takes the place of `display`."""
