"""What a lab is made of, as plain data: controls, frames, panels and looks. It needs numpy and contourpy alone."""
