//! All SQL on Trowel's own database, written once for SQLite and PostgreSQL.
//!
//! Queries are methods of [`Tx`], so that a use case can put several in one transaction.

mod actions;
mod audit;
mod dialect;
mod grid;
mod logins;
mod samples;
mod scrapers;
mod settings;
mod users;

use std::path::Path;

use sqlx::migrate::MigrateError;
use sqlx::{Any, AnyPool, Transaction};
use trowel_model::Problem;

use dialect::Dialect;
pub use logins::FailedLogins;
pub use samples::StoredSample;
pub use settings::Setting;
pub use users::Account;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the database address must start with sqlite: or postgres://")]
    UnknownKind,
    #[error("the database was written by a newer Trowel; it has not been changed")]
    Newer,
    #[error("the database could not be set up: {0}")]
    Migration(MigrateError),
    #[error("the database failed: {0}")]
    Sql(#[from] sqlx::Error),
    #[error("the database holds a value that Trowel cannot read: {0}")]
    Damaged(#[from] Problem),
}

pub type Result<T> = std::result::Result<T, StoreError>;

#[derive(Clone, Debug)]
pub struct Store {
    pool: AnyPool,
    dialect: Dialect,
}

impl Store {
    /// Connects and brings the tables up to date.
    pub async fn open(url: &str) -> Result<Self> {
        let dialect = Dialect::of(url).ok_or(StoreError::UnknownKind)?;
        let pool = dialect.connect(url).await?;
        dialect.migrator().run(&pool).await.map_err(|error| match error {
            MigrateError::VersionMissing(_) => StoreError::Newer,
            other => StoreError::Migration(other),
        })?;
        Ok(Self { pool, dialect })
    }

    /// The address of an SQLite file, which is made if it is missing.
    pub fn sqlite_url(file: &Path) -> std::io::Result<String> {
        let url = url::Url::from_file_path(std::path::absolute(file)?)
            .map_err(|()| std::io::ErrorKind::InvalidInput)?;
        Ok(format!("sqlite://{}?mode=rwc", url.path()))
    }

    /// A transaction that sees one state of the database.
    pub async fn read(&self) -> Result<Tx> {
        self.begin(self.dialect.begin_read()).await
    }

    /// A transaction that runs alone among writers, so what it checks still holds when it commits.
    pub async fn write(&self) -> Result<Tx> {
        self.begin(self.dialect.begin_write()).await
    }

    async fn begin(&self, statement: &'static str) -> Result<Tx> {
        Ok(Tx { sql: self.pool.begin_with(statement).await?, dialect: self.dialect })
    }

    pub async fn close(&self) {
        self.pool.close().await;
    }
}

/// Rolls back when it is dropped.
pub struct Tx {
    sql: Transaction<'static, Any>,
    dialect: Dialect,
}

impl Tx {
    /// Returns once the change is on disk.
    pub async fn commit(self) -> Result<()> {
        Ok(self.sql.commit().await?)
    }
}

fn now() -> String {
    format!("{:.0}", jiff::Timestamp::now())
}

fn choice<T: trowel_model::Choice>(column: &str, text: &str) -> Result<T> {
    Ok(T::parse(text).map_err(|why| Problem::new(column, why))?)
}
