//! A headless app whose clock the test turns.

use std::time::{Duration, Instant};

use avian3d::prelude::*;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_traceur::traceur::Event;
use bevy_traceur::{
    Character, CharacterEvent, CharacterInput, Fault, Solid, TraceurPlugin, TraceurWorld, to_bevy,
};

#[derive(Deref, DerefMut)]
pub(crate) struct Game(App);

/// Every message so far.
#[derive(Resource, Default)]
struct Heard {
    events: Vec<CharacterEvent>,
    faults: Vec<Fault>,
}

fn listen(
    mut heard: ResMut<Heard>,
    mut events: MessageReader<CharacterEvent>,
    mut faults: MessageReader<Fault>,
) {
    heard.events.extend(events.read());
    heard.faults.extend(faults.read().cloned());
}

impl Game {
    /// 60 ticks and frames a second, with no physics engine.
    pub(crate) fn new() -> Self {
        Self::with(AssetPlugin { watch_for_changes_override: Some(false), ..default() }, |_| {})
    }

    pub(crate) fn with_avian() -> Self {
        Self::with(AssetPlugin { watch_for_changes_override: Some(false), ..default() }, |app| {
            // Substeps are most of the time that an unoptimised Avian takes, and nothing here is stacked.
            app.add_plugins(PhysicsPlugins::default()).insert_resource(SubstepCount(2));
        })
    }

    pub(crate) fn with(assets: AssetPlugin, more: impl FnOnce(&mut App)) -> Self {
        let mut app = App::new();
        app.add_plugins((TraceurPlugin::default(), MinimalPlugins, TransformPlugin, assets))
            .init_asset::<Mesh>()
            .init_resource::<Heard>()
            .add_systems(Last, listen);
        more(&mut app);
        app.finish();
        app.cleanup();
        // In a build that is not optimised, sharing out such small systems costs more than they do.
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        let mut game = Self(app);
        game.set_rates(60.0, 60.0);
        // The first frame takes no time.
        game.update();
        game
    }

    pub(crate) fn set_rates(&mut self, ticks: f64, frames: f64) {
        self.world_mut().resource_mut::<Time<Fixed>>().set_timestep_hz(ticks);
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(
            frames.recip(),
        )));
    }

    pub(crate) fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.update());
    }

    /// Plays frames until something that another thread does has happened.
    pub(crate) fn until(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            assert!(start.elapsed() < Duration::from_secs(30), "never happened: {what}");
            self.update();
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    pub(crate) fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        let entity = self.world_mut().spawn(bundle).id();
        self.world_mut().flush();
        entity
    }

    pub(crate) fn edit(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world_mut().entity_mut(entity)
    }

    pub(crate) fn get<T: Component>(&self, entity: Entity) -> &T {
        self.world().get(entity).unwrap()
    }

    pub(crate) fn get_mut<T>(&mut self, entity: Entity) -> Mut<'_, T>
    where
        T: Component<Mutability = bevy::ecs::component::Mutable>,
    {
        self.world_mut().get_mut(entity).unwrap()
    }

    pub(crate) fn mesh(&mut self, mesh: impl Into<Mesh>) -> Mesh3d {
        Mesh3d(self.world_mut().resource_mut::<Assets<Mesh>>().add(mesh))
    }

    pub(crate) fn block(&mut self, center: [f32; 3], size: [f32; 3]) -> Entity {
        let mesh = self.mesh(Cuboid::from_size(size.into()));
        self.spawn((mesh, Solid::Mesh, Transform::from_translation(center.into())))
    }

    /// Its top is at 0.
    pub(crate) fn floor(&mut self) -> Entity {
        self.block([0.0, -0.5, 0.0], [80.0, 1.0, 80.0])
    }

    pub(crate) fn hero(&mut self, at: [f32; 3]) -> Entity {
        self.spawn((Character::default(), Transform::from_translation(at.into())))
    }

    pub(crate) fn input(&mut self, character: Entity) -> Mut<'_, CharacterInput> {
        self.get_mut(character)
    }

    pub(crate) fn feet(&self, character: Entity) -> Vec3 {
        to_bevy(self.get::<Character>(character).state.position())
    }

    pub(crate) fn level(&self) -> &TraceurWorld {
        self.world().resource()
    }

    pub(crate) fn events(&self) -> &[CharacterEvent] {
        &self.world().resource::<Heard>().events
    }

    pub(crate) fn count(&self, kind: impl Fn(&Event) -> bool) -> usize {
        self.events().iter().filter(|heard| kind(&heard.event)).count()
    }

    pub(crate) fn faults(&self) -> &[Fault] {
        &self.world().resource::<Heard>().faults
    }

    /// Checks that there has been just one fault, with this entity and these words.
    #[track_caller]
    pub(crate) fn assert_one_fault(&self, entity: Entity, words: &[&str]) {
        let [fault] = self.faults() else { panic!("not one fault: {:#?}", self.faults()) };
        assert_eq!(fault.entity, entity, "{fault}");
        assert!(words.iter().all(|word| fault.message.contains(word)), "{fault}");
    }
}

/// A character rests a skin's width off what it touches; this allows for that, in metres.
pub(crate) const TOUCHING: f32 = 0.012;

#[track_caller]
pub(crate) fn assert_near(found: f32, wanted: f32, within: f32) {
    assert!((found - wanted).abs() <= within, "{found} is not within {within} of {wanted}");
}
