//! Each test runs on SQLite and on PostgreSQL.

#![allow(clippy::unwrap_used)]

mod accounts;
mod drafts;
mod grid;

use sqlx::{AssertSqlSafe, Connection, Executor};
use trowel_model::{Draft, Scraper, file, tree};
use trowel_store::Store;

pub struct Database {
    store: Store,
    url: String,
    _folder: tempfile::TempDir,
}

impl Database {
    async fn new(is_postgres: bool) -> Self {
        let folder = tempfile::Builder::new().prefix("odd ?#% name").tempdir().unwrap();
        let mut url = Store::sqlite_url(&folder.path().join("test.db")).unwrap();
        if is_postgres {
            let mut server = url::Url::parse(
                &std::env::var("TROWEL_TEST_POSTGRES").expect("TROWEL_TEST_POSTGRES names no server"),
            )
            .unwrap();
            let name = format!("trowel_test_{}", rand::random::<u64>());
            execute(server.as_str(), format!("CREATE DATABASE {name}")).await;
            server.set_path(&name);
            url = server.into();
        }
        Self { store: Store::open(&url).await.unwrap(), url, _folder: folder }
    }

    async fn add(&self, name: &str, actions: serde_json::Value) -> Draft {
        let mut scraper = Scraper {
            name: name.into(),
            ident: trowel_model::slug(name),
            ..file::read(&actions.to_string()).unwrap()
        };
        let mut tx = self.store.write().await.unwrap();
        let offset = tx.next_action_id().await.unwrap() - 1;
        tree::for_each_mut(&mut scraper.actions, &mut |action| action.id += offset);
        let draft = tx.insert_scraper(scraper).await.unwrap();
        tx.commit().await.unwrap();
        draft
    }
}

async fn execute(url: &str, sql: String) {
    sqlx::any::install_default_drivers();
    sqlx::AnyConnection::connect(url).await.unwrap().execute(AssertSqlSafe(sql)).await.unwrap();
}

#[macro_export]
macro_rules! on_both {
    ($($test:ident),+ $(,)?) => {
        mod sqlite {
            $(#[tokio::test(flavor = "multi_thread")]
            async fn $test() {
                super::$test($crate::Database::new(false).await).await;
            })+
        }

        mod postgres {
            $(#[tokio::test(flavor = "multi_thread")]
            #[ignore = "needs PostgreSQL, which ./dev test starts"]
            async fn $test() {
                super::$test($crate::Database::new(true).await).await;
            })+
        }
    };
}
