//! Moves game characters through levels.
