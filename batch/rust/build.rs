//! Compiles the C++ library, as batch/bundle gathers it.

use std::{env, fs, io};

fn main() -> io::Result<()> {
    // As on docs.rs, tools that link nothing may skip the minutes that this takes.
    println!("cargo::rerun-if-env-changed=DOCS_RS");
    if env::var_os("DOCS_RS").is_some() {
        return Ok(());
    }
    let mut build = cc::Build::new();
    // The arithmetic is tuned, and checked for constant time, at -O2, whatever the profile.
    build.cpp(true).std("c++20").opt_level(2).debug(false).warnings(false).flag("-fopenmp");
    build.includes([".", "core/include", "batch/include"]);
    for entry in fs::read_dir("batch/bundle")? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "cpp") {
            build.file(path);
        }
    }
    build.compile("pairlane");

    let openmp = if build.get_compiler().is_like_clang() { "omp" } else { "gomp" };
    println!("cargo::rustc-link-lib={openmp}");
    println!("cargo::rustc-link-lib=crypto");
    println!("cargo::rerun-if-changed=core");
    for entry in fs::read_dir("batch")? {
        let path = entry?.path();
        if !["rust", "go", "python"].iter().any(|binding| path.ends_with(binding)) {
            println!("cargo::rerun-if-changed={}", path.display());
        }
    }
    Ok(())
}
