//! Each use case, once. Every public method takes the [`Actor`] who asks and starts by checking
//! the role; every change writes its audit entry in the same transaction.

mod accounts;
mod actor;
mod carried;
mod checks;
mod drafts;
mod error;
mod grid;
mod history;
mod preview;
mod proposals;
mod samples;
mod scrapers;
mod secret;
mod transfer;

use std::path::PathBuf;
use std::sync::Arc;

use tokio::sync::Semaphore;
use trowel_fetch::{Fetcher, PageStore};
use trowel_store::{Setting, Store};

pub use accounts::{Login, Sessions};
pub use actor::Actor;
pub use error::Error;
pub use preview::{ASSET_PATH, Asset, Progress};
pub use samples::SampleSource;
pub use transfer::{Export, ExportOptions, ImportOptions, read_scraper_file};

pub type Result<T> = std::result::Result<T, Error>;

pub struct Config {
    /// Holds the saved pages, and the database unless another is named.
    pub data: PathBuf,
    pub database: Option<String>,
    pub fetcher: Fetcher,
}

#[derive(Clone)]
pub struct Service {
    store: Store,
    pages: PageStore,
    fetcher: Fetcher,
    parsed_samples: preview::PageCache,
    downloads: Arc<preview::Downloads>,
    asset_key: Arc<str>,
    /// Hashing and parsing take a core and much memory each, so only a few run at once.
    cores: Arc<Semaphore>,
}

impl Service {
    pub async fn open(Config { data, database, fetcher }: Config) -> Result<Self> {
        let in_data_folder = |cause| Error::DataFolder { folder: data.clone(), cause };
        let mut folder = std::fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(&data).map_err(in_data_folder)?;
        let database = database
            .map_or_else(|| Store::sqlite_url(&data.join("trowel.db")), Ok)
            .map_err(in_data_folder)?;
        let store = Store::open(&database).await?;

        let mut tx = store.write().await?;
        let asset_key = tx.setting(Setting::AssetKey).await?.unwrap_or_else(secret::random_token);
        tx.set_setting(Setting::AssetKey, &asset_key).await?;
        tx.commit().await?;

        let cores = Arc::new(Semaphore::new(
            std::thread::available_parallelism().map_or(2, |cores| cores.get().max(2)),
        ));
        let pages = PageStore::new(data.join("pages"));
        Ok(Self {
            store,
            pages,
            fetcher,
            parsed_samples: preview::page_cache(),
            downloads: Arc::default(),
            asset_key: asset_key.into(),
            cores,
        })
    }

    /// Whether the database answers.
    pub async fn check_health(&self) -> Result<()> {
        self.store.read().await?.next_action_id().await?;
        Ok(())
    }

    pub async fn close(&self) {
        self.store.close().await;
    }

    /// Runs work that would hold up other requests.
    async fn compute<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let core = self.cores.clone().acquire_owned().await;
        Ok(tokio::task::spawn_blocking(move || (work(), core).0).await?)
    }
}
