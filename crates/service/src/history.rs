//! Published versions, and bringing back what was there before.

use trowel_model::{Draft, Failure, Role, Scraper, ScraperId, Version, diff};

use crate::drafts::{check_revision, load, save, taken_names};
use crate::error::not_found;
use crate::scrapers::rename_until_free;
use crate::{Actor, Result, Service};

impl Service {
    /// Newest first.
    pub async fn versions(&self, actor: &Actor, id: ScraperId) -> Result<Vec<Version>> {
        actor.require(Role::Viewer)?;
        let mut tx = self.store.read().await?;
        load(&mut tx, id).await?;
        let (mut versions, mut previous) = (Vec::new(), None::<Scraper>);
        for (version, scraper) in tx.versions(id).await? {
            let before = previous.map_or_else(
                || Scraper { actions: Vec::new(), ..scraper.clone() },
                |before| Scraper { status: scraper.status, ..before },
            );
            versions.push(Version { changes: diff::scrapers(&before, &scraper), ..version });
            previous = Some(scraper);
        }
        versions.reverse();
        Ok(versions)
    }

    /// Makes a version the draft again, with its actions' ids. What is published stays.
    pub async fn restore_version(
        &self,
        actor: &Actor,
        id: ScraperId,
        revision: i64,
        number: i64,
    ) -> Result<Draft> {
        actor.require(Role::Editor)?;
        let mut tx = self.store.write().await?;
        let draft = load(&mut tx, id).await?;
        check_revision(&draft, revision)?;
        let (_, version) = tx
            .versions(id)
            .await?
            .into_iter()
            .find(|(version, _)| version.number == number)
            .ok_or_else(|| not_found(format!("version {number}")))?;
        Failure::check(taken_names(&mut tx, &version, Some(id)).await?)?;
        let draft = save(
            &mut tx,
            actor,
            &draft,
            Scraper { status: draft.scraper.status, ..version },
            &format!("restore version {number}"),
        )
        .await?;
        tx.commit().await?;
        Ok(draft)
    }

    /// If another scraper has taken its name or ident, it comes back under the next free ones, unpublished.
    pub async fn restore_scraper(&self, actor: &Actor, id: ScraperId) -> Result<()> {
        actor.require(Role::Editor)?;
        let mut tx = self.store.write().await?;
        let (mut names, published_ident) =
            tx.removed_scraper(id).await?.ok_or_else(|| not_found("this removed scraper"))?;
        let wanted = names.clone();
        rename_until_free(&mut tx, &mut names).await?;
        let is_taken = tx.scraper_with_ident(&published_ident).await?.is_some();
        tx.restore_scraper(id, &names, names != wanted, is_taken).await?;
        tx.audit(actor.name(), "restore", Some(id), &names.name).await?;
        Ok(tx.commit().await?)
    }
}
