"""The library's face: the functions that `tilewright` exports."""
