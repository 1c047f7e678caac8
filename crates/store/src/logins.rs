//! Sessions, and the attempts to start one. Times are Unix seconds.

use sqlx::{query, query_as};

use crate::{Result, Store, Tx};

/// How many attempts have not succeeded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FailedLogins {
    pub for_name: i64,
    pub from_client: i64,
    pub for_name_from_client: i64,
}

impl Tx {
    /// Forgets the attempts before `since`, and counts the rest.
    pub async fn failed_logins(&mut self, name_hash: &str, client: &str, since: i64) -> Result<FailedLogins> {
        query("DELETE FROM login_attempts WHERE at < $1").bind(since).execute(&mut *self.sql).await?;
        let (for_name, from_client, for_name_from_client) = query_as(
            "SELECT COUNT(*) FILTER (WHERE name_hash = $1), COUNT(*) FILTER (WHERE client = $2),
                 COUNT(*) FILTER (WHERE name_hash = $1 AND client = $2)
             FROM login_attempts",
        )
        .bind(name_hash)
        .bind(client)
        .fetch_one(&mut *self.sql)
        .await?;
        Ok(FailedLogins { for_name, from_client, for_name_from_client })
    }

    pub async fn add_login_attempt(&mut self, name_hash: &str, client: &str, at: i64) -> Result<()> {
        let insert = query("INSERT INTO login_attempts (name_hash, client, at) VALUES ($1, $2, $3)");
        insert.bind(name_hash).bind(client).bind(at).execute(&mut *self.sql).await?;
        Ok(())
    }

    /// With no client, those from anywhere.
    pub async fn clear_login_attempts(&mut self, name_hash: &str, client: Option<&str>) -> Result<()> {
        let delete = query("DELETE FROM login_attempts WHERE name_hash = $1 AND $2 IN (client, '')");
        delete.bind(name_hash).bind(client.unwrap_or_default()).execute(&mut *self.sql).await?;
        Ok(())
    }
}

impl Store {
    /// Also drops the sessions that have expired.
    pub async fn save_session(&self, id_hash: &str, data: &str, expires_at: i64) -> Result<()> {
        query("DELETE FROM sessions WHERE expires_at <= $1")
            .bind(jiff::Timestamp::now().as_second())
            .execute(&self.pool)
            .await?;
        query(
            "INSERT INTO sessions (id_hash, data, expires_at) VALUES ($1, $2, $3)
             ON CONFLICT (id_hash) DO UPDATE SET data = excluded.data, expires_at = excluded.expires_at",
        )
        .bind(id_hash)
        .bind(data)
        .bind(expires_at)
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    /// Its data and expiry, unless it has expired.
    pub async fn session(&self, id_hash: &str) -> Result<Option<(String, i64)>> {
        let lookup = query_as("SELECT data, expires_at FROM sessions WHERE id_hash = $1 AND expires_at > $2");
        Ok(lookup.bind(id_hash).bind(jiff::Timestamp::now().as_second()).fetch_optional(&self.pool).await?)
    }

    pub async fn delete_session(&self, id_hash: &str) -> Result<()> {
        query("DELETE FROM sessions WHERE id_hash = $1").bind(id_hash).execute(&self.pool).await?;
        Ok(())
    }
}
