//! Charts speed against time for each move, at three entry speeds.
//!
//! `cargo run --release -p traceur-lab --example speeds > docs/images/speeds.svg`

use std::error::Error;
use std::fmt::Write;

use traceur::glam::{DVec3, dvec3};
use traceur::{Body, Button, Character, Controller, Input, Pose, Role, Shape, SimpleWorld, Tuning};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const DT: f64 = 1.0 / 60.0;
/// The seconds that are shown before a move starts, and in all.
const BEFORE: f64 = 0.4;
const SHOWN: f64 = 2.0;
/// The speed at the top of a panel, in m/s.
const FASTEST: f64 = 15.0;
/// In pixels: the plot of a panel, and the pitch of panels.
const PLOT: [f64; 2] = [270.0, 130.0];
const PITCH: [f64; 2] = [320.0, 190.0];
const COLUMNS: usize = 3;
const COLOURS: [&str; 3] = ["#2a9d5c", "#0072c8", "#d8661a"];

/// What stands at x = 0.
enum Obstacle {
    /// Its height and depth.
    Block(f64, f64),
    /// A wall beside the way.
    Side,
    Ladder,
    Bar,
    Rope,
    Roof,
    Nothing,
}

struct Panel {
    title: &'static str,
    obstacle: Obstacle,
    speeds: [f64; 3],
    /// These are held from so many seconds before the body would get to x = 0.
    buttons: &'static [Button],
    lead: f64,
}

fn panels() -> [Panel; 12] {
    use Button::{Climb, Crouch, Grab, Grapple, Jump};
    use Obstacle::{Bar, Block, Ladder, Nothing, Roof, Rope, Side};
    let panel =
        |title, obstacle, speeds, buttons, lead| Panel { title, obstacle, speeds, buttons, lead };
    let (usual, fast) = ([2.0, 4.0, 7.0], [6.5, 8.0, 10.0]);
    [
        panel("Vault, 0.8 m", Block(0.8, 0.5), usual, &[Jump], 0.2),
        panel("Mantle, 0.55 m", Block(0.55, 30.0), usual, &[Jump], 0.2),
        panel("Mantle, 1.5 m", Block(1.5, 30.0), usual, &[Jump], 0.2),
        panel("Air mantle, 1.9 m", Block(1.9, 30.0), [2.0, 4.0, 6.0], &[Jump], 0.45),
        panel("Hang, then climb up, 2.9 m", Block(2.9, 30.0), [2.0, 4.0, 6.0], &[Jump], 0.5),
        panel("Wall run", Side, fast, &[Jump], 0.25),
        panel("Slide", Nothing, fast, &[Crouch], 0.0),
        panel("Ladder", Ladder, usual, &[], 0.0),
        panel("Climb, from a jump", Block(9.0, 2.0), [2.0, 4.0, 6.0], &[Jump, Climb], 0.4),
        panel("Bar", Bar, usual, &[Jump, Grab], 0.4),
        panel("Rope", Rope, usual, &[Jump, Grab], 0.4),
        panel("Grapple, reeling in", Roof, usual, &[Grapple, Climb], 0.0),
    ]
}

fn world(obstacle: &Obstacle) -> Result<SimpleWorld> {
    let mut world = SimpleWorld::new();
    let mut block =
        |size: [f64; 3], center: [f64; 3]| world.add(Shape::cuboid(size)?, Body::at(center));
    block([200.0, 1.0, 200.0], [0.0, -0.5, 0.0])?;
    match *obstacle {
        Obstacle::Block(height, depth) => {
            block([depth, height, 9.0], [0.5 * depth, 0.5 * height, 0.0])?
        }
        Obstacle::Side => {
            let wall = Body::new(Pose::at([0.0, 4.0, 0.0]).rotated([0.0, 20.0, 0.0]));
            world.add(Shape::cuboid([60.0, 8.0, 0.2])?, wall)?
        }
        Obstacle::Ladder => {
            let mut ladder = Body::new(Pose::at([0.0, 4.5, 0.0]).rotated([0.0, -90.0, 0.0]));
            ladder.role = Role::Ladder;
            world.add(Shape::cuboid([0.6, 9.0, 0.1])?, ladder)?
        }
        Obstacle::Bar => world.add_bar([0.0, 3.0, -2.0], [0.0, 3.0, 2.0], 1)?,
        Obstacle::Rope => world.add_rope([0.0, 7.0, 0.0], 5.5, 1)?,
        Obstacle::Roof => block([60.0, 1.0, 9.0], [10.0, 14.0, 0.0])?,
        Obstacle::Nothing => return Ok(world),
    };
    Ok(world)
}

/// The speed in each tick that is shown, and whether a move was under way.
fn play(panel: &Panel, speed: f64) -> Result<Vec<(f64, bool)>> {
    let mut tuning = Tuning::default();
    // The dials' own walk, so that a move's time follows the speed as it does in a game.
    tuning.walk.sprint_speed = speed.max(tuning.walk.speed);
    let stick = speed / tuning.walk.sprint_speed;
    let world = world(&panel.obstacle)?;
    let mut hero = Character::new(&Controller::new(tuning)?, [-2.0 * speed, 0.0, 0.0]);
    let (mut samples, mut is_due) = (Vec::new(), false);
    for _ in 0..(6.0 / DT) as usize {
        is_due |= hero.state.position().x >= -0.3 - panel.lead * speed;
        hero.input = Input::toward(DVec3::X * stick).holding(Button::Sprint);
        hero.input.look = dvec3(1.0, 1.0, 0.0);
        panel.buttons.iter().for_each(|&button| hero.input.buttons.set(button, is_due));
        hero.tick(&world, DT)?;
        samples.push((hero.state.velocity().length(), hero.state.active_move().is_some()));
    }
    let start = samples.iter().position(|it| it.1).ok_or(format!("{}: no move", panel.title))?;
    Ok(samples[start - (BEFORE / DT) as usize..][..(SHOWN / DT) as usize].to_vec())
}

fn draw(svg: &mut String, panel: &Panel) -> Result<()> {
    let [width, height] = PLOT;
    let (x, y) = (|time: f64| width * time / SHOWN, |speed: f64| height * (1.0 - speed / FASTEST));
    writeln!(svg, "<text y='-10' font-weight='bold' font-size='13'>{}</text>", panel.title)?;
    for speed in [0.0, 5.0, 10.0, 15.0] {
        let y = y(speed);
        write!(svg, "<path d='M0 {y:.0}H{width}' stroke='#dde'/>")?;
        writeln!(svg, "<text x='-5' y='{:.0}' text-anchor='end'>{speed}</text>", y + 4.0)?;
    }
    for time in [0.0, 0.5, 1.0, 1.5] {
        let x = x(BEFORE + time);
        write!(svg, "<path d='M{x:.0} 0V{height}' stroke='#dde'/>")?;
        writeln!(svg, "<text x='{x:.0}' y='{}' text-anchor='middle'>{time}</text>", height + 15.0)?;
    }
    for (speed, colour) in panel.speeds.into_iter().zip(COLOURS) {
        let samples = play(panel, speed)?;
        let mut from = 0;
        for stretch in samples.chunk_by(|a, b| a.1 == b.1) {
            let ticks = from..(from + stretch.len() + 1).min(samples.len());
            let points =
                ticks.map(|tick| format!("{:.1},{:.1}", x(tick as f64 * DT), y(samples[tick].0)));
            let (points, weight) =
                (Vec::from_iter(points).join(" "), if stretch[0].1 { 2.4 } else { 0.8 });
            writeln!(
                svg,
                "<polyline points='{points}' fill='none' stroke='{colour}' stroke-width='{weight}'/>"
            )?;
            from += stretch.len();
        }
    }
    Ok(())
}

fn main() -> Result<()> {
    let panels = panels();
    let (width, height) =
        (PITCH[0] * COLUMNS as f64, 40.0 + PITCH[1] * panels.len().div_ceil(COLUMNS) as f64);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' \
         font-family='sans-serif' font-size='11' fill='#21252e'>\n\
         <rect width='{width}' height='{height}' fill='#fff'/>\n\
         <text x='32' y='22' font-size='13'>Speed in m/s against seconds from the move's start, \
         at three entry speeds. The line is thick while a move is under way.</text>\n"
    );
    for (at, panel) in panels.iter().enumerate() {
        let (x, y) = (PITCH[0] * (at % COLUMNS) as f64, PITCH[1] * (at / COLUMNS) as f64);
        writeln!(svg, "<g transform='translate({} {})'>", x + 32.0, y + 62.0)?;
        draw(&mut svg, panel)?;
        svg += "</g>\n";
    }
    println!("{svg}</svg>");
    Ok(())
}
