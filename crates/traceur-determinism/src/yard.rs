//! A small level with a station for every move.

use traceur::glam::DVec3;
use traceur::{BodyId, Button, Input, Pose, Role};

use crate::tape::{Call, Form};

/// Where a character starts, how fast, and what it holds to get into a move.
pub(crate) struct Station {
    pub position: DVec3,
    pub velocity: DVec3,
    pub input: Input,
}

pub(crate) struct Yard {
    /// The calls that build it.
    pub calls: Vec<Call>,
    pub stations: Vec<Station>,
    frame: Pose,
    turntable: BodyId,
}

impl Yard {
    /// The level placed at `frame`, with gravity turned to match.
    pub(crate) fn new(frame: Pose) -> Self {
        let mut calls = vec![Call::Gravity(frame.rotation * DVec3::new(0.0, -9.81, 0.0))];
        let mut add = |form, role, grips, pose: Pose| {
            let key = BodyId(calls.len() as u64 - 1);
            calls.push(Call::Body { key, form, role, grips, pose: frame.then(&pose) });
            key
        };
        let blocks = [
            ([90.0, 1.0, 90.0], [0.0, -0.5, 0.0]),
            ([0.4, 0.8, 3.0], [0.2, 0.4, 0.0]),
            ([3.0, 2.0, 3.0], [1.5, 1.0, 4.0]),
            ([3.0, 5.0, 3.0], [1.5, 2.5, 8.0]),
            ([1.0, 9.0, 20.0], [0.5, 4.5, 22.0]),
            ([30.0, 1.0, 30.0], [-20.0, 14.0, -20.0]),
        ];
        for (size, center) in blocks {
            add(Form::Box(size), Role::Solid, false, Pose::at(center));
        }
        add(Form::Cylinder(1.0, 6.0), Role::Solid, false, Pose::at([1.0, 3.0, -4.0]));
        let heights = (0..400).map(|at| f64::from(at * at % 17) * 0.03).collect();
        add(Form::Heightfield(20, 0.6, heights), Role::Solid, false, Pose::at([-8.0, 0.0, 6.0]));
        add(Form::Capsule(1.0, 12.0), Role::Solid, true, Pose::at([1.0, 0.0, -8.0]));
        let on_wall = Pose::at([-0.05, 4.5, 30.0]).rotated([0.0, -90.0, 0.0]);
        add(Form::Box([0.8, 9.0, 0.1]), Role::Ladder, false, on_wall);
        add(Form::Box([9.0, 4.0, 9.0]), Role::Water, false, Pose::at([12.0, 2.0, -12.0]));
        let turntable =
            add(Form::Box([5.0, 0.6, 5.0]), Role::Solid, false, Pose::at([12.0, 0.0, 8.0]));
        let anchor = frame.to_world(DVec3::new(-10.0, 10.0, -10.0));
        calls.push(Call::Rope { key: BodyId(turntable.0 + 1), anchor, length: 6.0 });

        let station = |position: [f64; 3], speed: f64, way: [f64; 3], button: Option<Button>| {
            let mut input = Input::toward(frame.rotation * DVec3::from(way));
            input.buttons = button.into_iter().collect();
            Station {
                position: frame.to_world(position.into()),
                velocity: input.movement * speed,
                input,
            }
        };
        let east = [1.0, 0.0, 0.0];
        let stations = vec![
            station([-10.3, 3.0, -10.0], 2.0, [0.9, 0.0, 0.3], Some(Button::Grab)),
            station([12.5, 0.3, 9.0], 0.0, [0.0, 0.0, 0.0], None),
            station([-0.7, 0.0, 0.0], 0.0, east, Some(Button::Jump)),
            station([-0.7, 0.0, 4.0], 0.0, east, Some(Button::Jump)),
            station([-0.5, 3.3, 8.0], 0.0, [0.6, 0.0, 0.7], None),
            station([-16.0, 0.0, 6.0], 9.0, east, Some(Button::Crouch)),
            station([-1.5, 0.0, 13.0], 8.0, [0.6, 0.0, 0.8], Some(Button::Jump)),
            station([-9.0, 4.0, 3.0], 0.0, east, Some(Button::Spin)),
            station([-0.7, 0.0, -4.1], 0.0, east, Some(Button::Climb)),
            station([-0.7, 0.0, -8.1], 0.0, east, Some(Button::Climb)),
            station([-1.0, 0.0, 30.0], 0.0, east, None),
            station([-20.0, 3.0, -20.0], 0.0, [0.4, 0.9, 0.1], Some(Button::Grapple)),
            station([12.0, 5.0, -12.0], 0.0, east, None),
        ];
        Self { calls, stations, frame, turntable }
    }

    /// Moves what moves to where it is at this time.
    pub(crate) fn at_time(&self, seconds: f64) -> Call {
        let pose = Pose::at([12.0, 0.0, 8.0]).rotated([0.0, 57.0 * seconds, 0.0]);
        Call::Move(self.turntable, self.frame.then(&pose))
    }
}
