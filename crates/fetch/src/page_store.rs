//! Saved pages: one checksummed zstd file each, holding a line of JSON and then the body as it came.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use trowel_model::PageFacts;

use crate::RawPage;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Head {
    format: u32,
    #[serde(flatten)]
    facts: PageFacts,
}

#[derive(Debug, thiserror::Error)]
#[error("the saved page {key} could not be {verb}: {cause}")]
pub struct PageStoreError {
    key: String,
    verb: &'static str,
    cause: io::Error,
}

#[derive(Clone, Debug)]
pub struct PageStore {
    folder: PathBuf,
}

impl PageStore {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// Once this returns, the page survives a crash. `key` is a relative path that Trowel made.
    pub async fn put(&self, key: &str, page: RawPage) -> Result<(), PageStoreError> {
        self.with_file(key, "written", move |path| write(path, page)).await
    }

    pub async fn get(&self, key: &str) -> Result<RawPage, PageStoreError> {
        self.with_file(key, "read", read).await
    }

    pub async fn remove(&self, key: &str) -> Result<(), PageStoreError> {
        self.with_file(key, "removed", |path| fs::remove_file(path)).await
    }

    async fn with_file<T: Send + 'static>(
        &self,
        key: &str,
        verb: &'static str,
        work: impl FnOnce(&Path) -> io::Result<T> + Send + 'static,
    ) -> Result<T, PageStoreError> {
        let path = self.folder.join(format!("{key}.zst"));
        let result =
            tokio::task::spawn_blocking(move || work(&path)).await.unwrap_or_else(|error| Err(error.into()));
        result.map_err(|cause| PageStoreError { key: key.into(), verb, cause })
    }
}

fn write(path: &Path, page: RawPage) -> io::Result<()> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    let mut encoder =
        zstd::Encoder::new(tempfile::NamedTempFile::new_in(folder)?, zstd::DEFAULT_COMPRESSION_LEVEL)?;
    encoder.include_checksum(true)?;
    serde_json::to_writer(&mut encoder, &Head { format: FORMAT, facts: page.facts })?;
    encoder.write_all(b"\n")?;
    encoder.write_all(&page.body)?;
    let file = encoder.finish()?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    File::open(folder)?.sync_all()
}

fn read(path: &Path) -> io::Result<RawPage> {
    let mut reader = BufReader::new(zstd::Decoder::new(File::open(path)?)?);
    let (mut line, mut body) = (String::new(), Vec::new());
    reader.read_line(&mut line)?;
    let Head { format, facts } = serde_json::from_str(&line)?;
    if format > FORMAT {
        return Err(io::Error::other(format!("it is in format {format}, from a newer Trowel")));
    }
    reader.read_to_end(&mut body)?;
    Ok(RawPage { facts, body })
}
