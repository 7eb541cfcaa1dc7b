//! The solids and characters that a script can name.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use traceur::{BodyId, Spot};

use super::field::Field;
use super::table::Table;
use crate::error::Result;
use crate::ranges::COORDINATE;
use crate::{Scene, Solid};

pub(crate) struct Cast<'a> {
    solids: &'a [Solid],
    characters: usize,
    bodies: OnceCell<BTreeMap<&'a str, Option<BodyId>>>,
}

/// The body that a stage makes of each solid that has a name; `None` where the name has several.
pub(crate) fn bodies_by_name(solids: &[Solid]) -> BTreeMap<&str, Option<BodyId>> {
    let (mut bodies, mut next) = (BTreeMap::new(), 0);
    for solid in solids {
        let count = solid.geometry.parts().len() as u64;
        if let Some(name) = &solid.name {
            let body = Some(BodyId(next)).filter(|_| count == 1);
            bodies.entry(name.as_str()).and_modify(|known| *known = None).or_insert(body);
        }
        next += count;
    }
    bodies
}

impl<'a> Cast<'a> {
    pub(crate) fn new(solids: &'a [Solid], characters: usize) -> Self {
        Self { solids, characters, bodies: OnceCell::new() }
    }

    pub(crate) fn body(&self, field: Field) -> Result<BodyId> {
        let bodies = self.bodies.get_or_init(|| bodies_by_name(self.solids));
        let name = field.text()?;
        let body = match bodies.get(name) {
            Some(&body) => body,
            None => field.named("solid", &Vec::from_iter(bodies.keys().copied()), |_| None)?,
        };
        body.ok_or_else(|| {
            field.must_be("the name of one body; several solids have it, or it has several parts")
        })
    }

    pub(crate) fn character(&self, field: Field) -> Result<BodyId> {
        field.whole(0..=self.characters.saturating_sub(1)).map(Scene::character_id)
    }

    /// The spot that a table's `solid` and `at` give, if it has either.
    pub(crate) fn spot(&self, table: Table) -> Result<Option<Spot>> {
        let point = table.vector("at", COORDINATE)?;
        Ok(match table.optional("solid", |field| self.body(field))? {
            Some(body) => Some(Spot::on(body, point.unwrap_or_default())),
            None => point.map(Spot::at),
        })
    }
}
