//! Builds the app's wasm and gathers its styles, so that `cargo build` alone gives one whole binary.

use std::error::Error;
use std::hash::{DefaultHasher, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use flate2::Compression;
use flate2::write::GzEncoder;
use wasm_bindgen_cli_support::Bindgen;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TARGET: &str = "wasm32-unknown-unknown";
const SOURCES: [&str; 7] = [
    "app/src",
    "app/Cargo.toml",
    "crates/model/src",
    "crates/model/Cargo.toml",
    "style",
    "Cargo.toml",
    "Cargo.lock",
];

fn main() -> Result<()> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("..");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    SOURCES.iter().for_each(|source| println!("cargo::rerun-if-changed=../{source}"));
    println!("cargo::rerun-if-env-changed=RUSTC_WORKSPACE_WRAPPER");
    let is_release = env::var("PROFILE")? == "release";
    let is_lint = env::var("RUSTC_WORKSPACE_WRAPPER").is_ok_and(|wrapper| wrapper.contains("clippy"));

    let (script, wasm) = match has_wasm_target()? {
        false if is_release => {
            return Err(format!(
                "a release needs the {TARGET} target: run `rustup target add {TARGET}`, or use ./dev"
            )
            .into());
        }
        true if !is_lint => bind(&build_wasm(&root, &out, is_release)?, &out)?,
        _ => Default::default(),
    };
    let mut version = DefaultHasher::new();
    for (name, bytes) in [("app.js", script), ("app.wasm", wasm), ("app.css", styles(&root.join("style"))?)] {
        version.write(&bytes);
        let mut packed = GzEncoder::new(
            fs::File::create(out.join(format!("{name}.gz")))?,
            Compression::new(if is_release { 9 } else { 0 }),
        );
        packed.write_all(&bytes)?;
        packed.finish()?;
        println!("cargo::rustc-env={}_BYTES={}", name.replace('.', "_").to_uppercase(), bytes.len());
    }
    println!("cargo::rustc-env=ASSET_NAME=trowel-{:016x}", version.finish());
    Ok(())
}

fn has_wasm_target() -> Result<bool> {
    let answer =
        Command::new(env::var("RUSTC")?).args(["--print", "target-libdir", "--target", TARGET]).output()?;
    let libraries = PathBuf::from(String::from_utf8(answer.stdout)?.trim());
    // A path that is missing counts as changed, so this runs again until the target is there.
    println!("cargo::rerun-if-changed={}", libraries.display());
    Ok(libraries.is_dir())
}

fn build_wasm(root: &Path, out: &Path, is_release: bool) -> Result<PathBuf> {
    // The outer cargo holds the lock on its own folder, four levels up.
    let folder = out.ancestors().nth(4).unwrap_or(out).join("wasm");
    let (profile, output) = if is_release { ("wasm-release", "wasm-release") } else { ("dev", "debug") };
    // Both halves must agree on this flag, or hydration does not find what the server wrote.
    let flags =
        if env::var_os("CARGO_CFG_ERASE_COMPONENTS").is_some() { "--cfg\x1ferase_components" } else { "" };
    let status = Command::new(env::var("CARGO")?)
        .current_dir(root)
        .args([
            "rustc",
            "--package=trowel-app",
            "--lib",
            "--crate-type=cdylib",
            "--features=hydrate",
            "--target",
            TARGET,
            "--profile",
            profile,
        ])
        .arg("--target-dir")
        .arg(&folder)
        .env("CARGO_ENCODED_RUSTFLAGS", flags)
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .env_remove("CARGO_BUILD_BUILD_DIR")
        .status()?;
    if !status.success() {
        return Err("the app's wasm did not build".into());
    }
    Ok(folder.join(TARGET).join(output).join("trowel_app.wasm"))
}

fn bind(module: &Path, out: &Path) -> Result<(Vec<u8>, Vec<u8>)> {
    let mut bindgen = Bindgen::new();
    bindgen
        .input_path(module)
        .out_name("app")
        .web(true)?
        .typescript(false)
        .remove_name_section(true)
        .demangle(false)
        .generate(out)?;
    Ok((fs::read(out.join("app.js"))?, fs::read(out.join("app_bg.wasm"))?))
}

fn styles(folder: &Path) -> Result<Vec<u8>> {
    let mut files = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "css"));
    files.sort();
    Ok(files.iter().map(fs::read).collect::<std::io::Result<Vec<_>>>()?.concat())
}
