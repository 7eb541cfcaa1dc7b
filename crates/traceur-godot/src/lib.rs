//! The Traceur character controller as a Godot 4 add-on.
