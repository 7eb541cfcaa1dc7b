//! Compiles the shims of the C++ peers that are turned on.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

fn main() -> Result<()> {
    println!("cargo:rerun-if-changed=shims");
    if env::var_os("CARGO_FEATURE_JOLT").is_some() {
        shim("jolt").flags(jolt_flags()?).try_compile("jolt_shim")?;
    }
    if env::var_os("CARGO_FEATURE_PHYSX").is_some() {
        shim("physx")
            .std("c++14")
            .define("NDEBUG", None)
            .define("PX_PHYSX_STATIC_LIB", None)
            .flag("-fno-strict-aliasing")
            .include(physx_source()?.join("physx/physx/include"))
            .try_compile("physx_shim")?;
    }
    Ok(())
}

fn shim(name: &str) -> cc::Build {
    let mut build = cc::Build::new();
    build.cpp(true).warnings(false).file(format!("shims/{name}.cpp"));
    build
}

/// The flags that Jolt itself was built with: its classes' layouts depend on them.
fn jolt_flags() -> Result<Vec<String>> {
    let root = env::var("DEP_JOLTC_ROOT")?;
    let file = find(Path::new(&root), Path::new("Jolt.dir/flags.make"))
        .with_context(|| format!("no Jolt.dir/flags.make in {root}: cmake must use Makefiles"))?;
    let text = fs::read_to_string(file)?;
    let lists = text.lines().filter_map(|line| line.strip_prefix("CXX_")?.split_once(" = "));
    Ok(lists.flat_map(|(_, flags)| flags.split_whitespace()).map(String::from).collect())
}

fn find(within: &Path, ending: &Path) -> Option<PathBuf> {
    if within.ends_with(ending) {
        return Some(within.into());
    }
    fs::read_dir(within).ok()?.flatten().find_map(|entry| find(&entry.path(), ending))
}

/// `physx-sys` does not say where its headers are, but cargo does.
fn physx_source() -> Result<PathBuf> {
    let output = Command::new(env::var("CARGO")?)
        .args(["metadata", "--format-version=1", "--features=physx", "--filter-platform"])
        .arg(env::var("TARGET")?)
        .output()?;
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout)
        .with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let manifest = packages
        .find(|package| package["name"] == "physx-sys")
        .and_then(|package| package["manifest_path"].as_str())
        .context("cargo lists no physx-sys")?;
    Ok(Path::new(manifest).with_file_name(""))
}
