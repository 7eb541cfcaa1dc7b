//! A character's dials as a component. All that is known of them comes from `Tuning::dials`.

use std::sync::LazyLock;

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use traceur::tuning::{Dial, DialKind};
use traceur::{Error, MoveId, MoveSet, Tuning};

use crate::character::Character;
use crate::fault::Faults;

/// A character's dials, for inspectors, remote tools and anything else that uses reflection. Each
/// character is given one, which is kept in step with its controller both ways.
///
/// It reflects as a struct with a field for each dial, named as in a file but with `_` for the dot,
/// and a switch such as `moves_vault` for each move. Each dial has its range as an attribute, a
/// `RangeInclusive<f64>`. A value out of range is a [`Fault`](crate::Fault), and the character keeps
/// the dials that it had.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_traceur::Dials;
///
/// let mut dials = Dials::default();
/// *dials.path_mut::<f64>("walk_speed").unwrap() = 6.0;
/// assert_eq!(dials.tuning()?.walk.speed, 6.0);
/// # Ok::<(), bevy_traceur::traceur::Error>(())
/// ```
#[derive(Component, Clone, Debug, TypePath)]
#[type_path = "bevy_traceur"]
pub struct Dials {
    /// In the order of [`FIELDS`].
    pub(super) values: Vec<Value>,
    /// The tuning that they were made from, for what has no field here, such as a game's own dials.
    origin: Box<Tuning>,
    /// The tuning that these and the controller last agreed on.
    agreed: Option<Box<Tuning>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Value {
    Number(f64),
    Whole(u32),
    Switch(bool),
}

pub(super) struct Field {
    pub name: String,
    pub source: Source,
}

pub(super) enum Source {
    /// The dial, with its default value.
    Dial(Dial),
    Move(MoveId),
}

/// The built-in moves and the first eight of a game's. Those go by number, since a type's fields are fixed.
fn switches() -> impl Iterator<Item = (String, MoveId)> {
    let own = (0..8).map(|number| format!("custom_{number}")).zip(MoveSet::OWN.iter());
    MoveId::built_in().map(|id| (id.name().into(), id)).chain(own)
}

pub(super) static FIELDS: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let dials = Tuning::default().dials().into_iter();
    let dials =
        dials.map(|dial| Field { name: dial.name.replace('.', "_"), source: Source::Dial(dial) });
    let moves = switches()
        .map(|(name, id)| Field { name: format!("moves_{name}"), source: Source::Move(id) });
    dials.chain(moves).collect()
});

impl Value {
    fn of(dial: Dial) -> Self {
        match dial.kind {
            DialKind::Switch => Self::Switch(dial.value != 0.0),
            DialKind::Count | DialKind::Mask | DialKind::Choice => Self::Whole(dial.value as u32),
            _ => Self::Number(dial.value),
        }
    }

    fn number(self) -> f64 {
        match self {
            Self::Number(number) => number,
            Self::Whole(number) => number.into(),
            Self::Switch(on) => on.into(),
        }
    }
}

impl Default for Dials {
    fn default() -> Self {
        Self::from(&Tuning::default())
    }
}

impl From<&Tuning> for Dials {
    fn from(tuning: &Tuning) -> Self {
        let moves = switches().map(|(_, id)| Value::Switch(tuning.is_on(id)));
        Self {
            values: tuning.dials().into_iter().map(Value::of).chain(moves).collect(),
            origin: Box::new(*tuning),
            agreed: None,
        }
    }
}

impl Dials {
    /// The tuning that these stand for, or the first dial that is out of range.
    pub fn tuning(&self) -> Result<Tuning, Error> {
        let (mut tuning, before) = (*self.origin, Self::from(&*self.origin).values);
        for ((field, value), before) in FIELDS.iter().zip(&self.values).zip(before) {
            match (&field.source, value.number()) {
                (_, value) if value == before.number() => {}
                (Source::Dial(dial), value) => tuning.set(dial.name, value)?,
                (&Source::Move(id), 0.0) if id.is_own() => tuning.off = tuning.off.with(id),
                (&Source::Move(id), 0.0) => tuning.moves = tuning.moves.without(id),
                (&Source::Move(id), _) => {
                    tuning.off = tuning.off.without(id);
                    tuning.moves =
                        if tuning.is_on(id) { tuning.moves } else { tuning.moves.with(id) };
                }
            }
        }
        tuning.validate().map(|()| tuning)
    }

    /// Dials that only show a controller's tuning, and so do not override a later change of it.
    fn following(tuning: &Tuning) -> Self {
        Self { agreed: Some(Box::new(*tuning)), ..Self::from(tuning) }
    }
}

pub(super) fn provide(
    inserted: On<Insert, Character>,
    characters: Query<&Character, Allow<Disabled>>,
    mut commands: Commands,
) {
    if let Ok(character) = characters.get(inserted.entity) {
        let dials = Dials::following(character.controller.tuning());
        commands.entity(inserted.entity).try_insert_if_new(dials);
    }
}

pub(super) fn reconcile(
    mut characters: Query<(Entity, &mut Character, &mut Dials)>,
    mut faults: Faults,
) {
    for (entity, mut character, mut dials) in &mut characters {
        match dials.is_changed().then(|| dials.tuning()) {
            Some(Ok(tuning)) if dials.agreed.as_deref() != Some(&tuning) => {
                if let Ok(controller) = character.controller.with_tuning(tuning) {
                    character.controller = controller;
                }
            }
            Some(Err(error)) => {
                faults.report(entity, format!("it keeps the dials that it had: {error}"));
                dials.agreed.get_or_insert_with(|| Box::new(*character.controller.tuning()));
            }
            _ => {}
        }
        if dials.agreed.as_deref() != Some(character.controller.tuning()) {
            *dials = Dials::following(character.controller.tuning());
        }
    }
}
