//! The live preview: rules as typed, applied to a sample that is kept parsed.

mod assets;
mod result;

use std::sync::Arc;
use std::time::Duration;

use trowel_engine::{Inspection, Page, PageError, compile_draft, frame};
use trowel_model::{Preview, PreviewRequest, Problem, Role, SampleId};

use crate::error::not_found;
use crate::{Actor, Result, Service};
pub use assets::{ASSET_PATH, Asset, Downloads, Progress};

/// Parsed pages by their key in the page store.
pub type PageCache = moka::sync::Cache<String, Arc<Page>>;

pub fn page_cache() -> PageCache {
    const KILOBYTES: u64 = 512 * 1024;
    PageCache::builder()
        .weigher(|_, page| (page.memory_bytes() / 1024) as u32 + 1)
        .max_capacity(KILOBYTES)
        .time_to_idle(Duration::from_mins(15))
        .build()
}

impl Service {
    pub async fn preview(&self, actor: &Actor, request: PreviewRequest) -> Result<Preview> {
        actor.require(Role::Viewer)?;
        let page = match request.sample {
            Some(sample) => Some(self.sample_page(sample).await?),
            None => None,
        };
        self.compute(move || {
            let (program, problems) = compile_draft(&request.actions);
            let Some(page) = page else { return Preview { problems, ..Preview::default() } };
            let (extraction, Inspection { outcomes, highlights, trace }) =
                program.inspect(&page, request.selected);
            let result::Shown { tables, json, has_more } = result::show(extraction.data, request.rows);
            Preview { problems, outcomes, highlights, trace, tables, json, has_more }
        })
        .await
    }

    /// The sample as the preview's frame shows it.
    pub async fn sample_frame(&self, actor: &Actor, sample: SampleId) -> Result<String> {
        actor.require(Role::Viewer)?;
        let (page, service) = (self.sample_page(sample).await?, self.clone());
        self.compute(move || frame::render(&page, &|url| service.asset_address(url))).await
    }

    pub(crate) async fn sample_page(&self, sample: SampleId) -> Result<Arc<Page>> {
        let stored =
            self.store.read().await?.sample(sample).await?.ok_or_else(|| not_found("this sample"))?;
        Ok(self.parsed_page(&stored.page_key).await?.map_err(|error| Problem::new("sample", error))?)
    }

    pub(crate) async fn parsed_page(&self, key: &str) -> Result<std::result::Result<Arc<Page>, PageError>> {
        if let Some(page) = self.parsed_samples.get(key) {
            return Ok(Ok(page));
        }
        let raw = self.pages.get(key).await?;
        let page = self.compute(move || Page::parse(&raw.body, raw.facts).map(Arc::new)).await?;
        Ok(page.inspect(|page| self.parsed_samples.insert(key.into(), page.clone())))
    }
}
