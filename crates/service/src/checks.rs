//! Samples as tests of a scraper.

use std::sync::Arc;

use serde_json::Value;
use trowel_engine::{Program, compile_draft};
use trowel_model::{Action, Failure, Mend, Review, Role, SampleCheck, SampleId, Scraper, ScraperId, diff};

use crate::drafts::load;
use crate::error::not_found;
use crate::{Actor, Result, Service};

impl Service {
    /// Pins what the saved draft gives on the sample as its expected result, or lets go of that.
    pub async fn pin_sample(&self, actor: &Actor, sample: SampleId, is_pinned: bool) -> Result<()> {
        actor.require(Role::Editor)?;
        let scraper =
            self.store.read().await?.sample(sample).await?.ok_or_else(|| not_found("this sample"))?.scraper;
        let expected = match is_pinned {
            true => {
                let program = self.program(self.draft(actor, scraper).await?.scraper.actions).await?;
                Some(self.data(program, sample).await?.to_string())
            }
            false => None,
        };
        let mut tx = self.store.write().await?;
        tx.set_expected(sample, expected.as_deref()).await?;
        tx.audit(
            actor.name(),
            if is_pinned { "pin a result" } else { "unpin a result" },
            Some(scraper),
            &format!("sample {sample}"),
        )
        .await?;
        Ok(tx.commit().await?)
    }

    /// Tries `actions`, which need not be saved, on each sample that has something to be compared with.
    pub async fn check_samples(
        &self,
        actor: &Actor,
        id: ScraperId,
        actions: Vec<Action>,
    ) -> Result<Vec<SampleCheck>> {
        let samples = self.samples(actor, id).await?;
        if samples.is_empty() {
            return Ok(Vec::new());
        }
        let published = self.store.read().await?.published(id).await?;
        let published = match published {
            Some(scraper) => Some(self.program(scraper.actions).await?),
            None => None,
        };
        let (program, mut checks) = (self.program(actions).await?, Vec::new());
        for sample in samples {
            let pinned = self.store.read().await?.expected(sample.id).await?;
            let (is_pinned, baseline) = match (pinned, &published) {
                (Some(expected), _) => (true, expected),
                (None, Some(published)) => (false, self.data(published.clone(), sample.id).await?),
                (None, None) => continue,
            };
            let differences = diff::data(&baseline, &self.data(program.clone(), sample.id).await?);
            checks.push(SampleCheck { sample: sample.id, name: sample.name, is_pinned, differences });
        }
        Ok(checks)
    }

    /// Fails as publishing would, if the draft is invalid.
    pub async fn review(&self, actor: &Actor, id: ScraperId) -> Result<Review> {
        actor.require(Role::Viewer)?;
        let mut tx = self.store.read().await?;
        let (draft, published) = (load(&mut tx, id).await?.scraper, tx.published(id).await?);
        drop(tx);
        Failure::check(trowel_engine::validate(&draft))?;
        let changes = diff::scrapers(
            &published.unwrap_or_else(|| Scraper { actions: Vec::new(), ..draft.clone() }),
            &draft,
        );
        Ok(Review { changes, checks: self.check_samples(actor, id, draft.actions).await? })
    }

    /// Changes nothing: a person accepts each proposal.
    pub async fn repair(
        &self,
        actor: &Actor,
        actions: Vec<Action>,
        good: SampleId,
        broken: SampleId,
    ) -> Result<Vec<Mend>> {
        actor.require(Role::Viewer)?;
        let (good, broken) = (self.sample_page(good).await?, self.sample_page(broken).await?);
        self.compute(move || trowel_engine::repair(&actions, &good, &broken)).await
    }

    async fn program(&self, actions: Vec<Action>) -> Result<Arc<Program>> {
        self.compute(move || Arc::new(compile_draft(&actions).0)).await
    }

    async fn data(&self, program: Arc<Program>, sample: SampleId) -> Result<Value> {
        let page = self.sample_page(sample).await?;
        self.compute(move || program.evaluate(&page).data.into()).await
    }
}
