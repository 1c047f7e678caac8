//! Turns the command line's `PAGE…` into pages to read.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use trowel_fetch::RawPage;
use trowel_model::{PageFacts, limits};
use walkdir::WalkDir;

use super::CliError;

/// What a browser saves beside a page.
const ASSETS: [&str; 17] = [
    "css", "js", "map", "png", "jpg", "jpeg", "gif", "webp", "avif", "svg", "ico", "woff", "woff2", "ttf",
    "eot", "mp4", "pdf",
];

pub enum Source {
    /// `-` stands for standard input.
    File(PathBuf),
    Url(String),
}

impl Source {
    pub fn as_path(&self) -> &Path {
        match self {
            Self::File(path) => path,
            Self::Url(url) => Path::new(url),
        }
    }

    pub fn name(&self) -> String {
        self.as_path().to_string_lossy().into()
    }
}

/// Reads a file, or standard input for `-`. It stops one byte past `limit`, for the caller to refuse.
pub fn read_input(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let (mut bytes, most) = (Vec::new(), limit as u64 + 1);
    if path == "-" {
        io::stdin().take(most).read_to_end(&mut bytes)?;
    } else {
        let file = File::open(path)?;
        bytes.reserve(file.metadata()?.len().min(most) as usize + 1);
        file.take(most).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// `url` is the address that it came from.
pub fn read_page(path: &Path, url: Option<String>) -> io::Result<RawPage> {
    Ok(RawPage {
        facts: PageFacts::of_file(&path.to_string_lossy(), url),
        body: read_input(path, limits::PAGE_BYTES)?,
    })
}

pub fn sources(arguments: &[PathBuf]) -> Result<Vec<Source>, CliError> {
    let mut sources = Vec::new();
    for path in arguments {
        match (path.to_str().filter(|text| text.contains("://")), path.metadata()) {
            (Some(url), _) => sources.push(Source::Url(url.into())),
            (_, Ok(found)) if found.is_dir() => sources.extend(pages_in(path)?.into_iter().map(Source::File)),
            (_, Err(cause)) if path != "-" => return Err(CliError::in_file(path.display(), cause)),
            _ => sources.push(Source::File(path.clone())),
        }
    }
    Ok(sources)
}

/// The files at any depth, by name, apart from hidden ones and assets.
fn pages_in(folder: &Path) -> Result<Vec<PathBuf>, CliError> {
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let is_asset = |path: &Path| {
        path.extension()
            .is_some_and(|extension| ASSETS.iter().any(|asset| extension.eq_ignore_ascii_case(asset)))
    };
    let mut pages = Vec::new();
    for entry in
        WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown)
    {
        let entry = entry.map_err(|error| CliError::Call(error.to_string()))?;
        if entry.file_type().is_file() && !is_asset(entry.path()) {
            pages.push(entry.into_path());
        }
    }
    if pages.is_empty() {
        Err(CliError::in_file(folder.display(), "the folder holds no page"))
    } else {
        Ok(pages)
    }
}
