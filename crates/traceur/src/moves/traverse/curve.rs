//! A vault or mantle as seen from the side: how far ahead, how high and how tall the body is at each time.

/// A place along one axis, and the time and speed at which it is passed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Key {
    pub time: f64,
    pub place: f64,
    pub speed: f64,
}

const fn key(time: f64, place: f64, speed: f64) -> Key {
    Key { time, place, speed }
}

/// A shorter span than this, in seconds, is none.
const INSTANT: f64 = 1e-6;

/// The gentlest way between two keys is one steady acceleration and then its opposite. Gives the
/// first, and how long it lasts.
pub(super) fn glide(from: Key, to: Key) -> (f64, f64) {
    let (time, gain) = (to.time - from.time, to.speed - from.speed);
    let extra = 2.0 * (to.place - from.place) - (from.speed + to.speed) * time;
    let root = (extra * extra + time * time * gain * gain).sqrt();
    if time < INSTANT || root == 0.0 {
        return (0.0, 0.0);
    }
    let acceleration = (extra + if extra < 0.0 { -root } else { root }) / (time * time);
    (acceleration, 0.5 * (time + gain / acceleration))
}

/// The least time in which a body that starts at `speed` comes to rest `distance` further on.
pub(super) fn time_to_rest(distance: f64, speed: f64, acceleration: f64) -> f64 {
    let sign = if distance < 0.5 * speed * speed.abs() / acceleration { -1.0 } else { 1.0 };
    let peak = (sign * acceleration * distance + 0.5 * speed * speed).max(0.0).sqrt();
    (2.0 * peak - sign * speed) / acceleration
}

/// Glides from key to key. It keeps the last glide, since a fit asks for many times between the same two.
pub(super) struct Track<const KEYS: usize> {
    keys: [Key; KEYS],
    /// The key that the glide leads to, or 0.
    next: usize,
    glide: (f64, f64),
}

impl<const KEYS: usize> Track<KEYS> {
    fn new(keys: [Key; KEYS]) -> Self {
        Self { keys, next: 0, glide: (0.0, 0.0) }
    }

    /// The place and speed at a time.
    #[inline]
    pub(super) fn at(&mut self, time: f64) -> (f64, f64) {
        let next = (1..KEYS - 1).find(|&at| time < self.keys[at].time).unwrap_or(KEYS - 1);
        let (from, to) = (self.keys[next - 1], self.keys[next]);
        if next != self.next {
            (self.next, self.glide) = (next, glide(from, to));
        }
        let (acceleration, lasts) = self.glide;
        let (nearer, acceleration) =
            if time - from.time < lasts { (from, acceleration) } else { (to, -acceleration) };
        let since = time - nearer.time;
        let speed = nearer.speed + acceleration * since;
        (nearer.place + 0.5 * (nearer.speed + speed) * since, speed)
    }
}

/// The tracks of the feet and of the middle.
pub(super) struct Upright {
    feet: Track<5>,
    middle: Track<5>,
    first_stature: f64,
}

impl Upright {
    /// How high the feet are, how tall the body is, and its upward speed.
    #[inline]
    pub(super) fn at(&mut self, time: f64) -> (f64, f64, f64) {
        let ((feet, _), (middle, rise)) = (self.feet.at(time), self.middle.at(time));
        (feet, self.first_stature + 2.0 * (middle - feet), rise)
    }
}

/// Distances are ahead of the start, heights are those of the feet above it, and times count from it.
///
/// The body's velocity is that of its middle. The feet outrun that while the body tucks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Curve {
    pub duration: f64,

    /// The level speed at the start.
    pub entry: f64,
    /// The gate is as far as the body can go before it has risen. It `arrives` there, and `passes`
    /// at `gate_speed`; if that is none, it may wait between the two.
    pub gate: f64,
    pub gate_speed: f64,
    pub arrives: f64,
    pub passes: f64,
    pub end: f64,
    /// The level speed at the end.
    pub exit: f64,

    /// The upward speed at the start: of the middle, and of the feet.
    pub rise: f64,
    pub kick: f64,
    /// Until this time the body only sheds that speed.
    pub waits: f64,
    /// The height that clears the obstacle; when the feet are there, and when the middle follows.
    pub top: f64,
    pub lifted: f64,
    pub risen: f64,
    /// When it starts down from there.
    pub sinks: f64,
    pub end_height: f64,
    pub end_rise: f64,

    /// How tall the body is at the start, over the top and at the end.
    pub statures: [f64; 3],
}

impl Curve {
    pub(super) fn level_keys(&self) -> [Key; 4] {
        [
            key(0.0, 0.0, self.entry),
            key(self.arrives, self.gate, self.gate_speed),
            key(self.passes, self.gate, self.gate_speed),
            key(self.duration, self.end, self.exit),
        ]
    }

    /// The keys of the point that is a `share` of the way up the body.
    fn upright_keys(&self, share: f64, speed: f64, arrives: f64) -> [Key; 5] {
        let [_, over, last] = self.statures.map(|stature| share * (stature - self.statures[0]));
        [
            key(0.0, 0.0, speed),
            key(self.waits, 0.5 * speed * self.waits, if self.waits > 0.0 { 0.0 } else { speed }),
            key(arrives, self.top + over, 0.0),
            key(self.sinks, self.top + over, 0.0),
            key(self.duration, self.end_height + last, self.end_rise),
        ]
    }

    pub(super) fn middle_keys(&self) -> [Key; 5] {
        self.upright_keys(0.5, self.rise, self.risen)
    }

    #[inline]
    pub(super) fn level(&self) -> Track<4> {
        Track::new(self.level_keys())
    }

    #[inline]
    pub(super) fn upright(&self) -> Upright {
        Upright {
            feet: Track::new(self.upright_keys(0.0, self.kick, self.lifted)),
            middle: Track::new(self.middle_keys()),
            first_stature: self.statures[0],
        }
    }

    /// How far ahead the body is, and its level speed.
    pub(super) fn ahead(&self, time: f64) -> (f64, f64) {
        self.level().at(time)
    }

    /// See [`Upright::at`].
    pub(super) fn above(&self, time: f64) -> (f64, f64, f64) {
        self.upright().at(time)
    }

    /// When the body is so far ahead, past the gate.
    pub(super) fn time_at(&self, distance: f64) -> f64 {
        let (mut early, mut late, mut level) = (self.passes, self.duration, self.level());
        for _ in 0..10 {
            let time = 0.5 * (early + late);
            *(if level.at(time).0 < distance { &mut early } else { &mut late }) = time;
        }
        late
    }
}
