//! Showing a character that another machine moves.

use std::collections::VecDeque;

use glam::DVec3;
use traceur_kernel::{Cache, Error, Input, Pose, State, TICK_LENGTHS, World};

use crate::character::Character;
use crate::host::Track;

/// News comes at least this often from a character that moves, in seconds.
const LONGEST_GAP: f64 = 0.25;
/// One whose position has stayed the same for this many of its usual gaps has stopped.
const STOPPED: f64 = 2.5;
/// A velocity is measured over at least this many seconds, so that uneven frames and packets do not shake it.
const WINDOW: f64 = 0.09;

/// Gives a character that is not ticked here a state to be drawn, animated and bumped into by.
///
/// Hand it [states](Self::set_state) for the very move and clip, or write the character's position and call
/// [`Self::tick`] for its velocity and whether it is on the ground.
///
/// ```
/// use traceur::{Body, Character, Controller, Puppet, Shape, SimpleWorld};
///
/// let mut world = SimpleWorld::new();
/// world.add(Shape::cuboid([40.0, 1.0, 40.0])?, Body::at([0.0, -0.5, 0.0]))?;
/// let (mut other, mut puppet) = (Character::new(&Controller::default(), [0.0; 3]), Puppet::default());
/// for tick in 0..30 {
///     other.state.nudge_to([0.05 * f64::from(tick), 0.0, 0.0])?;
///     puppet.tick(&mut other, &world, 1.0 / 60.0)?;
/// }
/// assert!(other.state.is_grounded() && (other.state.velocity().x - 3.0).abs() < 1e-6);
/// # Ok::<(), traceur::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Puppet {
    /// A state that has come since the last tick.
    news: Option<Box<State>>,
    /// What was shown when the last one came, and that one.
    glide: Option<Box<[State; 2]>>,
    /// The seconds since the last news, and between the last two.
    since: f64,
    gap: f64,
    /// The latest positions, each with the seconds since the one before.
    trail: VecDeque<(DVec3, f64)>,
    track: Option<Track>,
    has_begun: bool,
}

impl Puppet {
    /// Takes the latest state. The character glides to it in the time that it took to come. From then on, its
    /// position is not read.
    pub fn set_state(&mut self, state: State) {
        self.news = Some(Box::new(state));
    }

    /// Whether it goes by states, and so moves the character itself.
    pub fn has_states(&self) -> bool {
        self.news.is_some() || self.glide.is_some()
    }

    /// Follows a shift of the origin.
    pub fn shift_origin(&mut self, by: DVec3) -> Result<(), Error> {
        self.trail.iter_mut().for_each(|(position, _)| *position -= by);
        self.track.iter_mut().for_each(|track| track.put(Pose::at(track.pose().position - by)));
        let glide = self.glide.iter_mut().flat_map(|both| both.iter_mut());
        glide.chain(self.news.as_deref_mut()).try_for_each(|state| state.shift_origin(by))
    }

    /// Brings the character up to date, in place of its tick. It has no events.
    pub fn tick(
        &mut self,
        character: &mut Character,
        world: &dyn World,
        dt: f64,
    ) -> Result<(), Error> {
        Error::check("dt", dt, *TICK_LENGTHS.start(), *TICK_LENGTHS.end())?;
        if !std::mem::replace(&mut self.has_begun, true) {
            // Its last report would otherwise be read again and again.
            character.cache = Cache::new();
        }
        self.since += dt;
        if let Some(news) = self.news.take() {
            let from = if self.glide.is_some() { character.state } else { *news };
            self.glide = Some(Box::new([from, *news]));
            self.note_news(dt);
        }
        if let Some([from, to]) = self.glide.as_deref() {
            character.state = to.blended(from, (self.since + dt) / self.gap);
            return Ok(());
        }
        let Character { controller, state, input, cache, .. } = character;
        let motion = [state.position(), self.velocity_at(state.position(), dt)];
        let mut stance = Input::default();
        (stance.buttons, stance.gravity) = (input.buttons, input.gravity);
        controller.rules().mirror(state, motion, &stance, world, cache, dt)
    }

    /// A long silence was a rest, and says nothing of how often news comes.
    fn note_news(&mut self, dt: f64) {
        let since = std::mem::take(&mut self.since);
        self.gap = if since <= LONGEST_GAP { since } else { self.gap.max(dt) };
    }

    fn velocity_at(&mut self, position: DVec3, dt: f64) -> DVec3 {
        if self.trail.back().is_none_or(|&(last, _)| last != position) {
            self.note_news(dt);
            let pose = Pose::at(position);
            let [from, _] =
                self.track.get_or_insert(Track::settled(pose)).follow(pose, 0.0, self.gap);
            if from == pose {
                self.trail.clear();
            }
            self.trail.push_back((position, self.gap));
            while self.trail.iter().skip(2).map(|&(_, gap)| gap).sum::<f64>() >= WINDOW {
                self.trail.pop_front();
            }
        } else if self.since > STOPPED * self.gap {
            self.trail.drain(..self.trail.len() - 1);
        }
        let time: f64 = self.trail.iter().skip(1).map(|&(_, gap)| gap).sum();
        if time > 0.0 { (position - self.trail[0].0) / time } else { DVec3::ZERO }
    }
}
