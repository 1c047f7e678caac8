//! Rules that the engine proposes: for a whole page, and for a click.

use trowel_model::{Failure, FieldChange, PickRequest, Picked, Role, ScraperId, slug};

use crate::drafts::taken_names;
use crate::scrapers::{insert, rename_until_free};
use crate::{Actor, Result, SampleSource, Service};

impl Service {
    /// Creates a draft from what a page holds, with that page as its sample. With no address, the draft is empty.
    pub async fn start_scraper(&self, actor: &Actor, url: String, name: &str) -> Result<ScraperId> {
        actor.require(Role::Editor)?;
        if url.trim().is_empty() {
            return Ok(self.create_scraper(actor, &[FieldChange::set("name", name)]).await?.id);
        }
        let kept = self.keep_page(SampleSource::Url(url), 1).await?;
        let page = kept.page.clone();
        let mut scraper = self.compute(move || trowel_engine::suggest(&page)).await?;
        let mut tx = self.store.write().await?;
        if !name.trim().is_empty() {
            scraper.set("name", &name.into()).map_err(|why| Failure::invalid("name", why))?;
            scraper.ident = Some(slug(name)).filter(|ident| !ident.is_empty()).unwrap_or(scraper.ident);
            let mut problems =
                [scraper.naming_problems(), taken_names(&mut tx, &scraper, None).await?].concat();
            problems.retain(|problem| problem.field == "name");
            if !problems.is_empty() {
                self.pages.remove(&kept.key).await?;
                return Err(Failure::Invalid(problems).into());
            }
        }
        rename_until_free(&mut tx, &mut scraper).await?;
        let id = insert(&mut tx, actor, scraper, "create").await?.id;
        kept.attach(&mut tx, actor, id).await?;
        tx.commit().await?;
        Ok(id)
    }

    /// Changes nothing: the editor turns the answer into edits.
    pub async fn pick(&self, actor: &Actor, request: PickRequest) -> Result<Option<Picked>> {
        actor.require(Role::Viewer)?;
        let page = self.sample_page(request.sample).await?;
        self.compute(move || trowel_engine::pick(&page, &request)).await
    }
}
