//! Each check is fed motion that it must pass and motion that it must fail.

mod meetings;
mod solids;
mod ticks;
