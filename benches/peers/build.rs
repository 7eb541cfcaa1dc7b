//! Builds the C++ peers that are turned on, with `shims/CMakeLists.txt`.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

fn main() -> Result<()> {
    println!("cargo:rerun-if-changed=shims");
    let is_on =
        |name: &str| env::var_os(format!("CARGO_FEATURE_{}", name.to_uppercase())).is_some();
    let peers: Vec<_> = [("jolt", "oxijolt-sys"), ("physx", "physx-sys")]
        .into_iter()
        .filter(|it| is_on(it.0))
        .collect();
    if peers.is_empty() {
        return Ok(());
    }
    // Beside the binary, so that a change of features does not build them again.
    let folder = Path::new(&env::var("OUT_DIR")?).join("../../../native");
    let (mut configure, packages) = (Command::new("cmake"), packages()?);
    configure
        .args(["-Sshims", "-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_CXX_COMPILER=clang++", "-B"])
        .arg(&folder);
    for (name, package) in &peers {
        configure.arg(format!(
            "-D{}_SOURCE={}",
            name.to_uppercase(),
            source(&packages, package)?.display()
        ));
    }
    run(configure)?;
    let folder = folder.canonicalize()?;
    for (name, _) in peers {
        let mut build = Command::new("cmake");
        build.arg("--build").arg(&folder).args([
            "-j",
            &env::var("NUM_JOBS")?,
            "-t",
            &format!("{name}_peer"),
        ]);
        run(build)?;
        println!("cargo:rustc-link-lib=dylib={name}_peer");
    }
    println!("cargo:rustc-link-search=native={}", folder.display());
    println!("cargo:rustc-link-arg=-Wl,-rpath,{}", folder.display());
    Ok(())
}

fn run(mut command: Command) -> Result<Vec<u8>> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(output.stdout)
}

fn packages() -> Result<Value> {
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args(["metadata", "--format-version=1"]);
    Ok(serde_json::from_slice::<Value>(&run(cargo)?)?["packages"].take())
}

fn source(packages: &Value, name: &str) -> Result<PathBuf> {
    let package = packages.as_array().into_iter().flatten().find(|package| package["name"] == name);
    let manifest = package.and_then(|package| package["manifest_path"].as_str());
    Ok(Path::new(manifest.with_context(|| format!("cargo lists no {name}"))?)
        .parent()
        .context("no folder")?
        .into())
}
