//! The transport.

mod access;
mod datagrams;
mod havoc;
mod mishaps;
mod switch;
