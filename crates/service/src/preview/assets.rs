//! The images, styles and fonts of a sample, fetched by the server so that the browser contacts no one else.

use std::sync::Arc;
use std::time::Duration;

use encoding_rs::UTF_8;
use hmac::{KeyInit, Mac};
use infer::MatcherType;
use tokio::sync::{Semaphore, watch};
use tokio::time::timeout;
use trowel_engine::frame::rewrite_stylesheet;
use trowel_fetch::RawPage;
use trowel_model::Role;
use url::Url;

use crate::error::not_found;
use crate::{Actor, Result, Service};

pub const ASSET_PATH: &str = "/preview/asset";

const QUEUE_TIME: Duration = Duration::from_secs(20);
const DOWNLOADS_AT_ONCE: usize = 16;

#[derive(Clone)]
pub struct Asset {
    pub content_type: &'static str,
    pub body: Arc<[u8]>,
}

#[derive(Clone)]
pub enum Progress {
    Waiting,
    Ready(Asset),
    /// It cannot be had, or is of another kind. The page is shown without it.
    Missing,
}

pub struct Downloads {
    running: moka::sync::Cache<String, watch::Receiver<Progress>>,
    turns: Semaphore,
}

impl Default for Downloads {
    fn default() -> Self {
        let running =
            moka::sync::Cache::builder().max_capacity(1_000).time_to_idle(Duration::from_mins(1)).build();
        Self { running, turns: Semaphore::new(DOWNLOADS_AT_ONCE) }
    }
}

impl Service {
    fn signer(&self, url: &str) -> hmac::Hmac<sha2::Sha256> {
        let mut key = hmac::digest::Key::<hmac::Hmac<sha2::Sha256>>::default();
        key.iter_mut().zip(self.asset_key.bytes()).for_each(|(slot, byte)| *slot = byte);
        hmac::Hmac::new(&key).chain_update(url)
    }

    /// Only addresses that a sample names are signed, so this is no open proxy.
    pub(super) fn asset_address(&self, url: &Url) -> String {
        let (address, fragment) = (&url[..url::Position::AfterQuery], &url[url::Position::AfterQuery..]);
        let signature = hex::encode(self.signer(address).finalize().into_bytes());
        let query = url::form_urlencoded::Serializer::new(String::new())
            .append_pair("url", address)
            .append_pair("signature", &signature)
            .finish();
        format!("{ASSET_PATH}?{query}{fragment}")
    }

    /// Waits no longer than `patience`. A browser has six connections to us, and a sample's slow images must
    /// not keep them from the editor's own calls. The download goes on, and a later call gets it.
    pub async fn asset(
        &self,
        actor: &Actor,
        url: &str,
        signature: &str,
        patience: Duration,
    ) -> Result<Progress> {
        actor.require(Role::Viewer)?;
        self.signer(url)
            .verify_slice(&hex::decode(signature).unwrap_or_default())
            .map_err(|_| not_found("this asset"))?;
        let mut download = self.downloads.running.get_with_by_ref(url, || {
            let (service, url, (finished, download)) =
                (self.clone(), url.to_owned(), watch::channel(Progress::Waiting));
            tokio::spawn(async move {
                finished.send(service.download(&url).await.map_or(Progress::Missing, Progress::Ready))
            });
            download
        });
        if timeout(patience, download.wait_for(|progress| !matches!(progress, Progress::Waiting)))
            .await
            .is_ok()
        {
            self.downloads.running.invalidate(url);
        }
        Ok(download.borrow().clone())
    }

    async fn download(&self, url: &str) -> Option<Asset> {
        let _turn = timeout(QUEUE_TIME, self.downloads.turns.acquire()).await.ok()?;
        let RawPage { facts, body } = self.fetcher.get(url).await.ok()?;
        let declared = facts.header("content-type").unwrap_or_default().to_ascii_lowercase();
        if let Some(address) =
            facts.url.filter(|_| declared.starts_with("text/css")).and_then(|url| Url::parse(&url).ok())
        {
            let service = self.clone();
            let css = self
                .compute(move || {
                    rewrite_stylesheet(&UTF_8.decode(&body).0, &address, &|url| service.asset_address(url))
                })
                .await
                .ok()?;
            return Some(Asset { content_type: "text/css; charset=utf-8", body: css.into_bytes().into() });
        }
        let binary = infer::get(&body)
            .filter(|kind| matches!(kind.matcher_type(), MatcherType::Image | MatcherType::Font));
        let content_type = binary
            .map(|kind| kind.mime_type())
            .or(declared.starts_with("image/svg+xml").then_some("image/svg+xml"));
        content_type.map(|content_type| Asset { content_type, body: body.into() })
    }
}
