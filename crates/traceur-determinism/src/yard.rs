//! A small level with a station for every move.

use traceur::glam::DVec3;
use traceur::{Body, BodyId, Button, Error, Gravity, Input, Pose, Role, Shape, SimpleWorld};

/// Where a character starts, how fast, and what it holds to get into a move.
pub(crate) struct Station {
    pub position: DVec3,
    pub velocity: DVec3,
    pub input: Input,
}

pub(crate) struct Yard {
    pub world: SimpleWorld,
    pub stations: Vec<Station>,
    frame: Pose,
    turntable: BodyId,
}

impl Yard {
    /// The level placed at `frame`, with gravity turned to match.
    pub(crate) fn new(frame: Pose) -> Result<Self, Error> {
        let mut world = SimpleWorld::new();
        world.set_gravity(Gravity::Uniform(frame.rotation * DVec3::new(0.0, -9.81, 0.0)))?;
        let at = |center: [f64; 3]| Body::new(frame.then(&Pose::at(center)));
        let blocks = [
            ([90.0, 1.0, 90.0], [0.0, -0.5, 0.0]),
            ([0.4, 0.8, 3.0], [0.2, 0.4, 0.0]),
            ([3.0, 2.0, 3.0], [1.5, 1.0, 4.0]),
            ([3.0, 5.0, 3.0], [1.5, 2.5, 8.0]),
            ([1.0, 9.0, 20.0], [0.5, 4.5, 22.0]),
            ([30.0, 1.0, 30.0], [-20.0, 14.0, -20.0]),
        ];
        for (size, center) in blocks {
            world.add(Shape::cuboid(size)?, at(center))?;
        }
        world.add(Shape::cylinder(1.0, 6.0)?, at([1.0, 3.0, -4.0]))?;
        let heights = (0..400).map(|at| f64::from(at * at % 17) * 0.03);
        world.add(Shape::heightfield(20, [0.6, 0.6], heights)?, at([-8.0, 0.0, 6.0]))?;
        let mut rock = at([1.0, 0.0, -8.0]);
        rock.surface.grips = true;
        world.add(Shape::capsule(1.0, 12.0)?, rock)?;
        let mut ladder =
            Body::new(frame.then(&Pose::at([-0.05, 4.5, 30.0]).rotated([0.0, -90.0, 0.0])));
        ladder.role = Role::Ladder;
        world.add(Shape::cuboid([0.8, 9.0, 0.1])?, ladder)?;
        let mut water = at([12.0, 2.0, -12.0]);
        water.role = Role::Water;
        world.add(Shape::cuboid([9.0, 4.0, 9.0])?, water)?;
        world.add_rope(frame.to_world(DVec3::new(-10.0, 10.0, -10.0)), 6.0, 1)?;
        let turntable = world.add(Shape::cuboid([5.0, 0.6, 5.0])?, at([12.0, 0.0, 8.0]))?;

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
        Ok(Self { world, stations, frame, turntable })
    }

    /// Moves what moves to where it is at this time.
    pub(crate) fn set_time(&mut self, seconds: f64) -> Result<(), Error> {
        self.world.end_tick();
        let pose = Pose::at([12.0, 0.0, 8.0]).rotated([0.0, 57.0 * seconds, 0.0]);
        self.world.move_to(self.turntable, self.frame.then(&pose))
    }
}
