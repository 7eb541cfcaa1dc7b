//! Sweeps, rays, overlaps, shapes and the ready-made world, against independent answers.

mod brute_force;
mod curved;
mod hulls;
mod oracle;
mod parry;
mod prisms;
mod same_bits;
mod samples;
mod simple_world;
mod thickened;
