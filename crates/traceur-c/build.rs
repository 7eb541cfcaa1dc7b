//! Names the shared library, so that a program finds it by its search path and not where it was built.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux" | "android") => {
            println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libtraceur_c.so")
        }
        Ok("macos") => {
            println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libtraceur_c.dylib")
        }
        _ => {}
    }
}
