//! Prints what a level holds: `cargo run -p traceur-level --example report -- castle.glb`.

use std::process::ExitCode;

use traceur_level::{Error, Scene, Stage};

fn main() -> ExitCode {
    match report(std::env::args_os().nth(1)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}

fn report(path: Option<std::ffi::OsString>) -> Result<(), Error> {
    let scene = match path {
        Some(path) => Scene::open(path)?,
        None => Scene::course(),
    };
    let report = scene.summary();
    let bodies = Stage::new(&scene)?.pieces().len();
    println!("{} triangles, {} brushes, {bodies} bodies", report.triangles, report.brushes);
    if let Some([min, max]) = report.bounds {
        println!("from {min:.3} to {max:.3}");
    }
    for skipped in &report.skipped {
        println!("skipped {} {}: {}", skipped.count, skipped.what, skipped.why);
    }
    for hint in &report.hints {
        println!("hint: {hint}");
    }
    Ok(())
}
