//! What a scene is read into, and with.

use std::collections::BTreeSet;

use traceur::{BodyId, Host};

use super::exceptions::Departed;
use super::shapes::Shapes;
use super::unlisted::Feeler;

pub struct Reading {
    pub host: Host,
    pub shapes: Shapes,
    pub feeler: Feeler,
    pub departed: Departed,
    pub tick: u64,
    /// The bodies that have collision exceptions, and those that have shapes which only the server knows of.
    pub excepting: BTreeSet<BodyId>,
    pub unlisted: BTreeSet<BodyId>,
    /// The server's bodies that have turned out to be gone.
    pub lost: Vec<BodyId>,
}
