//! The Traceur character controller as a Bevy plugin.
