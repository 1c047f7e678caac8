use sqlx::{query, query_as, query_scalar};
use trowel_model::{Problem, Sample, SampleId, ScraperId};

use crate::{Result, Tx, now};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredSample {
    pub scraper: ScraperId,
    /// Where the page store has it. Copies of a scraper share their pages.
    pub page_key: String,
}

impl Tx {
    pub async fn insert_sample(
        &mut self,
        stored: &StoredSample,
        name: String,
        url: String,
        bytes: i64,
    ) -> Result<Sample> {
        let id = query_scalar(
            "INSERT INTO samples (id_scraper, name, url, bytes, page_key, created_at) VALUES ($1, $2, $3, $4, $5, $6) RETURNING id",
        )
        .bind(stored.scraper)
        .bind(&name)
        .bind(&url)
        .bind(bytes)
        .bind(&stored.page_key)
        .bind(now())
        .fetch_one(&mut *self.sql)
        .await?;
        Ok(Sample { id, name, url, bytes })
    }

    pub async fn samples(&mut self, scraper: ScraperId) -> Result<Vec<Sample>> {
        let rows: Vec<(SampleId, String, String, i64)> =
            query_as("SELECT id, name, url, bytes FROM samples WHERE id_scraper = $1 ORDER BY id")
                .bind(scraper)
                .fetch_all(&mut *self.sql)
                .await?;
        Ok(rows.into_iter().map(|(id, name, url, bytes)| Sample { id, name, url, bytes }).collect())
    }

    pub async fn sample(&mut self, id: SampleId) -> Result<Option<StoredSample>> {
        let row = query_as(
            "SELECT p.id_scraper, p.page_key FROM samples p JOIN scrapers s ON s.id = p.id_scraper
             WHERE p.id = $1 AND s.removed_at IS NULL",
        );
        Ok(row
            .bind(id)
            .fetch_optional(&mut *self.sql)
            .await?
            .map(|(scraper, page_key)| StoredSample { scraper, page_key }))
    }

    pub async fn copy_samples(&mut self, from: ScraperId, to: ScraperId) -> Result<()> {
        query(
            "INSERT INTO samples (id_scraper, name, url, bytes, page_key, expected, created_at)
             SELECT $1, name, url, bytes, page_key, expected, created_at FROM samples WHERE id_scraper = $2 ORDER BY id",
        )
        .bind(to)
        .bind(from)
        .execute(&mut *self.sql)
        .await?;
        Ok(())
    }

    pub async fn expected(&mut self, id: SampleId) -> Result<Option<serde_json::Value>> {
        let json: Option<Option<String>> = query_scalar("SELECT expected FROM samples WHERE id = $1")
            .bind(id)
            .fetch_optional(&mut *self.sql)
            .await?;
        Ok(json
            .flatten()
            .map(|json| serde_json::from_str(&json))
            .transpose()
            .map_err(|error| Problem::new("expected", error))?)
    }

    pub async fn set_expected(&mut self, id: SampleId, json: Option<&str>) -> Result<()> {
        query("UPDATE samples SET expected = NULLIF($1, '') WHERE id = $2")
            .bind(json.unwrap_or_default())
            .bind(id)
            .execute(&mut *self.sql)
            .await?;
        Ok(())
    }

    pub async fn delete_sample(&mut self, id: SampleId) -> Result<()> {
        query("DELETE FROM samples WHERE id = $1").bind(id).execute(&mut *self.sql).await?;
        Ok(())
    }

    pub async fn is_page_used(&mut self, page_key: &str) -> Result<bool> {
        let uses: i64 = query_scalar("SELECT COUNT(*) FROM samples WHERE page_key = $1")
            .bind(page_key)
            .fetch_one(&mut *self.sql)
            .await?;
        Ok(uses > 0)
    }
}
