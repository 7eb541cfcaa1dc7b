//! Moves that are data: one piece of code plays any of them.

mod description;
mod gap;
mod plan;
mod play;
mod way;

use std::sync::OnceLock;

use glam::DVec3;
use traceur_kernel::tuning::{BodyTuning, Dial, Dials};
use traceur_kernel::{
    Activity, BodyId, Button, Error, Interruption, Meter, Mode, Motor, Move, MoveId, MoveSet,
    Reason, Refusal, Spec, Spot, Target, Window,
};

pub use self::description::{Direction, Ending, MoveData, MoveDials, Probe, StartsFrom};
use self::way::{ONTO_A_LEDGE, Way, to_world};

/// A cooldown of this many ticks lasts into the next, whatever its length.
const NEXT_TICK: f64 = 1.5;

/// The dials of a move that is data, at their defaults and under its name.
pub(crate) fn dials_of(id: MoveId) -> Vec<Dial> {
    static NAMED: [OnceLock<Vec<Dial>>; MoveId::COUNT] = [const { OnceLock::new() }; MoveId::COUNT];
    let rename = |mut dial: Dial| {
        dial.name = dial.name.replacen("move", id.name(), 1).leak();
        dial
    };
    let make = || MoveDials::DEFAULT.list().into_iter().map(rename).collect();
    NAMED[usize::from(id.number())].get_or_init(make).clone()
}

/// The same dials as a struct.
pub(crate) fn dials_from(list: &[Dial]) -> MoveDials {
    let next = std::cell::Cell::new(0);
    MoveDials::DEFAULT.with(&|_| list.get(next.replace(next.get() + 1)).map(|dial| dial.value))
}

/// A description with its names looked up.
pub(crate) struct DataMove {
    id: MoveId,
    data: &'static MoveData,
    button: Option<Button>,
    interrupts: MoveSet,
    next: Option<MoveId>,
    meter: Option<&'static str>,
    /// The key of its modifiers, which is none of a game's.
    key: String,
    /// `body.radius`.
    radius: Dial,
}

impl DataMove {
    pub(crate) fn new(
        id: MoveId,
        data: &'static MoveData,
        cost: f64,
        meters: &[&'static Meter],
    ) -> Result<Self, Error> {
        let find = |key: &str, name: &String| {
            MoveId::from_name(name).ok_or_else(|| {
                data.invalid(format_args!("has `{name}` in `{key}`, which is no move"))
            })
        };
        let meter = meters.iter().find(|it| data.meter.as_ref().is_none_or(|own| *own == it.name));
        let fault = match (&data.meter, meter) {
            (Some(own), None) => Some(format!("costs `{own}`, which is no meter of the tuning")),
            (None, None) if cost > 0.0 => Some("has a `cost`, but the tuning has no meter".into()),
            (_, Some(it)) if cost > it.max => {
                Some(format!("costs {cost}, but `{}` holds only {}", it.name, it.max))
            }
            _ => None,
        };
        fault.map_or(Ok(()), |why| Err(data.invalid(why)))?;
        let radius = BodyTuning::DEFAULT.list().into_iter().find(|dial| dial.name == "body.radius");
        Ok(Self {
            id,
            data,
            button: data.button.as_deref().and_then(Button::from_name),
            interrupts: data
                .interrupts
                .iter()
                .map(|name| find("interrupts", name))
                .collect::<Result<_, _>>()?,
            next: match &data.ends_in {
                Ending::Move(name) => Some(find("ends_in", name)?),
                _ => None,
            },
            meter: meter.map(|it| it.name.as_str()),
            key: format!("the move {}", id.number()),
            radius: radius.expect("a body has a radius"),
        })
    }

    fn dials(&self, motor: &Motor<'_>) -> MoveDials {
        dials_from(motor.listed_dials(self.id))
    }

    fn path(&self) -> &[DVec3] {
        let is_plain_ledge = self.data.probe == Probe::Ledge && self.data.path.is_empty();
        if is_plain_ledge { &ONTO_A_LEDGE } else { &self.data.path }
    }

    /// Whether its way sets its height, and not gravity.
    fn flies(&self) -> bool {
        self.data.floats
            || self.data.probe == Probe::Ledge
            || self.path().iter().any(|it| it.y != 0.0)
    }

    /// What it stands on or is inside that has its tag.
    fn touched(&self, motor: &mut Motor<'_>) -> Option<BodyId> {
        let tag = self.data.touch?;
        let floor = motor.state().base().filter(|_| motor.is_grounded());
        let has_tag = |motor: &mut Motor<'_>, id| {
            motor.space().body(id).is_some_and(|it| it.surface.tag == tag)
        };
        floor.filter(|&floor| has_tag(motor, floor)).or_else(|| {
            (0..motor.state().sensors().len())
                .find_map(|at| Some(motor.state().sensors()[at]).filter(|&id| has_tag(motor, id)))
        })
    }

    fn check_place(&self, motor: &Motor<'_>, is_touched: bool) -> Result<(), Refusal> {
        let usual = if is_touched { StartsFrom::Any } else { StartsFrom::Ground };
        let is_free =
            |id: MoveId| is_touched || Mode::of(id) == Mode::Air || self.interrupts.contains(id);
        match (motor.state().active_move(), self.data.from.unwrap_or(usual)) {
            (Some(active), _) if !is_free(active) => Err(Reason::Busy.into()),
            (Some(active), _) if self.interrupts.contains(active) => Ok(()),
            (_, StartsFrom::Ground) if !motor.is_grounded() => Err(Reason::Airborne.into()),
            (_, StartsFrom::Air) if motor.is_grounded() => Err(Reason::Grounded.into()),
            _ => Ok(()),
        }
    }

    /// Its way, if it is available, can be paid for and finds what it looks for.
    fn prepare(&self, motor: &mut Motor<'_>, spot: Option<Spot>) -> Result<Way, Refusal> {
        motor.available(self.id)?;
        let dials = self.dials(motor);
        match self.meter.and_then(|name| motor.state().meter(name)) {
            Some(left) if left < dials.cost => {
                Err(Refusal::new(Reason::Exhausted, left, dials.cost))
            }
            _ => self.plan(motor, &dials, spot),
        }
    }

    fn start(
        &self,
        motor: &mut Motor<'_>,
        spot: Option<Spot>,
        touched: Option<BodyId>,
    ) -> Result<(), Refusal> {
        let mut way = self.prepare(motor, spot)?;
        if let Some((id, body)) = touched.and_then(|id| Some((id, motor.space().body(id)?)))
            && !way.has_goal
        {
            let was = way.frame.and_then(|id| motor.space().body(id)).unwrap_or_default().pose;
            way.ahead = body.pose.direction_to_local(was.rotation * way.ahead.as_dvec3()).as_vec3();
            (way.frame, way.is_touched) = (Some(id), true);
        }
        motor.begin(self.id, &way)?;
        if touched.is_some() {
            motor.cool_down(self.id, NEXT_TICK * motor.dt());
        }
        if let Some(meter) = self.meter {
            motor.spend(meter, self.dials(motor).cost).or(Err(Reason::Exhausted))?;
        }
        Ok(())
    }
}

impl Move for DataMove {
    fn id(&self) -> MoveId {
        self.id
    }

    fn spec(&self) -> Spec {
        let spec = Spec::named(self.id.name()).listed_dials(self.id, dials_of(self.id));
        let spec = self.button.iter().fold(spec, |spec, it| spec.button(*it, it.name()));
        let spec = spec.memory::<Way>().resizes();
        if self.data.while_stunned || self.data.touch.is_some() { spec.passive() } else { spec }
    }

    // Also to say why a press does nothing.
    fn can_interrupt(&self, _active: MoveId) -> bool {
        true
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        let (request, touched) = (motor.take_request(self.id), self.touched(motor));
        let is_pressed = self.button.is_some_and(|button| motor.pressed(button));
        let is_asked = is_pressed || request.is_some();
        if !(is_asked || touched.is_some() || self.data.auto && motor.wish() != DVec3::ZERO) {
            return;
        }
        if touched.is_some() && !motor.is_grounded() && motor.available(self.id).is_err() {
            // A flight through a sensor is one touch, however many ticks it takes.
            return motor.cool_down(self.id, NEXT_TICK * motor.dt());
        }
        let spot = request.and_then(|request| request.spot);
        let is_jump = is_pressed && self.button == Some(Button::Jump);
        match self
            .check_place(motor, touched.is_some())
            .and_then(|()| self.start(motor, spot, touched))
        {
            Ok(()) if is_jump => _ = motor.spend_jump(),
            // A built-in button has its own use, so the press may not have been for this move.
            Err(refusal)
                if request.is_some()
                    || is_pressed && matches!(self.button, Some(Button::Custom(_))) =>
            {
                motor.refuse(self.id, refusal);
            }
            _ => {}
        }
    }

    fn take_over(&self, motor: &mut Motor<'_>, _window: Window) -> Result<(), Refusal> {
        self.start(motor, None, None)
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        self.play(motor, &self.dials(motor));
    }

    fn interrupted(&self, motor: &mut Motor<'_>, why: Interruption) {
        self.clean_up(motor, &self.dials(motor));
        // A knock has set the velocity. Otherwise a dash that is cut short would fly on at its full speed.
        if why != Interruption::Because(Reason::Knocked) && self.data.ends_in != Ending::Flight {
            motor.set_velocity(motor.velocity().clamp_length_max(motor.tuning().running_speed));
        }
    }

    fn probe(&self, motor: &mut Motor<'_>) -> Result<Target, Refusal> {
        let way = self.check_place(motor, false).and_then(|()| self.prepare(motor, None))?;
        let pose = way.frame.and_then(|id| motor.space().body(id)).unwrap_or_default().pose;
        let axes = way.axes(motor, &pose);
        Ok(Target::new(motor, motor.position() + to_world(axes, way.span), -axes[2]))
    }

    fn activity(&self, motor: &mut Motor<'_>) -> Activity {
        let (way, mut activity) = (motor.memory::<Way>(), Activity::new(self.id.name(), motor));
        activity.duration = Some(way.seconds);
        if let Some(body) = way.frame.and_then(|id| motor.space().body(id)).filter(|_| way.has_goal)
        {
            let axes = way.axes(motor, &body.pose);
            let end = body.pose.to_world(way.start) + to_world(axes, way.span);
            activity.target = Some(Target::new(motor, end, -axes[2]));
            activity.obstacle_height = way.span.y;
        }
        activity
    }
}
