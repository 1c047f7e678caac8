//! The saved pages that a scraper is tried on.

use std::sync::Arc;

use trowel_engine::Page;
use trowel_fetch::{RawPage, without_password};
use trowel_model::{PageFacts, Problem, Role, Sample, SampleId, ScraperId, limits};
use trowel_store::{StoredSample, Tx};
use url::Url;

use crate::drafts::load;
use crate::error::not_found;
use crate::{Actor, Result, Service, secret};

/// `url` is the address that the page came from, for its relative links. It may be empty.
pub enum SampleSource {
    Url(String),
    /// From a scraper file.
    Carried {
        name: String,
        page: RawPage,
    },
    File {
        name: String,
        bytes: Vec<u8>,
        url: String,
    },
    Pasted {
        text: String,
        url: String,
    },
}

/// A page in the page store that is no scraper's sample yet.
pub(crate) struct KeptPage {
    pub key: String,
    pub page: Arc<Page>,
    pub name: String,
    url: String,
    bytes: i64,
}

impl KeptPage {
    pub async fn attach(self, tx: &mut Tx, actor: &Actor, scraper: ScraperId) -> Result<Sample> {
        let sample = tx
            .insert_sample(&StoredSample { scraper, page_key: self.key }, self.name, self.url, self.bytes)
            .await?;
        tx.audit(actor.name(), "add sample", Some(scraper), &sample.name).await?;
        Ok(sample)
    }
}

impl Service {
    pub async fn samples(&self, actor: &Actor, scraper: ScraperId) -> Result<Vec<Sample>> {
        actor.require(Role::Viewer)?;
        let mut tx = self.store.read().await?;
        load(&mut tx, scraper).await?;
        Ok(tx.samples(scraper).await?)
    }

    pub async fn add_sample(
        &self,
        actor: &Actor,
        scraper: ScraperId,
        source: SampleSource,
    ) -> Result<Sample> {
        actor.require(Role::Editor)?;
        let present = self.samples(actor, scraper).await?;
        let mut kept = self.keep_page(source, present.len() + 1).await?;
        if present.iter().any(|sample| sample.name == kept.name) {
            kept.name = format!("{} ({})", kept.name, jiff::Timestamp::now().strftime("%F %T"));
        }
        let mut tx = self.store.write().await?;
        let sample = kept.attach(&mut tx, actor, scraper).await?;
        tx.commit().await?;
        Ok(sample)
    }

    /// Saves the page and parses it. One that cannot be parsed is not kept.
    pub(crate) async fn keep_page(&self, source: SampleSource, number: usize) -> Result<KeptPage> {
        let (field, name, page) = self.obtain(source, number).await?;
        if page.body.len() > limits::PAGE_BYTES {
            return Err(Problem::new(field, limits::page_too_large()).into());
        }

        let name = name.chars().filter(|c| !c.is_control()).take(limits::NAME_CHARS).collect();
        let (url, bytes) =
            (page.facts.url.as_deref().unwrap_or_default().replace('\0', ""), page.body.len() as i64);
        let key = format!("samples/{}", secret::random_token());
        self.pages.put(&key, page).await?;
        match self.parsed_page(&key).await? {
            Ok(page) => Ok(KeptPage { key, page, name, url, bytes }),
            Err(error) => {
                self.pages.remove(&key).await?;
                Err(Problem::new(field, error).into())
            }
        }
    }

    /// The form's field that the page came from, a name for it, and the page.
    async fn obtain(&self, source: SampleSource, number: usize) -> Result<(&'static str, String, RawPage)> {
        Ok(match source {
            SampleSource::Url(typed) => {
                let url =
                    web_address(&typed)?.ok_or_else(|| Problem::new("url", "enter the page's address"))?;
                let page =
                    self.fetcher.get(url.as_str()).await.map_err(|error| Problem::new("url", error))?;
                let shown = page
                    .facts
                    .original_url
                    .as_deref()
                    .and_then(|url| url.split_once("://"))
                    .unwrap_or_default()
                    .1;
                ("url", shown.trim_end_matches('/').into(), page)
            }
            SampleSource::Carried { name, page } => ("file", name, page),
            SampleSource::File { name, bytes, url } => {
                let facts = PageFacts::of_file(&name, web_address(&url)?.map(without_password));
                ("file", name, RawPage { facts, body: bytes })
            }
            // Pasted text has been decoded already, so a charset that it names no longer holds.
            SampleSource::Pasted { text, url } => {
                let headers = vec![("content-type".into(), "text/plain; charset=utf-8".into())];
                let facts =
                    PageFacts { headers, ..PageFacts::of_file("", web_address(&url)?.map(without_password)) };
                ("html", format!("Pasted page {number}"), RawPage { facts, body: text.into() })
            }
        })
    }

    pub async fn remove_sample(&self, actor: &Actor, id: SampleId) -> Result<()> {
        actor.require(Role::Editor)?;
        let mut tx = self.store.write().await?;
        let StoredSample { scraper, page_key } =
            tx.sample(id).await?.ok_or_else(|| not_found("this sample"))?;
        tx.delete_sample(id).await?;
        tx.audit(actor.name(), "remove sample", Some(scraper), &format!("sample {id}")).await?;
        let is_shared = tx.is_page_used(&page_key).await?;
        tx.commit().await?;
        if !is_shared && let Err(error) = self.pages.remove(&page_key).await {
            tracing::warn!("{error}");
        }
        Ok(())
    }
}

/// An address as people type it: with no scheme, it is https.
fn web_address(typed: &str) -> std::result::Result<Option<Url>, Problem> {
    let whole = match typed.trim() {
        "" => return Ok(None),
        typed if typed.contains("://") => typed.into(),
        typed => format!("https://{typed}"),
    };
    Url::parse(&whole)
        .map(Some)
        .map_err(|error| Problem::new("url", trowel_fetch::FetchError::Address(error)))
}
