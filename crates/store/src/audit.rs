use sqlx::query;
use trowel_model::ScraperId;

use crate::{Result, Tx, now};

impl Tx {
    /// Records who did what, in the transaction that does it.
    pub async fn audit(
        &mut self,
        actor: &str,
        operation: &str,
        scraper: Option<ScraperId>,
        detail: &str,
    ) -> Result<()> {
        query("INSERT INTO audit (at, actor, operation, id_scraper, detail) VALUES ($1, $2, $3, NULLIF($4, 0), $5)")
            .bind(now())
            .bind(actor)
            .bind(operation)
            .bind(scraper.unwrap_or(0))
            .bind(detail)
            .execute(&mut *self.sql)
            .await?;
        Ok(())
    }
}
