"""Every way onto a notebook's screen. The rest of the package reaches it only through `course_utils.screen`."""
