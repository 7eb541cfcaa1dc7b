//! Moving the world's origin.

use bevy::ecs::component::Mutable;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::QueryFilter;
use bevy::prelude::*;

use crate::character::Character;
use crate::convert::to_traceur;
use crate::level::components::ExactBody;
use crate::level::store::TraceurWorld;
use crate::rig::Rig;
use crate::tick::event::CharacterImpulse;
use crate::tick::modes::Puppet;

/// A command that moves the origin to this point, which is taken off the `Transform` of every entity
/// that has no parent, and off Avian's positions. Every move goes on, and nothing counts as moved or
/// teleported. A shift that is out of range is logged as an error, and changes nothing.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_traceur::{Character, ShiftOrigin};
///
/// fn recentre(hero: Single<&Transform, With<Character>>, mut commands: Commands) {
///     if hero.translation.length() > 1000.0 {
///         commands.queue(ShiftOrigin(hero.translation.round()));
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::exhaustive_structs, reason = "it is only a point")]
pub struct ShiftOrigin(pub Vec3);

impl Command for ShiftOrigin {
    type Out = ();

    fn apply(self, world: &mut World) {
        let (by, exactly) = (self.0, to_traceur(self.0));
        if let Err(error) = world.resource_mut::<TraceurWorld>().shift_origin(exactly) {
            return error!("the origin stays where it is: {error}");
        }
        each::<Transform, Without<ChildOf>>(world, |root| root.translation -= by);
        each::<Character, Without<ChildOf>>(world, |root| root.shown.translation -= by);
        each::<Character, ()>(world, |character| {
            // A state that is out of range is reported by its tick.
            character.state.shift_origin(exactly).ok();
            character.previous.shift_origin(exactly).ok();
        });
        each::<ExactBody, ()>(world, |body| {
            body.pose.position -= exactly;
            body.previous_pose.position -= exactly;
        });
        each::<Puppet, ()>(world, |puppet| _ = puppet.shift_origin(exactly));
        each::<Rig, ()>(world, |rig| rig.shift_origin(exactly));
        // The last tick's pushes are applied at the next step of physics.
        let mut pushes = world.resource_mut::<Messages<CharacterImpulse>>();
        pushes.get_cursor().read_mut(&mut pushes).for_each(|push| push.point -= by);
        #[cfg(feature = "avian")]
        shift_physics(world, by);
    }
}

fn each<C: Component<Mutability = Mutable>, F: QueryFilter>(
    world: &mut World,
    mut change: impl FnMut(&mut C),
) {
    let mut all = world.query_filtered::<&mut C, (F, Allow<Disabled>)>();
    all.iter_mut(world).for_each(|mut component| change(&mut component));
}

#[cfg(feature = "avian")]
fn shift_physics(world: &mut World, by: Vec3) {
    use avian3d::prelude::{Collider, Position};
    use bevy_transform_interpolation::TranslationEasingState;

    // Avian ignores the transform of a body whose position has been edited, so a platform that is
    // moved by its transform would miss a tick. Marking the colliders renews their bounds instead.
    for mut position in world.query_filtered::<&mut Position, Allow<Disabled>>().iter_mut(world) {
        position.bypass_change_detection().0 -= by;
    }
    each::<Collider, ()>(world, |_| {});
    let mut eased =
        world.query_filtered::<(&mut Transform, &mut TranslationEasingState), Without<ChildOf>>();
    for (mut transform, mut easing) in eased.iter_mut(world) {
        (easing.start, easing.end) = (easing.start.map(|it| it - by), easing.end.map(|it| it - by));
        // An edit that left it between its ends would be taken as a teleport to there.
        transform.translation = easing.end.unwrap_or(transform.translation);
    }
}
