//! Traceur against other character controllers. `docs/performance.md` gives the method.

mod chart;
mod game;
mod level;
mod movers;
mod orders;
mod race;
mod scaling;
mod stairs;
mod table;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Parser, Subcommand};

use crate::level::Scene;
use crate::movers::Kind;
use crate::race::Work;

/// Times Traceur and its peers on six scenes, interleaved in one process.
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// The folder that holds recast_dungeon.obj and recast_nav_test.obj
    #[arg(long, global = true, value_name = "DIR")]
    levels: Option<PathBuf>,
    /// Print JSON in place of a table
    #[arg(long, global = true)]
    json: bool,
    /// Only these scenes [default: all but `dense`]
    #[arg(long, global = true, value_delimiter = ',')]
    scenes: Vec<Scene>,
    /// Only these movers [default: all that are built and move a capsule]
    #[arg(long, global = true, value_delimiter = ',')]
    movers: Vec<Kind>,
    #[command(flatten)]
    work: Work,
}

#[derive(Subcommand)]
enum Command {
    /// Count the stairs that each mover climbs, and the ledges that it should not have
    Stairs,
    /// Draw the JSON of a race, from standard input, as SVG
    Chart,
    /// Measure how Traceur's time and memory grow
    Scaling {
        /// Only these measurements [default: all]
        only: Vec<scaling::Measure>,
    },
}

fn or_all<T: clap::ValueEnum>(chosen: &[T]) -> &[T] {
    if chosen.is_empty() { T::value_variants() } else { chosen }
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let is_raced = |kind: &Kind| kind.is_capsule() || !arguments.movers.is_empty();
    let movers = &Vec::from_iter(or_all(&arguments.movers).iter().copied().filter(is_raced));
    let work = arguments.work;
    ensure!(work.characters > 0 && work.ticks > 0, "--characters and --ticks must be at least 1");
    let levels = || -> Result<Vec<_>> {
        let is_raced = |it: &&Scene| !matches!(it, Scene::Dense) || !arguments.scenes.is_empty();
        let scenes = or_all(&arguments.scenes).iter().filter(is_raced);
        scenes.map(|scene| scene.level(arguments.levels.as_deref(), work.seed)).collect()
    };
    let rows = match &arguments.command {
        None => {
            // One thread, as the peers have.
            let (levels, pool) =
                (levels()?, rayon::ThreadPoolBuilder::new().num_threads(1).build()?);
            pool.install(|| race::all(&levels, movers, work))?
        }
        Some(Command::Chart) => {
            print!("{}", chart::of(&serde_json::from_reader::<_, Vec<_>>(std::io::stdin())?)?);
            return Ok(());
        }
        Some(Command::Stairs) => stairs::all(movers)?,
        Some(Command::Scaling { only }) => scaling::all(or_all(only), &levels()?, work)?,
    };
    if arguments.json {
        println!("{}", serde_json::to_string_pretty(&rows)?);
    } else {
        print!("{}", table::of(&rows));
    }
    Ok(())
}
