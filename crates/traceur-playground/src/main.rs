//! Play Traceur in a window, on the built-in course or any level.

fn main() {}
