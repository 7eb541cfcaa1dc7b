//! Applies every check of the audit to a character, tick after tick.

use std::fmt;

use traceur::glam::DVec3;
use traceur::{Button, Cache, Character, Effect, Event, Mode, Reason, SimpleWorld, State, World};

use crate::Error;
use crate::audit::{
    CornerWatch, Fault, FlowWatch, Motion, Sample, SolidWatch, SpeedWatch, Stance, SteadinessWatch,
    Tick, WedgeWatch,
};
use crate::geometry::Geometry;

/// How long after the drop button a body may still start to sink through a platform, in seconds.
const DROP_GRACE: f64 = 0.5;
/// In m/s². Weaker gravity makes no body easier to hold off.
const EARTH_GRAVITY: f64 = 9.81;

/// Checks each tick of one character of your own, as [`run()`](crate::run()) checks a scene's. It keeps
/// a second copy of the world, and queries it with code that shares nothing with the sweeps.
///
/// ```
/// use traceur::{Body, Character, Controller, Input, Shape, SimpleWorld};
/// use traceur_lab::Auditor;
///
/// let mut world = SimpleWorld::new();
/// world.add(Shape::cuboid([20.0, 1.0, 20.0])?, Body::at([0.0, -0.5, 0.0]))?;
/// let mut hero = Character::new(&Controller::default(), [0.0, 0.0, 0.0]);
/// hero.input = Input::toward([1.0, 0.0, 0.0]);
///
/// let (mut auditor, dt) = (Auditor::new(&world), 1.0 / 60.0);
/// for _ in 0..60 {
///     hero.tick(&world, dt)?;
///     assert_eq!(auditor.check(&hero, &world, dt)?, None);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Auditor {
    geometry: Geometry,
    watch: Watch,
}

impl Auditor {
    /// Copies a world. Bodies may move, come and go afterward.
    pub fn new(world: &SimpleWorld) -> Self {
        Self { geometry: Geometry::of(world), watch: Watch::new(false) }
    }

    /// This auditor, holding the character to the law of flow too, as a scene's `check_flow` does.
    #[must_use]
    pub fn with_flow(self) -> Self {
        Self { watch: Watch::new(true), ..self }
    }

    /// Checks the tick of `dt` seconds that the character has just played. Call it after every tick,
    /// before the world changes for the next. It follows teleports by itself.
    pub fn check(
        &mut self,
        character: &Character,
        world: &SimpleWorld,
        dt: f64,
    ) -> Result<Option<Fault>, Error> {
        self.geometry.follow(world);
        if character.report().events().contains(&Event::Teleported) {
            self.restart();
        }
        self.watch.check(character, &self.geometry, world, dt)
    }

    /// Forgets the last tick. Call it when the character's state is replaced, as by a load or a
    /// rollback, or it is given another controller.
    pub fn restart(&mut self) {
        self.watch.restart();
    }
}

impl fmt::Debug for Auditor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Auditor").finish_non_exhaustive()
    }
}

/// What the audit remembers of one character since it was placed.
#[derive(Default)]
pub(crate) struct Watch {
    /// Without it, the first tick's path is believed.
    placed_at: Option<DVec3>,
    /// The body's shape is not known until it has been ticked.
    solids: Option<SolidWatch>,
    corners: CornerWatch,
    last: Option<Sample>,
    speed: SpeedWatch,
    flow: Option<FlowWatch>,
    steadiness: SteadinessWatch,
    wedge: WedgeWatch,
    /// The seconds since the drop button was last held.
    since_drop: Option<f64>,
    /// The modifiers at the end of the last tick, and any that the game has started since.
    effects: Vec<Effect>,
    /// Whether those have changed since, or a layer has begun.
    is_altered: bool,
}

impl Watch {
    pub(crate) fn new(checks_flow: bool) -> Self {
        Self { flow: checks_flow.then(FlowWatch::default), ..Self::default() }
    }

    pub(crate) fn restart(&mut self) {
        *self = Self::new(self.flow.is_some());
    }

    /// Starts afresh, with feet that the game has just put somewhere.
    pub(crate) fn place(&mut self, feet: DVec3) {
        *self = Self {
            placed_at: Some(feet),
            since_drop: self.since_drop,
            ..Self::new(self.flow.is_some())
        };
    }

    /// Takes note of the state that the coming tick starts from.
    pub(crate) fn note(&mut self, state: &State) {
        let effects = state.modifiers().map(|it| it.effect);
        if !effects.eq(self.effects.iter().copied()) {
            self.is_altered = true;
            self.effects.extend(state.modifiers().map(|it| it.effect));
        }
        self.is_altered |= state.has_layers();
    }

    pub(crate) fn check(
        &mut self,
        character: &Character,
        geometry: &Geometry,
        world: &SimpleWorld,
        dt: f64,
    ) -> Result<Option<Fault>, Error> {
        let (state, report) = (&character.state, character.report());
        let (tuning, events) = (&*character.tuning(), report.events());
        // What was in force during the tick is known only if it stayed the same.
        self.note(state);
        let is_altered = std::mem::take(&mut self.is_altered);
        let effects =
            std::mem::replace(&mut self.effects, state.modifiers().map(|it| it.effect).collect());
        let after = Sample::of(state, character.input);
        let solids = self.solids.get_or_insert_with(|| {
            let first = report.path().first().copied();
            let feet = self.placed_at.or(first).unwrap_or(after.stance.feet);
            SolidWatch::new(tuning, Stance { feet, ..after.stance })
        });
        let is_held = character.input.buttons.contains(Button::Drop);
        self.since_drop = if is_held { Some(0.0) } else { self.since_drop.map(|since| since + dt) };
        let gravity = character.input.gravity.unwrap_or_else(|| world.gravity(state.position()));
        let crushers = events.iter().filter_map(|event| match *event {
            Event::Crushed { body, .. } => Some(body),
            _ => None,
        });
        let crushers: Vec<_> = crushers.collect();

        let light = tuning.body.strength / gravity.length().max(EARTH_GRAVITY);
        let is_heavy_mover = |id| {
            let body = world.body(id).filter(traceur::Body::moved);
            body.is_some_and(|body| body.mass.is_none_or(|mass| mass >= light))
        };
        let pushes =
            || report.contacts().iter().filter(|it| !it.is_character && is_heavy_mover(it.body));
        let is_pushed = !crushers.is_empty() || pushes().next().is_some();
        let carried =
            (self.last.map_or(0.0, |last| last.carry.length()) + after.carry.length()) * dt;
        let is_stuck = |it: &Event| matches!(it, Event::Stuck { reason: Reason::Embedded, .. });
        let motion = Motion {
            end: after.stance,
            path: report.path(),
            velocity: state.velocity(),
            crushers: &crushers,
            body: tuning.body,
            effects: &effects,
            stuck: events.iter().any(is_stuck),
            // A one-way platform gives way rather than crush.
            dropping: self.since_drop.is_some_and(|since| since <= DROP_GRACE)
                || pushes().any(|it| it.normal.dot(state.up()) < 0.0),
            light,
            driven: if is_pushed { f64::INFINITY } else { carried },
        };
        let fault =
            solids.check(geometry, &motion).and(self.corners.check(geometry, state, &motion)).err();
        // Until the level has loaded, the body is held still while the world goes on.
        if state.is_waiting() {
            self.last = None;
            return Ok(None);
        }
        let line = self.flow.as_ref().and_then(|_| line_length(character, world));
        let fault = fault.or(self.last.replace(after).and_then(|before| {
            let (gravity, contacts, impulses) = (
                gravity.length() * tuning.body.gravity_scale,
                report.contacts(),
                report.impulses(),
            );
            let tick = Tick {
                before,
                after,
                dt,
                gravity,
                tuning,
                events,
                contacts,
                impulses,
                geometry,
                is_altered,
            };
            let flow = self.flow.as_mut().map_or(Ok(()), |flow| flow.check(&tick, line));
            self.speed.check(&tick).and(self.steadiness.check(&tick)).and(flow).err()
        }));
        if fault.is_some() || !crushers.is_empty() {
            return Ok(fault);
        }
        Ok(self.wedge.is_wedged(character, geometry, world, dt)?.then_some(Fault::Wedged))
    }
}

/// The radius of the swing under way: to the hands on a line, and to the body's middle under a bar.
fn line_length(
    Character { controller, state, .. }: &Character,
    world: &SimpleWorld,
) -> Option<f64> {
    let state = Some(state).filter(|it| it.mode() == Mode::Swing)?;
    let activity = controller.activity(state, world, &mut Cache::new()).ok()??;
    let rise = state.height() * if activity.clip == "bar" { 0.5 } else { 1.0 };
    Some(activity.pivot?.distance(state.position() + state.up() * rise))
}
