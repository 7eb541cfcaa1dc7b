//! Draws a race's JSON as an SVG bar chart.

use std::fmt::Write;

use anyhow::{Context, Result};
use serde_json::Value;

/// In pixels: where the bars start, the longest bar, and a row's height.
const LEFT: f64 = 170.0;
const LONGEST: f64 = 440.0;
const ROW: usize = 18;

/// A bar is cut off at this many times the scene's fastest peer.
const CUT_OFF: f64 = 4.0;

pub fn of(rows: &[Value]) -> Result<String> {
    let is_ours =
        |row: &Value| row["mover"].as_str().is_some_and(|name| name.starts_with("traceur"));
    let (mut body, mut y) = (String::new(), 2 * ROW);
    for scene in rows.chunk_by(|a, b| a["scene"] == b["scene"]) {
        let peers = scene.iter().filter(|row| !is_ours(row)).filter_map(|row| row["us"].as_f64());
        let fastest = peers.reduce(f64::min).context("a scene has no peer")?;
        y += ROW / 2;
        let name = scene[0]["scene"].as_str().context("a row has no scene")?;
        writeln!(body, "<text x='10' y='{}' font-weight='bold'>{name}</text>", y + 12)?;
        for row in scene {
            let (mover, us) = row["mover"].as_str().zip(row["us"].as_f64()).context("a bad row")?;
            let width = LONGEST * (us / fastest / CUT_OFF).min(1.0);
            let (colour, line) = (if is_ours(row) { "#0b6fc2" } else { "#9aa3ad" }, y + 12);
            let cut = if us > CUT_OFF * fastest { " (cut off)" } else { "" };
            writeln!(body, "<text x='{}' y='{line}' text-anchor='end'>{mover}</text>", LEFT - 6.0)?;
            writeln!(
                body,
                "<rect x='{LEFT}' y='{y}' width='{width:.1}' height='15' fill='{colour}'/>"
            )?;
            writeln!(body, "<text x='{:.1}' y='{line}'>{us:.2}{cut}</text>", LEFT + width + 6.0)?;
            y += ROW;
        }
    }
    Ok(format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='730' height='{}' font-family='sans-serif' font-size='12'>\n\
         <rect width='100%' height='100%' fill='white'/>\n\
         <text x='10' y='22' font-size='14'>µs per character-tick. Each scene is scaled to its fastest peer.</text>\n\
         {body}</svg>\n",
        y + ROW / 2
    ))
}
