//! Everything in which the two databases differ.

use std::time::Duration;

use sqlx::any::AnyPoolOptions;
use sqlx::migrate::Migrator;
use sqlx::{AnyConnection, AnyPool, Connection, Executor};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Sqlite,
    Postgres,
}

impl Dialect {
    pub fn of(url: &str) -> Option<Self> {
        match url.split_once(':')?.0 {
            "sqlite" => Some(Self::Sqlite),
            "postgres" | "postgresql" => Some(Self::Postgres),
            _ => None,
        }
    }

    pub async fn connect(self, url: &str) -> sqlx::Result<AnyPool> {
        sqlx::any::install_default_drivers();
        let settings = match self {
            Self::Sqlite => {
                "PRAGMA busy_timeout = 15000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL"
            }
            Self::Postgres => "SET client_min_messages = warning",
        };
        // The pool retries a refused connection until it times out, and then hides the cause.
        AnyConnection::connect(url).await?.execute(settings).await?;
        AnyPoolOptions::new()
            .max_connections(8)
            .acquire_timeout(Duration::from_secs(20))
            .test_before_acquire(self == Self::Postgres)
            .after_connect(move |connection, _| {
                Box::pin(async move { connection.execute(settings).await.map(drop) })
            })
            .connect(url)
            .await
    }

    pub fn migrator(self) -> Migrator {
        match self {
            Self::Sqlite => sqlx::migrate!("../../migrations/sqlite"),
            Self::Postgres => sqlx::migrate!("../../migrations/postgres"),
        }
    }

    pub fn begin_read(self) -> &'static str {
        match self {
            Self::Sqlite => "BEGIN",
            Self::Postgres => "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
        }
    }

    pub fn begin_write(self) -> &'static str {
        match self {
            Self::Sqlite => "BEGIN IMMEDIATE",
            Self::Postgres => "BEGIN; SELECT pg_advisory_xact_lock(hashtext('trowel'))",
        }
    }

    /// An operator and its pattern for "contains this text, in any letter case". `LOWER` and `LIKE`
    /// know only ASCII on SQLite, so both cases of each letter are spelled out.
    pub fn contains(self, text: &str) -> (&'static str, String) {
        let either_case = |c: char| {
            let single = |cased: String| if cased.chars().count() == 1 { cased } else { String::new() };
            match (self, c) {
                (_, c) if c.is_alphabetic() => format!(
                    "[{c}{}{}]",
                    single(c.to_lowercase().collect()),
                    single(c.to_uppercase().collect())
                ),
                (Self::Sqlite, '*' | '?' | '[') => format!("[{c}]"),
                (Self::Postgres, c) if c.is_ascii_punctuation() => format!("\\{c}"),
                (_, c) => c.into(),
            }
        };
        let pattern: String = text.chars().map(either_case).collect();
        match self {
            Self::Sqlite => ("GLOB", format!("*{pattern}*")),
            Self::Postgres => ("~", pattern),
        }
    }
}
