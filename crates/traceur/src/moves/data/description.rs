//! What a move that is data says of itself.

use glam::DVec3;
use traceur_kernel::{Curve, Error, Modifier};

/// The most points in a path, and the furthest that any lies from the start, in metres.
const MOST_POINTS: usize = 64;
const FURTHEST: f64 = 100.0;
/// In m/s.
const FASTEST: f64 = 1e3;
/// So that a character has room for the game's modifiers too.
const MOST_MODIFIERS: usize = 4;

stored_dials! {
    /// The numbers of a move that is data. They are dials under the move's name, such as `roll.distance`.
    pub struct MoveDials in "move" {
        /// How long it lasts, unless it has a `speed`.
        duration: f64 = 0.0, 0.0..=600.0, "s";
        /// Its mean speed, from which its duration follows. 0 leaves that to `duration`.
        speed: f64 = 0.0, 0.0..=FASTEST, "m/s";
        /// How far it goes with no probe, where 0 is as far as its path. For a gap, the longest.
        distance: f64 = 0.0, 0.0..=FURTHEST, "m";
        /// How far from the body's surface its probe finds something.
        reach: f64 = 0.5, 0.01..=50.0, "m";
        /// The highest ledge that its probe finds.
        max_height: f64 = 2.0, 0.0..=20.0, "m";
        /// How far short of a body or a target it stops.
        stop_short: f64 = 0.0, 0.0..=FURTHEST, "m";
        /// The body's height meanwhile. 0 leaves it as it is.
        height: f64 = 0.0, 0.0..=20.0, "m";
        /// The body's radius meanwhile, from 0.05 up. 0 leaves it as it is.
        radius: f64 = 0.0, 0.0..=5.0, "m";
        /// What it takes off its meter when it starts. With less than that left, it is refused.
        cost: f64 = 0.0, 0.0..=1e9, "";
        /// The pause after it before it can start again.
        cooldown: f64 = 0.0, 0.0..=3600.0, "s";
    }
}

/// Declares a choice whose first variant is its default, and which files spell in lower case.
macro_rules! choice {
    ($(#[$meta:meta])* $name:ident { $($(#[$each:meta])* $variant:ident = $text:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$each])* #[cfg_attr(feature = "serde", serde(rename = $text))] $variant),+
        }

        impl $name {
            /// Each choice with its name in a file. The default is the first.
            pub const ALL: &'static [(&'static str, Self)] = &[$(($text, Self::$variant)),+];
        }

        impl Default for $name {
            fn default() -> Self {
                Self::ALL[0].1
            }
        }
    };
}

choice! {
    /// Where a move can start.
    StartsFrom {
        /// On the ground.
        Ground = "ground",
        /// In the air.
        Air = "air",
        /// In either.
        Any = "any",
    }
}

choice! {
    /// What a move looks for, and fits its way to.
    Probe {
        /// Nothing: it goes its `distance`.
        None = "none",
        /// An opening ahead that only the move's `radius` or `height` fits. It ends beyond that.
        Gap = "gap",
        /// An edge ahead. It ends standing on top.
        Ledge = "ledge",
        /// A wall ahead. It ends against that, and facing it.
        Wall = "wall",
        /// The nearest body with the move's `tag`. It ends at its `spot` on that, facing the body.
        Body = "body",
        /// The spot that it was requested with, or else the character's target.
        Target = "target",
    }
}

choice! {
    /// Which way is ahead for a move.
    Direction {
        /// The direction held, or else the one faced.
        Move = "move",
        /// The one faced.
        Facing = "facing",
        /// The opposite of that. The character does not turn.
        Back = "back",
        /// The look, up and down too if the move `floats`.
        Look = "look",
    }
}

/// What a character does when a move is over.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "String", into = "String"))]
#[non_exhaustive]
pub enum Ending {
    /// It runs on, no faster than its top speed.
    #[default]
    Run,
    /// It stands still.
    Stop,
    /// It keeps all the velocity that it has.
    Flight,
    /// The move of this name takes over if it can. Otherwise it runs on.
    Move(String),
}

impl From<String> for Ending {
    fn from(name: String) -> Self {
        let mut fixed = [Self::Run, Self::Stop, Self::Flight].into_iter();
        fixed.find(|it| String::from(it.clone()) == name).unwrap_or(Self::Move(name))
    }
}

impl From<Ending> for String {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Run => "run".into(),
            Ending::Stop => "stop".into(),
            Ending::Flight => "flight".into(),
            Ending::Move(name) => name,
        }
    }
}

/// A move that needs no code: a trigger, a probe, a way, a cost and an ending. A tuning file has one
/// in each `[[move]]`, with these fields and the dials as its keys.
///
/// ```
/// use traceur::{Controller, MoveData, StartsFrom, Tuning};
///
/// let mut dash = MoveData::new("dash");
/// (dash.button, dash.from, dash.floats) = (Some("dash".into()), Some(StartsFrom::Any), true);
/// (dash.dials.distance, dash.dials.duration, dash.dials.cooldown) = (4.0, 0.2, 1.0);
///
/// let mut tuning = Tuning::default();
/// let id = tuning.add_move(&dash)?;
/// assert!(Controller::new(tuning)?.rules().has(id));
/// # Ok::<(), traceur::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct MoveData {
    /// Its name in events, traces and files, and its clip.
    pub name: String,
    /// Its number among a game's moves, from 0 to 43. By default that follows from its name.
    pub id: Option<u8>,
    /// A press of the button of this name starts it. A new name makes a new button.
    pub button: Option<String>,
    /// Standing on a surface with this tag starts it, or being in such a sensor, whatever the character is doing.
    pub touch: Option<u64>,
    /// Whether it starts whenever a direction is held and its probe finds something.
    pub auto: bool,
    /// Where it can start: by default on the ground, or anywhere if a touch starts it.
    pub from: Option<StartsFrom>,
    /// The moves, by name, that it may cut short.
    pub interrupts: Vec<String>,
    /// Whether it starts and goes on during a stun.
    pub while_stunned: bool,
    /// What it looks for.
    pub probe: Probe,
    /// The tag of the body that [`Probe::Body`] looks for.
    pub tag: Option<u64>,
    /// Where it ends, in the axes of that body or of the target's: from its origin, or from the target.
    pub spot: DVec3,
    /// Which way is ahead.
    pub direction: Direction,
    /// Points to pass at even times after the start, each as metres to the right, up and ahead. The
    /// last is fitted to its `distance`, or to what its probe found.
    pub path: Vec<DVec3>,
    /// How its way is spread over its time.
    pub speeds: Curve,
    /// Whether gravity leaves it alone. That is so anyway on a path that rises or falls.
    pub floats: bool,
    /// What is in force while it lasts.
    pub modify: Vec<Modifier>,
    /// The meter that it costs. By default, the tuning's first.
    pub meter: Option<String>,
    /// A velocity that it ends with, in the axes of what it touched, or else as right, up and ahead.
    /// What the character has across that is kept.
    pub launch: Option<DVec3>,
    /// What it ends in.
    pub ends_in: Ending,
    /// Its numbers.
    pub dials: MoveDials,
}

impl MoveData {
    /// A move that starts only when it is [requested](crate::State::request), and is over at once.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Checks every value against its range, and that they make a move together.
    pub fn validate(&self) -> Result<(), Error> {
        use traceur_kernel::tuning::Dials;
        self.dials.list().iter().try_for_each(|dial| dial.accept(dial.value))?;
        Error::check_room("points in a path", self.path.len(), MOST_POINTS)?;
        self.path.iter().try_for_each(|&point| Error::check_vector("path", point, FURTHEST))?;
        Error::check_vector("spot", self.spot, FURTHEST)?;
        Error::check_vector("launch", self.launch.unwrap_or_default(), FASTEST)?;
        Error::check_room("modifiers in a move", self.modify.len(), MOST_MODIFIERS)?;
        self.modify.iter().try_for_each(Modifier::validate)?;
        self.contradiction().map_or(Ok(()), |why| Err(self.invalid(why)))
    }

    pub(crate) fn invalid(&self, why: impl std::fmt::Display) -> Error {
        Error::Invalid(format!("the move `{}` {why}", self.name).into())
    }

    fn contradiction(&self) -> Option<&'static str> {
        let MoveDials { duration, speed, distance, height, radius, .. } = self.dials;
        let goes = distance > 0.0 || !self.path.is_empty() || self.probe != Probe::None;
        let is_at_a_spot = matches!(self.probe, Probe::Body | Probe::Target);
        let faults = [
            (duration > 0.0 && speed > 0.0, "has a `duration` and a `speed`; give one"),
            (
                goes && duration + speed == 0.0,
                "goes somewhere, so it needs a `duration` or a `speed`",
            ),
            (
                !goes && speed > 0.0,
                "has a `speed`, so it needs a `distance`, a `path` or a `probe`",
            ),
            (
                self.ends_in == Ending::Move(self.name.clone()),
                "ends in itself, so it would never end",
            ),
            (self.auto && self.probe == Probe::None, "is `auto`, so it needs a `probe`"),
            (
                self.probe == Probe::Body && self.tag.is_none(),
                "looks for a body, so it needs a `tag`",
            ),
            (
                self.probe != Probe::Body && self.tag.is_some(),
                "has a `tag`, which only the probe `body` uses",
            ),
            (
                !is_at_a_spot && self.spot != DVec3::ZERO,
                "has a `spot`, which only the probes `body` and `target` use",
            ),
            (
                self.probe == Probe::Gap && height + radius == 0.0,
                "looks for a gap, so it needs a `radius` or a `height`",
            ),
            (
                self.probe == Probe::Gap && !self.path.is_empty(),
                "goes through a gap, so it can have no `path`",
            ),
            (
                !matches!(self.probe, Probe::None | Probe::Gap) && distance > 0.0,
                "goes as far as its probe finds, so it can have no `distance`",
            ),
            (
                self.modify.iter().any(|it| it.seconds.is_some()),
                "has a modifier with `seconds`, but those last as long as the move",
            ),
        ];
        faults.into_iter().find_map(|(is_so, why)| is_so.then_some(why))
    }
}
