//! The suite that every `World` passes.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_traceur::traceur::glam::DVec3;
use bevy_traceur::traceur::{self, Body, BodyId, Impulse, Pose, Shape};
use bevy_traceur::{CharacterImpulse, PersistentId, TraceurWorld, to_bevy};
use traceur_conformance::{Host, Outcome, Prop, Unsupported};

use crate::game::Game;
use crate::props::{Kit, collider, transform};

struct BevyHost {
    kit: Kit,
    game: Game,
    /// Every body so far. Its place here is its `PersistentId`, since the suite asks for an id
    /// before the level has the body.
    added: Vec<Entity>,
}

impl BevyHost {
    fn entity(&self, id: BodyId) -> Entity {
        self.added[id.0 as usize]
    }

    fn name(&mut self, entity: Entity) -> BodyId {
        let id = self.added.len() as u32;
        // The suite moves bodies by metres in a tick.
        self.added.push(
            self.game.edit(entity).insert((PersistentId(id), bevy_traceur::NeverTeleports)).id(),
        );
        BodyId(id.into())
    }
}

impl Host for BevyHost {
    fn clear(&mut self) {
        for &entity in &self.added {
            self.game.world_mut().try_despawn(entity).ok();
        }
        self.set_gravity(DVec3::NEG_Y * 9.81).unwrap();
    }

    fn add(&mut self, prop: &Prop) -> Result<BodyId, Unsupported> {
        let entity = self.kit.spawn(&mut self.game, &prop.shape, &prop.body, prop.moves);
        Ok(self.name(entity))
    }

    fn move_to(&mut self, id: BodyId, pose: Pose) {
        let (entity, to) = (self.entity(id), transform(&pose));
        if self.kit == Kit::Avian {
            self.game.edit(entity).insert((Position(to.translation), Rotation(to.rotation)));
        } else {
            self.game.edit(entity).insert(to);
        }
    }

    fn remove(&mut self, id: BodyId) {
        let entity = self.entity(id);
        self.game.edit(entity).despawn();
    }

    fn step(&mut self, dt: f64) {
        self.game.set_rates(dt.recip(), dt.recip());
        self.game.update();
    }

    fn lend(&mut self, borrower: &mut dyn FnMut(&dyn traceur::World)) {
        borrower(self.game.level());
    }

    fn add_compound(
        &mut self,
        parts: &[(Pose, Shape)],
        body: &Body,
    ) -> Result<BodyId, Unsupported> {
        if self.kit != Kit::Avian {
            return Err(Unsupported::new("bodies of several meshes"));
        }
        let entity = self.kit.spawn(&mut self.game, &parts[0].1, body, false);
        let parts = parts.iter().map(|(offset, shape)| {
            (transform(offset).translation, transform(offset).rotation, collider(shape))
        });
        self.game.edit(entity).insert(Collider::compound(parts.collect()));
        Ok(self.name(entity))
    }

    fn set_shape(&mut self, id: BodyId, shape: &Shape) -> Result<(), Unsupported> {
        let entity = self.entity(id);
        self.kit.set_shape(&mut self.game, entity, shape);
        Ok(())
    }

    fn set_layers(&mut self, id: BodyId, layers: u32) -> Result<(), Unsupported> {
        let entity = self.entity(id);
        self.kit.set_layers(&mut self.game, entity, layers);
        Ok(())
    }

    fn set_gravity(&mut self, gravity: DVec3) -> Result<(), Unsupported> {
        if self.kit == Kit::Avian {
            self.game.insert_resource(Gravity(to_bevy(gravity)));
        } else {
            let mut level = self.game.world_mut().resource_mut::<TraceurWorld>();
            level.set_gravity(traceur::Gravity::Uniform(gravity)).unwrap();
        }
        Ok(())
    }

    fn apply_impulse(&mut self, push: &Impulse) -> Result<(), Unsupported> {
        if self.kit != Kit::Avian {
            return Err(Unsupported::new("physics engine"));
        }
        let body = self.entity(push.body);
        self.game.world_mut().write_message(CharacterImpulse::new(
            Entity::PLACEHOLDER,
            body,
            to_bevy(push.point),
            to_bevy(push.impulse),
        ));
        Ok(())
    }
}

fn assert_conforms(kit: Kit, skipped: &[&str]) {
    let report = traceur_conformance::run(&mut BevyHost { kit, game: kit.game(), added: vec![] });
    println!("{report}");
    assert!(report.conforms());
    assert_eq!(report.names(Outcome::Skipped), skipped);
}

#[test]
fn meshes_conform() {
    assert_conforms(Kit::Hulls, &["shape/compound", "indices/parts", "dynamic/pushed"]);
}

#[test]
fn avian_conforms() {
    assert_conforms(Kit::Avian, &[]);
}
