//! Drafts and their published versions.

use sqlx::{query, query_as, query_scalar};
use trowel_model::{Choice, Draft, Problem, Publication, Scraper, ScraperId, ScraperLabel, Version, file};

use crate::{Result, Tx, choice, now};

impl Tx {
    /// Stores a new draft. Its actions must have ids from [`Tx::next_action_id`].
    pub async fn insert_scraper(&mut self, scraper: Scraper) -> Result<Draft> {
        let id = query_scalar(
            "INSERT INTO scrapers (name, ident, status, run_settings, revision, has_changes, updated_at)
             VALUES ($1, $2, 'active', '{}', 0, 1, $3) RETURNING id",
        )
        .bind(&scraper.name)
        .bind(&scraper.ident)
        .bind(now())
        .fetch_one(&mut *self.sql)
        .await?;
        let publication = Publication { version: None, has_changes: true };
        self.save_draft(&Draft { id, revision: 0, publication, scraper: Scraper::default() }, scraper).await
    }

    pub async fn draft(&mut self, id: ScraperId) -> Result<Option<Draft>> {
        type Row = (String, String, Option<String>, String, String, i64, Option<i64>, i64);
        let row: Option<Row> = query_as(
            "SELECT name, ident, url_expression, status, run_settings, revision, version, has_changes
             FROM scrapers WHERE id = $1 AND removed_at IS NULL",
        )
        .bind(id)
        .fetch_optional(&mut *self.sql)
        .await?;
        let Some((name, ident, url_expression, status, run_settings, revision, version, has_changes)) = row
        else {
            return Ok(None);
        };
        let scraper = Scraper {
            name,
            ident,
            status: choice("status", &status)?,
            url_expression: url_expression.unwrap_or_default(),
            run_settings: serde_json::from_str(&run_settings)
                .map_err(|error| Problem::new("run_settings", error))?,
            actions: self.actions(id).await?,
        };
        Ok(Some(Draft {
            id,
            revision,
            publication: Publication { version, has_changes: has_changes != 0 },
            scraper,
        }))
    }

    /// Makes `scraper` the next revision of `old`, which was read in this transaction.
    pub async fn save_draft(&mut self, old: &Draft, scraper: Scraper) -> Result<Draft> {
        let has_changes =
            self.published(old.id).await?.is_none_or(|published| !published.same_version(&scraper));
        self.save_actions(old.id, &old.scraper.actions, &scraper.actions).await?;
        query(
            "UPDATE scrapers SET name = $1, ident = $2, url_expression = NULLIF($3, ''), status = $4, run_settings = $5,
                 revision = revision + 1, has_changes = $6, updated_at = $7
             WHERE id = $8",
        )
        .bind(&scraper.name)
        .bind(&scraper.ident)
        .bind(&scraper.url_expression)
        .bind(scraper.status.name())
        .bind(serde_json::Value::from(scraper.run_settings.clone()).to_string())
        .bind(i64::from(has_changes))
        .bind(now())
        .bind(old.id)
        .execute(&mut *self.sql)
        .await?;
        Ok(Draft {
            id: old.id,
            revision: old.revision + 1,
            publication: Publication { has_changes, ..old.publication },
            scraper,
        })
    }

    /// Copies the draft, which was read in this transaction, into a new version.
    pub async fn publish(&mut self, draft: &Draft, author: &str, note: &str) -> Result<Publication> {
        let version = draft.publication.version.unwrap_or(0) + 1;
        query("INSERT INTO scraper_versions (id_scraper, version, document, author, note, published_at) VALUES ($1, $2, $3, $4, $5, $6)")
            .bind(draft.id)
            .bind(version)
            .bind(file::write(&draft.scraper))
            .bind(author).bind(note)
            .bind(now())
            .execute(&mut *self.sql)
            .await?;
        query("UPDATE scrapers SET version = $1, published_ident = ident, has_changes = 0 WHERE id = $2")
            .bind(version)
            .bind(draft.id)
            .execute(&mut *self.sql)
            .await?;
        Ok(Publication { version: Some(version), has_changes: false })
    }

    /// The newest version, with the status that the scraper has now.
    pub async fn published(&mut self, id: ScraperId) -> Result<Option<Scraper>> {
        let row: Option<(String, String)> = query_as(
            "SELECT v.document, s.status FROM scrapers s
             JOIN scraper_versions v ON v.id_scraper = s.id AND v.version = s.version
             WHERE s.id = $1 AND s.removed_at IS NULL",
        )
        .bind(id)
        .fetch_optional(&mut *self.sql)
        .await?;
        row.map(|(document, status)| {
            Ok(Scraper { status: choice("status", &status)?, ..file::read(&document)? })
        })
        .transpose()
    }

    /// Oldest first, without their changes.
    pub async fn versions(&mut self, id: ScraperId) -> Result<Vec<(Version, Scraper)>> {
        let select = query_as(
            "SELECT version, author, published_at, note, document FROM scraper_versions WHERE id_scraper = $1 ORDER BY version",
        );
        let rows: Vec<(i64, String, String, String, String)> =
            select.bind(id).fetch_all(&mut *self.sql).await?;
        let read = |(number, author, published_at, note, document): (_, _, _, _, String)| {
            Ok((Version { number, author, published_at, note, changes: Vec::new() }, file::read(&document)?))
        };
        rows.into_iter().map(read).collect()
    }

    /// Its name and ident, and its published ident or nothing.
    pub async fn removed_scraper(&mut self, id: ScraperId) -> Result<Option<(Scraper, String)>> {
        let select = query_as(
            "SELECT name, ident, COALESCE(published_ident, '') FROM scrapers WHERE id = $1 AND removed_at IS NOT NULL",
        );
        let row = select.bind(id).fetch_optional(&mut *self.sql).await?;
        Ok(row.map(|(name, ident, published)| (Scraper { name, ident, ..Scraper::default() }, published)))
    }

    /// If its published ident is another's now, its newest version no longer goes by any.
    pub async fn restore_scraper(
        &mut self,
        id: ScraperId,
        names: &Scraper,
        is_renamed: bool,
        loses_ident: bool,
    ) -> Result<()> {
        query(
            "UPDATE scrapers SET removed_at = NULL, name = $1, ident = $2, has_changes = CASE WHEN $3 = 1 THEN 1 ELSE has_changes END,
                 published_ident = CASE WHEN $4 = 1 THEN NULL ELSE published_ident END, revision = revision + 1
             WHERE id = $5",
        )
        .bind(&names.name)
        .bind(&names.ident)
        .bind(i64::from(is_renamed || loses_ident))
        .bind(i64::from(loses_ident))
        .bind(id)
        .execute(&mut *self.sql)
        .await?;
        Ok(())
    }

    /// Its rows stay, and its name and ident become free.
    pub async fn remove_scraper(&mut self, id: ScraperId) -> Result<bool> {
        let removal = query("UPDATE scrapers SET removed_at = $1 WHERE id = $2 AND removed_at IS NULL")
            .bind(now())
            .bind(id);
        Ok(removal.execute(&mut *self.sql).await?.rows_affected() > 0)
    }

    /// By the draft's ident or the published one.
    pub async fn scraper_with_ident(&mut self, ident: &str) -> Result<Option<ScraperId>> {
        let lookup = query_scalar(
            "SELECT id FROM scrapers WHERE (ident = $1 OR published_ident = $1) AND removed_at IS NULL",
        )
        .bind(ident);
        Ok(lookup.fetch_optional(&mut *self.sql).await?)
    }

    pub async fn scraper_with_name(&mut self, name: &str) -> Result<Option<ScraperId>> {
        let lookup =
            query_scalar("SELECT id FROM scrapers WHERE name = $1 AND removed_at IS NULL").bind(name);
        Ok(lookup.fetch_optional(&mut *self.sql).await?)
    }

    pub async fn scraper_labels(&mut self) -> Result<Vec<ScraperLabel>> {
        let rows: Vec<(ScraperId, String)> =
            query_as("SELECT id, name FROM scrapers WHERE removed_at IS NULL ORDER BY LOWER(name), id")
                .fetch_all(&mut *self.sql)
                .await?;
        Ok(rows.into_iter().map(|(id, name)| ScraperLabel { id, name }).collect())
    }
}
