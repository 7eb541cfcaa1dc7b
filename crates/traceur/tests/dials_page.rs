//! Keeps docs/dials.md the same as the source. `UPDATE_DIALS=1 cargo test --test dials_page` rewrites it.

use std::fmt::Write;

const HEAD: &str = "# Dials

Every dial of `Tuning`, by the name that it has in a [scene or tuning file](scenes.md). `moves` lists the moves that are on,
by default all, and `off` any that are not. A switch is `true` or `false` in a file, and shows here as 1 or 0.

This page is generated from the source: `UPDATE_DIALS=1 cargo test --test dials_page`.
";

#[test]
fn the_page_of_dials_is_current() {
    let (mut page, mut last) = (HEAD.to_owned(), "");
    for dial in traceur::Tuning::default().dials() {
        let group = dial.name.split('.').next().unwrap();
        if std::mem::replace(&mut last, group) != group {
            write!(
                page,
                "\n## {group}\n\n| Dial | Default | Range | Meaning |\n|---|---|---|---|\n"
            )
            .unwrap();
        }
        let (default, range) = match dial.choice(dial.value) {
            Some(chosen) => (chosen.into(), dial.choices.join(", ")),
            None => (
                format!("{} {}", dial.value, dial.unit).replace(" °", "°"),
                format!("{} to {}", dial.min, dial.max),
            ),
        };
        writeln!(page, "| `{}` | {} | {range} | {} |", dial.name, default.trim(), dial.doc)
            .unwrap();
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/dials.md");
    if std::env::var_os("UPDATE_DIALS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    let stored = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(stored == page, "docs/dials.md is out of date; run this test with UPDATE_DIALS=1");
}
