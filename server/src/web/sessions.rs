//! Keeps tower-sessions' records in Trowel's database.

use async_trait::async_trait;
use tower_sessions::cookie::SameSite;
use tower_sessions::cookie::time::{Duration, OffsetDateTime};
use tower_sessions::session::{Id, Record};
use tower_sessions::session_store::{Error, Result};
use tower_sessions::{Expiry, SessionManagerLayer, SessionStore};
use trowel_service::Sessions;
use url::Url;

/// From the login: nothing changes a session after that, so nothing renews it.
const LIFETIME: Duration = Duration::days(14);

pub fn layer(sessions: Sessions, public_url: Option<&Url>) -> SessionManagerLayer<InDatabase> {
    SessionManagerLayer::new(InDatabase(sessions))
        .with_name("trowel_session")
        .with_same_site(SameSite::Strict)
        // A browser would drop a secure cookie on a LAN with plain HTTP.
        .with_secure(public_url.is_some_and(|url| url.scheme() == "https"))
        .with_expiry(Expiry::OnInactivity(LIFETIME))
}

#[derive(Clone, Debug)]
pub struct InDatabase(Sessions);

fn backend(error: trowel_service::Error) -> Error {
    Error::Backend(error.into_failure().to_string())
}

#[async_trait]
impl SessionStore for InDatabase {
    /// Ids are 128 random bits, so a new one is not checked against those in use.
    async fn create(&self, record: &mut Record) -> Result<()> {
        self.save(record).await
    }

    async fn save(&self, record: &Record) -> Result<()> {
        let data = serde_json::to_string(&record.data).map_err(|error| Error::Encode(error.to_string()))?;
        self.0.save(&record.id.to_string(), &data, record.expiry_date.unix_timestamp()).await.map_err(backend)
    }

    async fn load(&self, id: &Id) -> Result<Option<Record>> {
        let Some((data, expires_at)) = self.0.load(&id.to_string()).await.map_err(backend)? else {
            return Ok(None);
        };
        let data = serde_json::from_str(&data).map_err(|error| Error::Decode(error.to_string()))?;
        let expiry_date = OffsetDateTime::from_unix_timestamp(expires_at)
            .map_err(|error| Error::Decode(error.to_string()))?;
        Ok(Some(Record { id: *id, data, expiry_date }))
    }

    async fn delete(&self, id: &Id) -> Result<()> {
        self.0.delete(&id.to_string()).await.map_err(backend)
    }
}
