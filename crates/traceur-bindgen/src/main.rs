//! Writes the files that follow from `traceur-c`'s source. They are committed, and a test fails when one is out of date.

mod csharp;
mod header;
mod typescript;

use std::error::Error;
use std::path::{Path, PathBuf};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Each file's path from the repository's root, and what it should hold.
fn files() -> Result<Vec<(&'static str, String)>> {
    let bindings = header::parse(&root().join("crates/traceur-c"))?;
    Ok(vec![
        ("c/include/traceur.h", header::text(&bindings)?),
        ("dotnet/src/Generated.g.cs", csharp::text(&bindings)?),
        ("web/package/src/abi.ts", typescript::text(&bindings)?),
    ])
}

fn main() -> Result<()> {
    for (path, text) in files()? {
        std::fs::write(root().join(path), text)?;
        println!("wrote {path}");
    }
    Ok(())
}

#[test]
fn the_generated_files_are_up_to_date() {
    for (path, text) in files().unwrap() {
        let is_current =
            std::fs::read_to_string(root().join(path)).unwrap().lines().eq(text.lines());
        assert!(is_current, "{path} is out of date: run `cargo run -p traceur-bindgen`");
    }
}
