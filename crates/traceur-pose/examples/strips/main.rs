//! Draws the mannequin as it plays a scene: `cargo run --release -p traceur-pose --example strips -- SCENE OUT [FROM TO]`.
//!
//! An `OUT` that ends in `.png` gets ten frames between those seconds, from the side and from behind. Any other is a
//! folder, which gets 25 frames for each second.

mod picture;
mod take;

use std::fs::{self, File};
use std::path::Path;

use traceur::glam::{DVec3, dvec3};
use traceur_level::Scene;

use self::picture::{Camera, draw};
use self::take::{Result, Take};

const FRAMES: usize = 10;
const FRAME: [usize; 2] = [190, 250];
const FILM: [usize; 2] = [640, 320];
const FILM_RATE: f64 = 25.0;

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [scene, out, times @ ..] = &arguments[..] else {
        return Err("give SCENE OUT [FROM TO]".into());
    };
    let mut scene = Scene::open(scene)?;
    let span = match times {
        [from, to] => [from.parse()?, to.parse()?],
        _ => [0.0, scene.ticks() as f64 / scene.tick_rate],
    };
    if out.ends_with(".png") {
        strip(&scene, span, Path::new(out))
    } else {
        scene.tick_rate = 4.0 * FILM_RATE;
        film(&scene, span, Path::new(out))
    }
}

fn strip(scene: &Scene, [from, to]: [f64; 2], out: &Path) -> Result<()> {
    let (mut rows, mut drawn) = (vec![Vec::new(); 2 * FRAME[1]], 0);
    Take::play(scene, |take, figure| {
        if drawn < FRAMES && take.time() >= from + (to - from) * drawn as f64 / FRAMES as f64 {
            let target =
                figure.pelvis.with_y(figure.pelvis.y.midpoint(take.state().position().y + 1.1));
            let views = [dvec3(-0.15, 0.5, 9.0), dvec3(-9.0, 1.0, 0.0)].map(|eye| Camera {
                eye: target + eye,
                target,
                span: 2.7,
                depth: 1.2,
            });
            let pictures = views.iter().flat_map(|camera| draw(take, &figure, camera, FRAME));
            rows.iter_mut().zip(pictures).for_each(|(row, part)| row.extend(part));
            drawn += 1;
        }
    })?;
    save(&rows, out)
}

fn film(scene: &Scene, [from, to]: [f64; 2], folder: &Path) -> Result<()> {
    let (mut frames, mut followed) = (Vec::new(), None::<DVec3>);
    Take::play(scene, |take, figure| {
        let ahead =
            figure.pelvis + DVec3::X * 0.4 + take.state().velocity() * dvec3(0.28, 0.13, 0.0);
        let target =
            *followed.insert(followed.map_or(ahead, |last| last.lerp(ahead, 5.0 * take.dt)));
        if (from + frames.len() as f64 / FILM_RATE..to).contains(&(take.time() + 0.5 * take.dt)) {
            frames.push(draw(
                take,
                &figure,
                &Camera { eye: target + dvec3(-3.0, 2.0, 6.5), target, span: 4.6, depth: f64::MAX },
                FILM,
            ));
        }
    })?;
    fs::create_dir_all(folder)?;
    frames
        .iter()
        .enumerate()
        .try_for_each(|(number, rows)| save(rows, &folder.join(format!("{number:04}.png"))))
}

fn save(rows: &[Vec<u8>], path: &Path) -> Result<()> {
    let mut encoder =
        png::Encoder::new(File::create(path)?, rows[0].len() as u32 / 3, rows.len() as u32);
    encoder.set_color(png::ColorType::Rgb);
    Ok(encoder.write_header()?.write_image_data(&rows.concat())?)
}
